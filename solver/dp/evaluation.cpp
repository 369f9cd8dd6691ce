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

Evaluation::Evaluation(const Graph& graph, const StateSpace& space, Schema schema, const Query& query)
    : graph_(graph),
      space_(space),
      schema_(std::move(schema)),
      query_(query),
      objective_(objective_of(schema_, query)) {
  check_endings(graph, schema_);
  if (!graph.cycles().empty() && std::ranges::count(schema_.outcomes, never_ends) == 0)
    schema_.outcomes.emplace_back(never_ends);
  given_outcome(schema_, query);  // so that a wrong name costs no work
  if (!has_aim(graph, schema_, query.objective)) require_idle_decisions(graph, space);
  if (objective_) {
    schema_.has_payoff = true;
    schema_.objective = schema_.measures[*objective_];
  }
  optimum_ = optimize(graph, space, {objective_, schema_.rules_break_ties}, query);
  if (!objective_ && !schema_.rules_break_ties)
    optimum_ = sharpened(std::move(optimum_), graph, space, query);
  if (!optimum_->is_optimal()) query_.arithmetic = Arithmetic::bounds;
}

Evaluation::~Evaluation() = default;

ChainAnswers& Evaluation::chain_answers() {
  if (chain_answers_) return *chain_answers_;
  // Flat, a single matrix game can do without gcds.
  if (graph_.has_decisions() && (!graph_.cycles().empty() || graph_.simultaneous_count() == 1))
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
  Answer answer = chain_answers().at(root);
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

Worth Evaluation::value(StateId state) { return std::move(optimum_->values({&state, 1}).front()); }

std::vector<Worth> Evaluation::move_values(StateId choice) {
  if (!graph_.is_choice(choice)) throw std::invalid_argument("only a choice has moves");
  const auto edges = graph_.edges(choice);
  std::vector<StateId> successors;
  for (const Edge edge : edges) successors.push_back(edge.target);
  std::vector<Worth> worths = optimum_->values(successors);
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
