// Endless play has a value in two kinds of game. Where nothing is negative, it is the least solution of the
// game's equations (Blackwell, 1967; Strauch, 1966). Where one player chooses and all endless play costs him
// without bound, it is the only one (Bertsekas and Tsitsiklis, 1991). In both, a value is infinite just where
// the objective can be made to count for ever with some probability.
#include "solver/dp/scoring.hpp"

#include <algorithm>

#include "solver/dp/cycles/component.hpp"
#include "solver/error.hpp"

namespace oddsmith {
namespace {

using Role = Component::Role;

// The places from which the `allies` can surely keep play inside, and take a `wanted` edge again and again.
// They have their moves in `moves`.
template <class IsAlly, class Wanted>
std::vector<bool> recurrent_places(const Component& component, const Scoring& scoring, const IsAlly& is_ally,
                                   const Wanted& wanted, std::vector<std::uint32_t>& moves) {
  std::vector<bool> inside(component.size());
  for (std::uint32_t place = 0; place < component.size(); ++place)
    inside[place] = !scoring.is_infinite(component.state(place));
  const auto stays = [&](std::uint32_t place, std::uint32_t e) {
    const std::uint32_t target = component.targets(place)[e];
    return target != Component::outside && inside[target];
  };
  const auto leaving = [&](std::uint32_t place, std::uint32_t e) {
    if (scoring.is_infinite(component.edges(place)[e].target)) return Role::barred;
    return inside[place] && stays(place, e) ? Role::open : Role::goal;
  };
  const auto repeating = [&](std::uint32_t place, std::uint32_t e) {
    if (!inside[place] || !stays(place, e)) return Role::barred;
    return wanted(component.edges(place)[e]) ? Role::goal : Role::open;
  };
  const auto is_opponent = [&](Kind kind) { return kind != Kind::chance && !is_ally(kind); };
  for (;;) {
    const std::vector<bool> leaks = component.attractor(leaving, is_ally);
    for (std::uint32_t place = 0; place < component.size(); ++place)
      inside[place] = inside[place] && !leaks[place];
    if (std::ranges::count(inside, true) == 0) return inside;
    std::vector<bool> kept = component.attractor(repeating, is_opponent, &moves);
    if (kept == inside) return inside;
    inside = std::move(kept);
  }
}

class EndlessPlay {
 public:
  EndlessPlay(const Graph& graph, const StateSpace& space, std::optional<std::size_t> objective,
              Monitor monitor)
      : graph_(graph), space_(space), monitor_(monitor), scoring_{objective} {}

  Scoring run() && {
    const std::optional<StateId> negative = first_negative();
    scoring_.never_negative = !negative;
    if (negative) require_costly_cycles(*negative);
    if (!scoring_.objective) return std::move(scoring_);
    for (std::size_t height = 1; height < graph_.layer_count(); ++height) {
      const Layer layer = graph_.layer(height);
      for (const StrongComponent& cycle : layer.cycles) find_infinite(Component(graph_, cycle));
      if (scoring_.infinite.empty()) continue;
      for (const StateId state : layer.states) inherit_infinite(state);
    }
    return std::move(scoring_);
  }

 private:
  std::optional<StateId> first_negative() const {
    for (const StateId end : graph_.layer(0).states) {
      if (graph_.terminal(end).payoff < 0 || scoring_.reward(graph_.terminal(end).measures) < 0) return end;
    }
    for (StateId state = 0; scoring_.objective && state < graph_.size(); ++state) {
      if (graph_.kind(state) == Kind::simultaneous &&
          scoring_.reward(graph_.simultaneous(state).measures) < 0)
        return state;
      for (const Edge edge : graph_.edges(state)) {
        if (scoring_.reward(graph_, edge) < 0) return state;
      }
    }
    return std::nullopt;
  }

  bool chooses(Kind player) const {
    for (StateId state = 0; state < graph_.size(); ++state) {
      if (graph_.kind(state) == player && graph_.edges(state).size() > 1) return true;
      if (graph_.kind(state) != Kind::simultaneous) continue;
      const Simultaneous& moves = graph_.simultaneous(state);
      if ((player == Kind::max_choice ? moves.rows : moves.columns) > 1) return true;
    }
    return false;
  }

  std::optional<std::string> name_of_first(const Component& component,
                                           const std::vector<bool>& places) const {
    const auto found = std::find(places.rbegin(), places.rend(), true);
    if (found == places.rend()) return std::nullopt;
    return space_.name(component.state(static_cast<std::uint32_t>(places.rend() - found - 1)));
  }

  // Where both players together can keep play going for ever on edges that `may_repeat`.
  template <class MayRepeat>
  std::optional<std::string> trap_in(const Component& component, const MayRepeat& may_repeat) const {
    const auto role = [&](std::uint32_t place, std::uint32_t e) {
      const bool inside = component.targets(place)[e] != Component::outside;
      return inside && may_repeat(component.edges(place)[e]) ? Role::open : Role::goal;
    };
    std::vector<bool> trapped = component.attractor(role, [](Kind kind) { return kind != Kind::chance; });
    trapped.flip();
    return name_of_first(component, trapped);
  }

