#include "solver/dp/alternatives.hpp"

#include <algorithm>
#include <set>

#include "solver/error.hpp"

namespace oddsmith {
namespace {

// Some ways to end. Where they are two with different payoffs, the mean payoff tells how likely each is.
class EndingKinds {
 public:
  explicit EndingKinds(const Answer& answer) : has_objective_(!answer.schema.objective.empty()) {
    const auto endless =
        std::ranges::find(answer.schema.outcomes, never_ends) - answer.schema.outcomes.begin();
    if (endless < std::ssize(answer.outcomes) && answer.outcomes[endless].upper() > 0)
      add({static_cast<int>(endless)});
  }

  void add(const Terminal& ending) { kinds_.emplace(ending.outcome, ending.payoff); }
  const std::set<std::pair<int, Rational>>& all() const { return kinds_; }

  bool are_free() const {
    if (kinds_.empty() || kinds_.begin()->first == kinds_.rbegin()->first) return false;
    return has_objective_ || kinds_.size() > 2 || kinds_.begin()->second == kinds_.rbegin()->second;
  }

 private:
  bool has_objective_;
  std::set<std::pair<int, Rational>> kinds_;  // an outcome and a payoff
};

// A search of a graph, which comes to each state once.
class Frontier {
 public:
  explicit Frontier(const Graph& graph) : is_seen_(graph.size()) {}

  void add(StateId state) {
    if (!is_seen_[state]) waiting_.push_back(state);
    is_seen_[state] = true;
  }

  std::optional<StateId> next() {
    if (waiting_.empty()) return std::nullopt;
    const StateId state = waiting_.back();
    waiting_.pop_back();
    return state;
  }

 private:
  std::vector<bool> is_seen_;
  std::vector<StateId> waiting_;
};

// Where any moves lead that are not known to be worse.
std::vector<StateId> optimal_successors(const Chain& played, StateId state) {
  const Graph& graph = played.graph();
  std::vector<StateId> successors;
  for (std::size_t e = graph.first_edge(state); const Edge edge : graph.edges(state)) {
    if (!played.policy().ruled_out[e++]) successors.push_back(edge.target);
  }
  if (graph.kind(state) != Kind::simultaneous) return successors;
  const std::size_t columns = graph.simultaneous(state).columns;
  successors.resize(graph.simultaneous(state).rows * columns);
  for (std::size_t row = 0; row < graph.simultaneous(state).rows; ++row)
    played.space().row(state, static_cast<int>(row), std::span(successors).subspan(row * columns, columns));
  return successors;
}

// False only if the value alone settles the chance of each outcome, whatever is played.
bool outcomes_are_free(const Graph& graph, const Answer& answer) {
  EndingKinds kinds(answer);
  return std::ranges::any_of(graph.terminals(), [&](const Terminal& ending) {
    kinds.add(ending);
    return kinds.are_free();
  });
}

// The same for the measures. The value settles no more than the objective's mean, if all endings pay alike.
bool means_are_free(const Graph& graph, const Answer& answer) {
  const Schema& schema = answer.schema;
  if (schema.objective.empty() || schema.measures.size() > 1 || !answer.distributions.empty())
    return !schema.measures.empty();
  return std::ranges::adjacent_find(graph.terminals(), std::not_equal_to(), &Terminal::payoff) !=
         graph.terminals().end();
}

// Whether two moves that are not known to be worse count different amounts.
bool optimal_steps_differ(const Chain& played, StateId choice) {
  const Graph& graph = played.graph();
  const Measures& own = graph.measures(graph.edges(choice)[played.policy().moves[choice]]);
  for (std::size_t e = graph.first_edge(choice); const Edge edge : graph.edges(choice)) {
    if (!played.policy().ruled_out[e++] && graph.measures(edge) != own) return true;
  }
  return false;
}

}  // namespace

bool depends_on_strategies(const Chain& played, StateId start, const Answer& answer,
                           const std::function<bool(StateId)>& is_unique) {
  const Graph& graph = played.graph();
  if (!graph.has_decisions()) return false;
  const bool has_free_means = means_are_free(graph, answer);
  const bool has_free_outcomes = outcomes_are_free(graph, answer);
  if (!has_free_means && !has_free_outcomes) return false;
  const auto has_alternative = [&](StateId state) {
    const bool is_simultaneous = graph.kind(state) == Kind::simultaneous;
    if (is_simultaneous ? is_unique(state) : !played.policy().tied[state]) return false;
    const std::vector<StateId> successors = optimal_successors(played, state);
    return std::ranges::adjacent_find(successors, std::not_equal_to()) != successors.end() ||
           (!is_simultaneous && has_free_means && optimal_steps_differ(played, state));
  };
  bool means_may_differ = false;
  EndingKinds kinds(answer);  // those that follow an alternative
  Frontier before(graph);
  Frontier after(graph);
  before.add(start);
  while (const std::optional<StateId> state = before.next()) {
    if (!has_alternative(*state)) {
      played.visit_successors(*state, [&](StateId next, const Measures& /*step*/) { before.add(next); });
      continue;
    }
    if (!has_free_outcomes) return true;
    means_may_differ = has_free_means;
    after.add(*state);
    while (const std::optional<StateId> later = after.next()) {
      for (const StateId next : optimal_successors(played, *later)) after.add(next);
      if (graph.kind(*later) != Kind::terminal) continue;
      kinds.add(graph.terminal(*later));
      if (kinds.are_free()) return true;
    }
  }
  return means_may_differ;
}

bool depends_on_strategies(const Graph& graph, const Answer& answer) {
  return graph.has_decisions() && (outcomes_are_free(graph, answer) || means_are_free(graph, answer));
}

void allow_for_better_play(const Graph& graph, const Value& value, Answer& answer) {
  answer.depends_on_strategies |= !answer.schema.measures.empty();
  if (outcomes_are_free(graph, answer)) {
    answer.depends_on_strategies = true;
    return;
  }
  EndingKinds kinds(answer);
  for (const Terminal& ending : graph.terminals()) kinds.add(ending);
  if (kinds.all().empty()) return;
  const auto& [one, ones_payoff] = *kinds.all().begin();
  const auto& [other, others_payoff] = *kinds.all().rbegin();
  if (one == other) return;
  const Value chance = (value + Value(-others_payoff)) * (1 / (ones_payoff - others_payoff));
  if (!chance.is_narrow()) {
    throw LimitError("the payoffs lie too close together for bounds on the value to tell how play ends",
                     {"set them further apart", message("use {arithmetic=exact}")});
  }
  answer.outcomes[one] = chance;
  answer.outcomes[other] = chance * -1 + Value(1);
}

}  // namespace oddsmith
