#include "solver/dp/chain_answers.hpp"

#include <algorithm>
#include <numeric>

#include "solver/dp/backward.hpp"
#include "solver/dp/cycles/levels.hpp"
#include "solver/dp/cycles/unrolled.hpp"
#include "solver/dp/given.hpp"
#include "solver/dp/number_systems.hpp"

namespace oddsmith {
namespace {

// A pass that met a state which its numbers cannot handle would lose probability.
void require_whole_probability(const std::vector<Value>& outcomes) {
  const Value sum = std::accumulate(outcomes.begin(), outcomes.end(), Value());
  if (!sum.contains(1)) throw std::logic_error("the probabilities of the outcomes do not sum to 1");
}

}  // namespace

ChainAnswers::ChainAnswers(const Chain& chain, Schema schema, Query query)
    : chain_(chain),
      schema_(std::move(schema)),
      query_(std::move(query)),
      given_(given_outcome(schema_, query_)) {
  if (!chain.graph().cycles().empty() && !schema_.measures.empty())
    survey_ = survey_cycles(chain.graph(), schema_);
}

Answer ChainAnswers::at(std::size_t root) {
  // The mixes of early rounds are the longest fractions. Going forward, they would be part of every number.
  const bool has_long_start =
      chain_.graph().simultaneous_count() > 1 && query_.arithmetic != Arithmetic::bounds;
  const bool goes_backward =
      (chain_.graph().roots().size() > 1 || has_long_start) && !query_.distributions && !query_.joint;
  Answer answer = goes_backward ? summary(root, std::nullopt) : detailed_answer(root);
  require_whole_probability(answer.outcomes);
  if (goes_backward && given_) answer.means = summary(root, given_).means;
  answer.given = query_.given;
  if (survey_) drop_infinite_means(chain_.graph().roots()[root], answer);
  return answer;
}

Forwarded ChainAnswers::flow(StateId start, const ForwardPlan& plan) const {
  return try_in_turn(systems_for(Pass::forward, chain_.graph(), query_.arithmetic), query_.arithmetic,
                     [&](NumberSystem system) {
                       Forwarded result = forward(chain_, start, schema_, plan, system, query_);
                       if (plan.given) make_conditional(result.answer, *plan.given);
                       return result;
                     });
}

Answer ChainAnswers::summary(std::size_t root, std::optional<int> given) {
  Summaries& kept = given ? given_summaries_ : summaries_;
  if (kept.systems.empty()) kept.systems = systems_for(Pass::backward, chain_.graph(), query_.arithmetic);
  std::erase_if(kept.systems, [&](NumberSystem system) {
    return kept.answers && system < kept.number_system;
  });  // they gave up
  return try_in_turn(kept.systems, query_.arithmetic, [&](NumberSystem system) {
    if (!kept.answers || kept.number_system != system)
      kept.answers = backward(chain_, schema_, given, system, query_);
    kept.number_system = system;
    Answer answer = kept.answers(root);
    answer.number_system = system;
    if (given) make_conditional(answer, *given);
    return answer;
  });
}

// One pass with one number a state gives all that follows from the state. Each other measure gets its own.
Answer ChainAnswers::detailed_answer(std::size_t root) {
  const StateId start = chain_.graph().roots()[root];
  auto [answer, merged] = flow(start, {.measures = all_measures(schema_),
                                       .given = given_,
                                       .distributions = query_.distributions,
                                       .joint = query_.joint});
  if (given_ && std::ranges::count(merged, true) > 0) answer.means = summary(root, given_).means;
  for (std::size_t m = 0; query_.distributions && m < merged.size(); ++m) {
    if (merged[m]) answer.distributions[m] = distribution_of(start, m, answer);
  }
  if (query_.joint && answer.joint.results.empty()) answer.joint = joint_or_marginals(start);
  return std::move(answer);
}

Distribution ChainAnswers::distribution_of(StateId start, std::size_t measure, const Answer& answer) const {
  if (!survey_) {
    const ForwardPlan plan{.measures = {measure}, .apart = true, .given = given_, .distributions = true};
    return std::move(flow(start, plan).answer.distributions[measure]);
  }
  const CyclicChain cyclic{chain_.graph(), schema_, *survey_, start};
  const GivenOutcome condition{given_, given_ ? answer.outcomes[*given_] : Value(1)};
  Query query = query_;
  if (query.arithmetic == Arithmetic::automatic)
    query.arithmetic = answer.outcomes.front().is_exact() ? Arithmetic::exact : Arithmetic::bounds;
  Distribution distribution = survey_->growth[measure].is_one_way()
                                  ? distribution_by_levels(cyclic, measure, condition, query)
                                  : unrolled_distribution(cyclic, measure, condition, query);
  if (given_) divide(distribution, condition.probability);
  return distribution;
}

JointDistribution ChainAnswers::joint_of(StateId start, const std::vector<std::size_t>& measures) const {
  if (!survey_ || measures.empty())
    return flow(start, {.measures = measures, .apart = !measures.empty(), .joint = true}).answer.joint;
  const CyclicChain cyclic{chain_.graph(), schema_, *survey_, start};
  if (measures.size() == 1 && survey_->growth[measures[0]].is_one_way())
    return joint_by_levels(cyclic, measures[0], query_);
  return unrolled_joint(cyclic, measures, query_);
}

JointDistribution ChainAnswers::joint_or_marginals(StateId start) const {
  std::vector<std::size_t> followed = all_measures(schema_);
  std::erase_if(followed, [&](std::size_t m) { return std::ranges::count(query_.joint_ignores, m) > 0; });
  try {
    return joint_of(start, followed);
  } catch (const TooManyCombinations&) {
  }
  JointDistribution joint = joint_of(start, {});
  joint.marginals.resize(schema_.measures.size());
  for (const std::size_t m : followed) joint.marginals[m] = joint_of(start, {m});
  return joint;
}

void ChainAnswers::drop_infinite_means(StateId start, Answer& answer) const {
  if (given_ && *given_ != survey_->endless_outcome) return;
  std::vector<bool> reached;
  for (const StrongComponent& cycle : chain_.graph().cycles()) {
    if (!survey_->closed[cycle.front()]) continue;
    if (reached.empty()) reached = chain_.reach({&start, 1});
    for (std::size_t m = 0; reached[cycle.front()] && m < answer.means.size(); ++m) {
      if (survey_->growth[m].for_ever[cycle.front()]) answer.means[m].reset();
    }
  }
}

}  // namespace oddsmith
