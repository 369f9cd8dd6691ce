#include "solver/dp/evaluation.hpp"

#include <algorithm>

#include "solver/dp/backward.hpp"
#include "solver/dp/cycles/component.hpp"
#include "solver/dp/cycles/unrolled.hpp"
#include "solver/dp/flat_chain.hpp"
#include "solver/dp/forward.hpp"
#include "solver/dp/layered.hpp"
#include "solver/error.hpp"

namespace oddsmith {
namespace {

void clamp_probability(Value& value) {
  if (!value.is_exact()) value = {std::max<Rational>(value.lower(), 0), std::min<Rational>(value.upper(), 1)};
}

void clamp_probabilities(Answer& answer) {
  std::ranges::for_each(answer.outcomes, clamp_probability);
  for (Distribution& distribution : answer.distributions) {
    for (auto& [amount, probability] : distribution.values) clamp_probability(probability);
  }
}

void check_endings(const Graph& graph, const Schema& schema) {
  for (const Terminal& terminal : graph.terminals()) {
    if (terminal.outcome < 0 || terminal.outcome >= std::ssize(schema.outcomes)) {
      throw std::invalid_argument("a terminal state has an outcome that the schema lacks");
    }
  }
  if (graph.most_measures() > schema.measures.size()) {
    throw std::invalid_argument("a state counts more measures than the schema names");
  }
}

}  // namespace

template <class Float, class Pass>
auto Evaluation::with_numbers(const Graph& graph, const Pass& pass) {
  const bool may_explode = graph_.simultaneous_count() > 0;
  if (!use_bounds_ && may_explode && query_.arithmetic == Arithmetic::automatic) {
    try {
      return pass(Fractions(automatic_bits));
    } catch (const Outgrown&) {
      use_bounds_ = true;
    }
  }
  if (use_bounds_ && !bounds_too_wide_) {
    try {
      return pass(Bounds<Float>());
    } catch (const Outgrown&) {  // exact numbers are bounds too
    }
  }
  if (Layered::suits(graph)) return pass(Layered(graph, use_bounds_));
  try {
    return pass(Fractions(graph_.simultaneous_count() > 1 ? max_exact_bits : SIZE_MAX));
  } catch (const Outgrown&) {
    throw LimitError(
        message("an exact fraction is past the limit of {} KiB of memory", max_exact_bits / 8 / 1024),
        {message(use_bounds_ ? "use smaller payoffs" : "use {arithmetic=bounds}")});
  }
}

Evaluation::Evaluation(const Graph& graph, const StateSpace& space, Schema schema, const Query& query)
    : graph_(graph),
      space_(space),
      schema_(std::move(schema)),
      query_(query),
      use_bounds_(query.arithmetic == Arithmetic::bounds) {
  check_endings(graph, schema_);
  if (!graph.cycles().empty()) {
    require_solvable_cycles(graph, space);
    if (std::ranges::count(schema_.outcomes, never_ends) == 0) schema_.outcomes.emplace_back(never_ends);
  }
  chain_schema_ = schema_;
  if (!graph.has_decisions()) return;
  chain_schema_.has_payoff = false;
  optimum_ = with_numbers<double>(graph, [&]<class Numbers>(Numbers numbers) {
    Optimum optimum = optimize(graph, space, schema_, std::move(numbers), query_);
    if constexpr (std::same_as<Numbers, Bounds<double>>) {  // gives up here if any is too wide
      for (std::size_t root = 0; root < graph.roots().size(); ++root) optimum.value(root);
    }
    return optimum;
  });
  // Flat, a single matrix game can do without gcds.
  if (!graph.cycles().empty() || graph.simultaneous_count() == 1) flat_ = flatten(played(), query.limits);
}

Answer Evaluation::answer(std::size_t root) {
  Answer answer = chain_answer(root);
  answer.schema = schema_;
  if (graph_.has_decisions() && schema_.has_payoff) answer.payoff = optimum_.value(root);
  if (query_.law) {
    describe_payoffs(answer.law);
    answer.law.other_optima = !schema_.rules_break_ties && played().has_alternatives(graph_.roots()[root]);
  }
  if (query_.arithmetic == Arithmetic::bounds) convert_to_bounds(answer);
  clamp_probabilities(answer);
  return answer;
}

Answer Evaluation::chain_answer(std::size_t root) {
  const Graph& graph = chain().graph();
  const StateId start = graph.roots()[root];
  if (!graph.cycles().empty()) {
    Answer answer = summary(root);
    describe_endless_play(graph, start, query_, answer);
    return answer;
  }
  const bool alone = graph.roots().size() == 1;
  if (!query_.distributions && !query_.law && !(alone && measures_follow_from_state(chain())))
    return summary(root);
  const auto pass = [&](auto numbers) {
    return forward(chain(), start, chain_schema_, std::move(numbers), query_);
  };
  try {  // over many matrices, doubles are much faster, and as a rule precise enough
    if (use_bounds_ && graph.simultaneous_count() > 1) return pass(Bounds<double>());
  } catch (const Outgrown&) {
  }
  return with_numbers<long double>(graph, pass);
}

Answer Evaluation::summary(std::size_t root) {
  const auto pass = [&](auto numbers) {
    return backward(chain(), chain_schema_, std::move(numbers), query_);
  };
  if (!summaries_) summaries_ = with_numbers<long double>(chain().graph(), pass);
  try {
    return summaries_(root);
  } catch (const Outgrown&) {
    bounds_too_wide_ = true;
    summaries_ = with_numbers<long double>(chain().graph(), pass);
    return summaries_(root);
  }
}

void Evaluation::describe_payoffs(Law& law) const {
  law.payoffs.resize(schema_.outcomes.size());
  const auto include = [&](std::size_t outcome, const Rational& payoff) {
    auto& range = law.payoffs[outcome];
    if (!range) range = {payoff, payoff};
    if (payoff < range->least) range->least = payoff;
    if (payoff > range->most) range->most = payoff;
  };
  for (const Terminal& terminal : graph_.terminals()) include(terminal.outcome, terminal.payoff);
  if (!graph_.cycles().empty()) {
    include(std::ranges::find(schema_.outcomes, never_ends) - schema_.outcomes.begin(), 0);
  }
}

}  // namespace oddsmith