  void require_costly_cycles(StateId negative) {
    const bool maximizer_chooses = chooses(Kind::max_choice);
    const bool both_choose = maximizer_chooses && chooses(Kind::min_choice);
    const int sign = maximizer_chooses ? -1 : 1;
    const bool is_payoff = graph_.kind(negative) == Kind::terminal && graph_.terminal(negative).payoff < 0;
    const auto refuse = [&](const char* fault, const std::string& state, const char* way_out) {
      throw InputError(
          message("state '{}' {}, but from state '{}' play can go on for ever{}", space_.name(negative),
                  is_payoff ? "has a negative payoff" : "adds a negative amount to the objective", state,
                  fault),
          {is_payoff ? "raise all payoffs to 0 or more" : "make all amounts 0 or more", way_out});
    };
    for (const StrongComponent& cycle : graph_.cycles()) {
      monitor_.poll();
      const Component component(graph_, cycle);
      const auto endless = trap_in(component, [](Edge /*edge*/) { return true; });
      if (!endless) continue;
      if (!scoring_.objective) refuse(", which pays 0", *endless, "make play end");
      if (both_choose) refuse(", and both players choose", *endless, "make play end");
      if (const auto free = trap_in(component, [&](Edge edge) { return scoring_.reward(graph_, edge) == 0; }))
        refuse(" at no cost", *free, "give each such step a cost");
      std::vector<std::uint32_t> moves(component.size());
      const std::vector<bool> gaining = recurrent_places(
          component, scoring_, [](Kind kind) { return kind != Kind::chance; },
          [&](Edge edge) { return sign * scoring_.reward(graph_, edge) < 0; }, moves);
      if (const auto gains = name_of_first(component, gaining))
        refuse(" through a step that gains", *gains, "make play end");
      scoring_.sign = sign;
    }
  }

  void mark(StateId state, std::uint32_t move) {
    scoring_.infinite.resize(graph_.size());
    scoring_.infinite[state] = true;
    if (graph_.is_choice(state)) scoring_.infinite_moves.emplace_back(state, move);
  }

  // Whether any of the places is new.
  bool mark(const Component& component, const std::vector<bool>& places,
            const std::vector<std::uint32_t>& moves) {
    bool any = false;
    for (std::uint32_t place = 0; place < component.size(); ++place) {
      if (!places[place] || scoring_.is_infinite(component.state(place))) continue;
      mark(component.state(place), moves[place]);
      any = true;
    }
    return any;
  }

  void find_infinite(const Component& component) {
    std::vector<std::uint32_t> moves(component.size());
    const auto role = [&](std::uint32_t place, std::uint32_t e) {
      return scoring_.is_infinite(component.edges(place)[e].target) ? Role::goal : Role::open;
    };
    const auto is_payer = [&](Kind kind) { return kind == scoring_.payer(); };
    const auto is_gainer = [&](Kind kind) { return kind == scoring_.gainer(); };
    const auto counts = [&](Edge edge) { return scoring_.reward(graph_, edge) != 0; };
    do {
      monitor_.poll();
      if (!scoring_.infinite.empty()) mark(component, component.attractor(role, is_payer, &moves), moves);
    } while (mark(component, recurrent_places(component, scoring_, is_gainer, counts, moves), moves));
  }

  void inherit_infinite(StateId state) {
    if (graph_.kind(state) == Kind::simultaneous) return require_finite_cells(state);
    const auto edges = graph_.edges(state);
    const auto is_infinite = [&](Edge edge) { return scoring_.is_infinite(edge.target); };
    const auto found = std::ranges::find_if(edges, is_infinite);
    if (graph_.kind(state) == scoring_.payer() ? std::ranges::all_of(edges, is_infinite)
                                               : found != edges.end())
      mark(state, static_cast<std::uint32_t>(found - edges.begin()));
  }

  // A matrix with an infinite cell need have no optimal mix.
  void require_finite_cells(StateId state) const {
    std::vector<StateId> row(graph_.simultaneous(state).columns);
    for (std::uint32_t r = 0; r < graph_.simultaneous(state).rows; ++r) {
      space_.row(state, static_cast<int>(r), row);
      for (const StateId next : row) {
        if (scoring_.is_infinite(next)) refuse_infinite_value(space_.name(next));
      }
    }
  }

  const Graph& graph_;
  const StateSpace& space_;
  Monitor monitor_;
  Scoring scoring_;
};

}  // namespace

Scoring scoring_of(const Graph& graph, const StateSpace& space, std::optional<std::size_t> objective,
                   Monitor monitor) {
  return graph.cycles().empty() ? Scoring{objective} : EndlessPlay(graph, space, objective, monitor).run();
}

void refuse_infinite_value(const std::string& state) {
  throw InputError(
      message("the value of state '{}' is infinite: play from there can count the objective for ever", state),
      {"make play end"});
}

}  // namespace oddsmith
