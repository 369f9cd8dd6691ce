#include "solver/dp/cycles/component.hpp"

#include <algorithm>
#include <queue>

namespace oddsmith {

Component::Component(const Graph& graph, const StrongComponent& cycle)
    : graph_(&graph), cycle_(&cycle), starts_{0} {
  const std::uint32_t height = graph.height(cycle.front());
  starts_.reserve(cycle.size() + 1);
  for (const StateId state : cycle) {
    for (const Edge edge : graph.edges(state))
      targets_.push_back(graph.height(edge.target) == height ? graph.place(edge.target) : outside);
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

bool Component::has_choices() const {
  return std::ranges::any_of(*cycle_, [this](StateId state) { return graph_->is_choice(state); });
}

namespace {

// The edges of a component that are not barred, to be followed backwards.
struct Ways {
  struct Way {
    std::uint32_t place;
    std::uint32_t edge;
    std::uint32_t next_to_same_target;
  };

  std::vector<Way> inside;
  std::vector<Way> to_goal;
  std::vector<std::uint32_t> first_to;  // by place
  std::vector<std::uint32_t> count_from;

  Ways(const Component& cycle, const Component::Roles& role)
      : first_to(cycle.size(), Component::outside), count_from(cycle.size()) {
    for (std::uint32_t place = 0; place < cycle.size(); ++place) {
      for (std::uint32_t e = 0; e < cycle.targets(place).size(); ++e) {
        const Component::Role its_role = role(place, e);
        if (its_role == Component::Role::barred) continue;
        ++count_from[place];
        const std::uint32_t target = cycle.targets(place)[e];
        if (its_role == Component::Role::goal) {
          to_goal.push_back({place, e, Component::outside});
        } else if (target != Component::outside) {
          inside.push_back(
              {place, e, std::exchange(first_to[target], static_cast<std::uint32_t>(inside.size()))});
        }
      }
    }
  }
};

}  // namespace

std::vector<bool> Component::attract(const Roles& role, const std::function<bool(Kind)>& resists,
                                     std::vector<std::uint32_t>* moves, bool keeps_moves) const {
  using Way = Ways::Way;
  Ways ways(*this, role);
  std::vector<Way>& arrived = ways.to_goal;
  std::vector<std::uint32_t>& edges_needed = ways.count_from;
  for (std::uint32_t place = 0; place < size(); ++place) {
    if (!resists(kind(place))) edges_needed[place] = 1;
  }
  std::vector<bool> attracted(size());
  using Change = std::pair<std::uint32_t, std::uint32_t>;  // a place and an edge
  std::priority_queue<Change, std::vector<Change>, std::greater<>> changes;
  const auto take = [&](std::uint32_t place, std::uint32_t e) {
    if (attracted[place] || --edges_needed[place] > 0) return;
    attracted[place] = true;
    if (moves != nullptr && !(keeps_moves && resists(kind(place)))) (*moves)[place] = e;
    for (std::uint32_t in = ways.first_to[place]; in != outside; in = ways.inside[in].next_to_same_target)
      arrived.push_back(ways.inside[in]);
  };
  const auto is_change = [&](const Way& way) {
    return keeps_moves && kind(way.place) != Kind::chance && !resists(kind(way.place)) &&
           (*moves)[way.place] != way.edge;
  };
  for (std::size_t i = 0; i < arrived.size() || !changes.empty();) {
    if (i == arrived.size()) {
      take(changes.top().first, changes.top().second);
      changes.pop();
    } else if (const Way way = arrived[i++]; is_change(way)) {
      changes.emplace(way.place, way.edge);
    } else {
      take(way.place, way.edge);
    }
  }
  return attracted;
}

std::vector<bool> entries_of(const Graph& graph, std::span<const StateId> starts) {
  std::vector<bool> entries(graph.size());
  for (const StateId start : starts) entries[start] = true;
  for (StateId state = 0; state < graph.size(); ++state) {
    for (const Edge edge : graph.edges(state)) {
      if (graph.height(edge.target) != graph.height(state)) entries[edge.target] = true;
    }
  }
  return entries;
}

}  // namespace oddsmith
