#include "solver/dp/evaluation.hpp"

#include <algorithm>

#include "solver/dp/aim.hpp"
#include "solver/dp/alternatives.hpp"
#include "solver/dp/chain_answers.hpp"
#include "solver/dp/flat_chain.hpp"
#include "solver/dp/given.hpp"
#include "solver/dp/optimum/close_payoffs.hpp"
#include "solver/dp/optimum/replays.hpp"
#include "solver/dp/payoff_ranges.hpp"
#include "solver/dp/shared_denominator.hpp"

namespace oddsmith {
namespace {

void clamp_probability(Value& value) {
  if (!value.is_exact()) value = {std::max<Rational>(value.lower(), 0), std::min<Rational>(value.upper(), 1)};
}

void clamp_probabilities(Answer& answer) {
  std::ranges::for_each(answer.outcomes, clamp_probability);
  for (Distribution& distribution : answer.distributions) {
    for (auto& [amount, probability] : distribution.values) clamp_probability(probability);
    if (distribution.more) clamp_probability(*distribution.more);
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

bool may_be_equal(const Worth& a, const Worth& b) {
  return a.infinite == b.infinite && a.value.lower() <= b.value.upper() && b.value.lower() <= a.value.upper();
}

}  // namespace

// Does the work, and again in bounds if its fractions are too long. All later work is then in bounds.
template <class Work>
auto Evaluation::within_allowance(const Work& work) {
  if (!may_give_up_fractions_ || has_given_up_fractions_) return work();
  try {
    query_.allowance->renew();
    return work();
  } catch (const LongFractionsError&) {
  }
  has_given_up_fractions_ = true;
  chain_answers_.reset();
  query_.arithmetic = Arithmetic::bounds;
  std::exchange(query_.allowance, nullptr)->renew();  // the optimum still has it
  return work();
}

Evaluation::Evaluation(const Graph& graph, const StateSpace& space, Schema schema, const Query& query)
    : graph_(graph),
      space_(space),
      schema_(std::move(schema)),
      query_(query),
      objective_(objective_of(schema_, query)),
      may_give_up_fractions_(query.arithmetic == Arithmetic::automatic &&
                             (query.allowance || !graph.cycles().empty())) {
  if (may_give_up_fractions_ && !query_.allowance) query_.allowance = std::make_shared<Allowance>();
  check_endings(graph, schema_);
  if (!graph.cycles().empty() && std::ranges::count(schema_.outcomes, never_ends) == 0)
    schema_.outcomes.emplace_back(never_ends);
  given_outcome(schema_, query);  // so that a wrong name costs no work
  if (!has_aim(graph, schema_, query.objective)) require_idle_decisions(graph, space);
  if (objective_) {
    schema_.has_payoff = true;
    schema_.objective = schema_.measures[*objective_];
  }
  optimum_ = within_allowance([this] { return find_optimum(); });
  is_optimum_in_fractions_ = !has_given_up_fractions_;
  if (!optimum_->is_optimal()) query_.arithmetic = Arithmetic::bounds;
}

Evaluation::~Evaluation() = default;

std::unique_ptr<Optimum> Evaluation::find_optimum() const {
  std::unique_ptr<Optimum> optimum = optimize(graph_, space_, {objective_, schema_.rules_break_ties}, query_);
  if (objective_ || schema_.rules_break_ties) return optimum;
  return sharpened(std::move(optimum), graph_, space_, query_);
}

std::vector<Worth> Evaluation::values(std::span<const StateId> states) {
  return within_allowance([&] {
    if (has_given_up_fractions_ && is_optimum_in_fractions_ && !in_bounds_) in_bounds_ = find_optimum();
    return (in_bounds_ ? in_bounds_ : optimum_)->values(states);
  });
}

ChainAnswers& Evaluation::chain_answers() {
  if (chain_answers_) return *chain_answers_;
  // Flat, a single matrix game can do without gcds, and layers no longer mix states for the sake of moves
  // that are not taken.
  const auto is_better_flat = [&] {
    if (graph_.simultaneous_count() > 0) return graph_.simultaneous_count() == 1;
    return query_.arithmetic != Arithmetic::bounds && SharedDenominator::excess(graph_) > 4;
  };
  if (!flat_ && graph_.has_decisions() && (!graph_.cycles().empty() || is_better_flat()))
    flat_ = flatten(played(), query_);
  Query query = query_;
  if (query.arithmetic == Arithmetic::automatic && graph_.simultaneous_count() == 0)
    query.arithmetic = Arithmetic::exact;
  // The chain gives the payoff if it is played optimally, and the first pass has not given it already.
  Schema schema = schema_;
  schema.has_payoff = schema.has_payoff && optimum_->is_optimal() && graph_.simultaneous_count() == 0;
  chain_answers_ =
      std::make_unique<ChainAnswers>(flat_ ? Chain(*flat_) : played(), std::move(schema), std::move(query));
  return *chain_answers_;
}

Answer Evaluation::answer(std::size_t root) {
  Answer answer = within_allowance([&] { return chain_answers().at(root); });
  answer.schema = schema_;
  answer.has_replays = has_replays(graph_);
  if (schema_.has_payoff) add_payoff(root, answer);
  const auto is_unique = [this](StateId state) {
    if (!has_unique_mixes_.contains(state)) has_unique_mixes_[state] = optimum_->has_unique_mixes(state);
    return has_unique_mixes_[state];
  };
  const StateId start = graph_.roots()[root];
  answer.depends_on_strategies =
      !schema_.rules_break_ties && depends_on_strategies(played(), start, answer, is_unique);
  if (!optimum_->is_optimal()) allow_for_better_play(graph_, value(start).value, answer);
  if (query_.joint) {
    answer.joint.payoffs = payoff_ranges(graph_, space_, schema_, objective_);
    answer.joint.other_optima = !schema_.rules_break_ties && played().has_alternatives(start);
  }
  if (query_.arithmetic == Arithmetic::bounds) convert_to_bounds(answer);
  answer.has_slow_fractions = has_given_up_fractions_;
  clamp_probabilities(answer);
  return answer;
}

void Evaluation::add_payoff(std::size_t root, Answer& answer) {
  if (answer.payoff && objective_) {
    answer.payoff = *answer.payoff + answer.means[*objective_].value_or(Value());
    if (!query_.given.empty() || !answer.payoff->is_narrow()) answer.payoff.reset();
  }
  if (!answer.payoff) answer.payoff = value(graph_.roots()[root]).value;
}

Worth Evaluation::value(StateId state) { return std::move(values({&state, 1}).front()); }

std::vector<Worth> Evaluation::move_values(StateId choice) {
  if (!graph_.is_choice(choice)) throw std::invalid_argument("only a choice has moves");
  const auto edges = graph_.edges(choice);
  std::vector<StateId> successors;
  for (const Edge edge : edges) successors.push_back(edge.target);
  std::vector<Worth> worths = values(successors);
  for (std::size_t move = 0; objective_ && move < edges.size(); ++move) {
    if (worths[move].infinite == 0)
      worths[move].value = worths[move].value + Value(measure_of(graph_.measures(edges[move]), *objective_));
  }
  return worths;
}

std::vector<std::uint32_t> Evaluation::best_moves(StateId choice) {
  if (!graph_.is_choice(choice)) throw std::invalid_argument("only a choice has moves");
  std::vector<std::uint32_t> best{policy().moves[choice]};
  if (!policy().tied[choice]) return best;
  const std::vector<Worth> worths = move_values(choice);
  for (std::uint32_t move = 0; move < worths.size(); ++move) {
    if (move != best.front() && may_be_equal(worths[move], worths[best.front()])) best.push_back(move);
  }
  return best;
}

}  // namespace oddsmith
