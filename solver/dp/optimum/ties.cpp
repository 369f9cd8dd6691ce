// Off a cycle, any optimal move will do. On one, a move that only waits is worth as much as the move that it
// puts off, but a player who always waits earns nothing. So the optimal moves are searched as a graph: first
// for the ways to end play, and then for the ways by which the maximizer earns a positive value even if the
// minimizer stalls.
#include "solver/dp/optimum/ties.hpp"

#include "solver/dp/chain.hpp"
#include "solver/dp/cycles/component.hpp"

namespace oddsmith {
namespace {

class TieBreaker {
 public:
  TieBreaker(const Graph& graph, const StateSpace& space, const Scoring& scoring, const OpenChoices& open,
             Policy& policy)
      : graph_(graph),
        played_(graph, space, policy),
        scoring_(scoring),
        open_(open),
        policy_(policy),
        ends_(graph.size(), Ends::surely),
        is_positive_(graph.size()) {}

  void run() {
    for (const StateId end : graph_.layer(0).states)
      is_positive_[end] = scoring_.payoff(graph_.terminal(end)) > 0;
    for (std::size_t height = 1; height < graph_.layer_count(); ++height) {
      const Layer layer = graph_.layer(height);
      for (const StateId state : layer.states) settle(state);
      for (const StrongComponent& cycle : layer.cycles) settle(Component(graph_, cycle));
    }
  }

 private:
  using Role = Component::Role;

  // Whether optimal moves can end play from a state.
  enum class Ends : std::uint8_t { never, perhaps, surely };

  bool is_optimal(StateId state, std::uint32_t e) const {
    if (!graph_.is_choice(state)) return true;
    if (open_.states[state] || scoring_.is_infinite(state)) return e == policy_.moves[state];
    return !policy_.ruled_out[graph_.first_edge(state) + e];
  }

  // The first of the optimal moves that are likeliest to end play.
  std::uint32_t first_move(StateId choice) const {
    const auto edges = graph_.edges(choice);
    std::optional<std::uint32_t> best;
    for (std::uint32_t e = 0; e < edges.size(); ++e) {
      if (is_optimal(choice, e) && (!best || ends_[edges[e].target] > ends_[edges[*best].target])) best = e;
    }
    return best.value();
  }

  void settle(StateId state) {
    if (graph_.is_choice(state)) policy_.moves[state] = first_move(state);
    bool may_end = false;
    played_.visit_successors(state, [&](StateId next, const Measures& step) {
      may_end = may_end || ends_[next] != Ends::never;
      if (ends_[next] != Ends::surely) ends_[state] = Ends::perhaps;
      if (is_positive_[next] || scoring_.reward(step) > 0) is_positive_[state] = true;
    });
    if (!may_end) ends_[state] = Ends::never;
  }

  void settle(const Component& component) {
    find_ends(component);
    std::vector<std::uint32_t> moves(component.size());
    for (std::uint32_t place = 0; place < component.size(); ++place) {
      if (graph_.is_choice(component.state(place))) moves[place] = first_move(component.state(place));
    }
    const auto toward_an_end = [&](std::uint32_t place, std::uint32_t e) {
      const StateId state = component.state(place);
      const Ends after = ends_[component.edges(place)[e].target];
      if (!is_optimal(state, e) || after == Ends::never || (graph_.is_choice(state) && after < ends_[state]))
        return Role::barred;
      return component.targets(place)[e] == Component::outside ? Role::goal : Role::open;
    };
    component.attract_with_fewest_changes(toward_an_end, nobody, moves);
    if (scoring_.never_negative) secure_values(component, moves);
    for (std::uint32_t place = 0; place < component.size(); ++place) {
      if (graph_.is_choice(component.state(place))) policy_.moves[component.state(place)] = moves[place];
    }
  }

  static bool nobody(Kind /*kind*/) { return false; }

  void find_ends(const Component& component) {
    const auto mark = [&](const std::vector<bool>& places, bool where, Ends ends) {
      bool has_changed = false;
      for (std::uint32_t place = 0; place < component.size(); ++place) {
        Ends& own = ends_[component.state(place)];
        if (places[place] != where || own <= ends) continue;
        own = ends;
        has_changed = true;
      }
      return has_changed;
    };
    const auto leaving_by = [&](Ends least) {
      return [&, least](std::uint32_t place, std::uint32_t e) {
        const StateId state = component.state(place);
        if (!is_optimal(state, e) || std::min(ends_[state], ends_[component.edges(place)[e].target]) < least)
          return Role::barred;
        return component.targets(place)[e] == Component::outside ? Role::goal : Role::open;
      };
    };
    const auto at_risk = [&](std::uint32_t place, std::uint32_t e) {
      if (!is_optimal(component.state(place), e)) return Role::barred;
      return ends_[component.edges(place)[e].target] == Ends::surely ? Role::open : Role::goal;
    };
    const auto any_player = [](Kind kind) { return kind != Kind::chance; };
    mark(component.attractor(leaving_by(Ends::perhaps), nobody), false, Ends::never);
    do {
      mark(component.attractor(at_risk, any_player), true, Ends::perhaps);
    } while (mark(component.attractor(leaving_by(Ends::surely), nobody), false, Ends::perhaps));
  }

  // The places that this attracts are just those of positive value.
  void secure_values(const Component& component, std::vector<std::uint32_t>& moves) {
    const auto toward_a_gain = [&](std::uint32_t place, std::uint32_t e) {
      if (!is_optimal(component.state(place), e)) return Role::barred;
      const Edge edge = component.edges(place)[e];
      return is_positive_[edge.target] || scoring_.reward(graph_, edge) > 0 ? Role::goal : Role::open;
    };
    const std::vector<bool> attracted = component.attract_with_fewest_changes(
        toward_a_gain, [](Kind kind) { return kind == Kind::min_choice; }, moves);
    for (std::uint32_t place = 0; place < component.size(); ++place)
      is_positive_[component.state(place)] = attracted[place];
  }

  const Graph& graph_;
  Chain played_;
  const Scoring& scoring_;
  const OpenChoices& open_;
  Policy& policy_;
  std::vector<Ends> ends_;  // by state; `surely` until it is settled
  std::vector<bool> is_positive_;
};

}  // namespace

void break_ties(const Graph& graph, const StateSpace& space, const Scoring& scoring, const OpenChoices& open,
                Policy& policy) {
  bool has_settled_tie = false;
  for (StateId state = 0; !graph.cycles().empty() && state < graph.size(); ++state)
    has_settled_tie = has_settled_tie || (policy.tied[state] && !open.states[state]);
  if (has_settled_tie) TieBreaker(graph, space, scoring, open, policy).run();
}

}  // namespace oddsmith
