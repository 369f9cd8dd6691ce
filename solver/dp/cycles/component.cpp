#include "solver/dp/cycles/component.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "solver/error.hpp"

namespace oddsmith {

Component::Component(const Graph& graph, const Cycle& cycle) : graph_(&graph), cycle_(&cycle), starts_{0} {
  Numbering<StateId> places;
  for (const StateId state : cycle) places.number(state);
  for (const StateId state : cycle) {
    for (const Edge edge : graph.edges(state)) targets_.push_back(places.find(edge.target).value_or(outside));
    starts_.push_back(targets_.size());
  }
}

void Component::visit_steps(const Restriction& taken, const std::function<void(const Step&)>& visit) const {
  const Weight one = 1;
  for (std::uint32_t place = 0; place < size(); ++place) {
    if (!taken.empty() && taken[place] != any_edge) {
      visit({place, taken[place] == no_edge ? outside : targets(place)[taken[place]], one, one});
      continue;
    }
    for (std::size_t e = 0; e < edges(place).size(); ++e)
      visit({place, targets(place)[e], graph_->weight(edges(place)[e]), graph_->total_weight(state(place))});
  }
}

bool Component::is_closed() const { return std::ranges::count(targets_, outside) == 0; }

std::vector<bool> Component::trap(const Restriction& taken) const {
  // A place drops out once this many more of its edges lead out: one for chance, all for a player.
  std::vector<std::size_t> exits_needed(size());
  std::vector<std::vector<std::uint32_t>> sources(size());
  std::vector<std::uint32_t> leaks;
  for (std::uint32_t place = 0; place < size(); ++place) {
    const auto open = taken[place] == any_edge ? targets(place) : targets(place).subspan(taken[place], 1);
    exits_needed[place] = graph_->is_choice(state(place)) ? open.size() : 1;
    for (const std::uint32_t target : open) (target == outside ? leaks : sources[target]).push_back(place);
  }
  std::vector<bool> trapped(size(), true);
  while (!leaks.empty()) {
    const std::uint32_t place = leaks.back();
    leaks.pop_back();
    if (!trapped[place] || --exits_needed[place] > 0) continue;
    trapped[place] = false;
    leaks.insert(leaks.end(), sources[place].begin(), sources[place].end());
  }
  return trapped;
}

void require_solvable_cycles(const Graph& graph, const StateSpace& space) {
  for (const Cycle& cycle : graph.cycles()) {
    const auto found = std::ranges::find(cycle, Kind::simultaneous, [&](StateId s) { return graph.kind(s); });
    if (found == cycle.end()) continue;
    throw InputError(fmt::format(
        "the simultaneous state '{}' lies on a cycle, so its value could be irrational; limit the number of "
        "rounds",
        space.name(*found)));
  }
  const auto endings = graph.layer(0).states;
  const auto negative =
      std::ranges::find_if(endings, [&](StateId s) { return graph.terminal(s).payoff < 0; });
  if (negative == endings.end()) return;
  for (const Cycle& cycle : graph.cycles()) {
    const auto trapped =
        Component(graph, cycle).trap(Component::Restriction(cycle.size(), Component::any_edge));
    const auto found = std::find(trapped.begin(), trapped.end(), true);
    if (found == trapped.end()) continue;
    throw InputError(
        fmt::format("state '{}' has a negative payoff, but from state '{}' play can go on for ever, which "
                    "pays 0; raise all "
                    "payoffs to 0 or more, or make play end",
                    space.name(*negative), space.name(cycle[found - trapped.begin()])));
  }
}

}  // namespace oddsmith
