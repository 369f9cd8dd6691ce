// From the endings up, each state is given a number, its future. Two states share one only if the same
// outcomes and counts follow from both with the same chances. A decision matters unless its moves share one.
#include "solver/dp/aim.hpp"

#include <algorithm>
#include <map>

#include "solver/error.hpp"

namespace oddsmith {
namespace {

class Futures {
 public:
  Futures(const Graph& graph, const StateSpace& space)
      : graph_(graph), space_(space), futures_(graph.size()) {}

  void add(StateId state) {
    const Ways ways = ways_from(state);
    const bool only_leads_on = ways.size() == 1 && ways.begin()->first.second.empty();
    futures_[state] =
        only_leads_on ? ways.begin()->first.first : known_.try_emplace(ways, fresh()).first->second;
  }

  // Its states share a future if nothing is counted there and all ways out have the same.
  void add(const StrongComponent& cycle) {
    const Future inside = fresh();
    for (const StateId state : cycle) futures_[state] = inside;
    Ways exits;
    for (const StateId state : cycle) exits.merge(ways_from(state));
    exits.erase({inside, {}});
    const bool only_leads_on = exits.size() == 1 && exits.begin()->first.second.empty();
    for (const StateId state : cycle) futures_[state] = only_leads_on ? exits.begin()->first.first : fresh();
  }

  bool matters(StateId state) const {
    return graph_.kind(state) != Kind::chance && ways_from(state).size() > 1;
  }

 private:
  using Future = std::int64_t;  // an outcome's is negative
  using Counts = std::vector<std::int64_t>;
  using Ways = std::map<std::pair<Future, Counts>, Rational>;  // with their chances, and 1 for a move

  static Counts counts_of(const Measures& measures) {
    Counts counts(measures.begin(), measures.end());
    while (!counts.empty() && counts.back() == 0) counts.pop_back();
    return counts;
  }

  Ways ways_from(StateId state) const {
    Ways ways;
    if (graph_.kind(state) == Kind::terminal) {
      const Terminal& end = graph_.terminal(state);
      ways[{-1 - end.outcome, counts_of(end.measures)}] = 1;
    } else if (graph_.kind(state) == Kind::simultaneous) {
      const Simultaneous& moves = graph_.simultaneous(state);
      std::vector<StateId> cells(moves.columns);
      for (std::uint32_t row = 0; row < moves.rows; ++row) {
        space_.row(state, static_cast<int>(row), cells);
        for (const StateId cell : cells) ways[{futures_[cell], counts_of(moves.measures)}] = 1;
      }
    }
    for (const Edge edge : graph_.edges(state)) {
      Rational& chance = ways[{futures_[edge.target], counts_of(graph_.measures(edge))}];
      chance = graph_.is_choice(state)
                   ? Rational(1)
                   : chance + ratio(graph_.weight(edge).integer(), graph_.total_weight(state).integer());
    }
    return ways;
  }

  Future fresh() { return ++last_; }

  const Graph& graph_;
  const StateSpace& space_;
  std::vector<Future> futures_;
  std::map<Ways, Future> known_;
  Future last_ = 0;
};

std::optional<StateId> decision_that_matters(const Graph& graph, const StateSpace& space) {
  Futures futures(graph, space);
  const auto matters = [&](StateId state) { return futures.matters(state); };
  for (std::size_t height = 0; height < graph.layer_count(); ++height) {
    const Layer layer = graph.layer(height);
    for (const StateId state : layer.states) {
      if (matters(state)) return state;
      futures.add(state);
    }
    for (const StrongComponent& cycle : layer.cycles) {
      futures.add(cycle);
      if (const auto found = std::ranges::find_if(cycle, matters); found != cycle.end()) return *found;
    }
  }
  return std::nullopt;
}

}  // namespace

bool has_aim(const Graph& graph, const Schema& schema, const std::string& objective) {
  return schema.has_payoff || schema.rules_break_ties || !schema.objective.empty() || !objective.empty() ||
         std::ranges::any_of(graph.terminals(), [](const Terminal& ending) { return ending.payoff != 0; });
}

void require_idle_decisions(const Graph& graph, const StateSpace& space) {
  const std::optional<StateId> decision =
      graph.has_decisions() ? decision_that_matters(graph, space) : std::nullopt;
  if (!decision) return;
  throw InputError(
      message(
          "state '{}': a player chooses there, but has nothing to play for, since no outcome has a payoff",
          space.name(*decision)),
      {"give the outcome that the maximizer wants a payoff of 1",
       message("name a measure to play for with {objective=NAME}")});
}

}  // namespace oddsmith
