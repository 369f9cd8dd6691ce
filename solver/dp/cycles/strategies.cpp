// Exact strategy improvement (Hoffman and Karp, 1966), from a floating-point guess.
//
// For fixed moves of the maximizer, the minimizer's best reply is found exactly; the maximizer then changes
// a move only where that gains. When none is left, the values solve the game's equations and the
// maximizer's moves achieve them. No solution is less than the game's value, as payoffs are not negative
// wherever play can be endless, so that is a proof. A right guess costs one linear solve.
#include "solver/dp/cycles/strategies.hpp"

#include "solver/dp/cycles/exact_system.hpp"
#include "solver/dp/cycles/iteration.hpp"

namespace oddsmith {
namespace {

class Improvement {
 public:
  Improvement(const Component& component, const Limits& limits, std::vector<Rational>& values)
      : component_(component), graph_(component.graph()), limits_(limits), values_(values), moves_(guess()) {}

  std::vector<std::uint32_t> run() && {
    do {
      find_trap();
      do evaluate();
      while (improve(Kind::min_choice));
    } while (improve(Kind::max_choice));
    return std::move(moves_);
  }

 private:
  Kind kind(std::uint32_t place) const { return graph_.kind(component_.state(place)); }

  std::vector<std::uint32_t> guess() const {
    constexpr std::size_t effort_per_state = 10'000;
    const auto rounded = [&](StateId state) {
      const double value = std::clamp(to_double(values_[state]), -1e300, 1e300);
      return Interval<double>{value, value};
    };
    bool has_choice = false;
    for (std::uint32_t place = 0; place < component_.size(); ++place)
      has_choice |= kind(place) != Kind::chance;
    return iterate_values(component_, rounded, has_choice ? effort_per_state * component_.size() : 0).moves;
  }

  // Where the minimizer can keep play going for ever, he does, for 0. Elsewhere play ends whatever he does.
  void find_trap() {
    Component::Restriction taken(component_.size(), Component::any_edge);
    for (std::uint32_t place = 0; place < component_.size(); ++place) {
      if (kind(place) == Kind::max_choice) taken[place] = moves_[place];
    }
    trapped_ = component_.trap(taken);
    for (std::uint32_t place = 0; place < component_.size(); ++place) {
      if (!trapped_[place] || kind(place) != Kind::min_choice) continue;
      const auto targets = component_.targets(place);
      const auto stays = [&](std::uint32_t target) {
        return target != Component::outside && trapped_[target];
      };
      moves_[place] = static_cast<std::uint32_t>(std::ranges::find_if(targets, stays) - targets.begin());
    }
  }

  void evaluate() {
    Component::Restriction taken = moves_;
    std::vector<Rational> x(component_.size());
    for (std::uint32_t place = 0; place < component_.size(); ++place) {
      if (kind(place) == Kind::chance) taken[place] = Component::any_edge;
      if (trapped_[place]) {
        taken[place] = Component::no_edge;
      } else {
        x[place] = gain_on_leaving(place);
      }
    }
    ExactSystem(component_, limits_, taken).solve(x);
    for (std::uint32_t place = 0; place < component_.size(); ++place) {
      values_[component_.state(place)] = std::move(x[place]);
    }
  }

  Rational gain_on_leaving(std::uint32_t place) const {
    const auto edges = component_.edges(place);
    Rational gain;
    for (std::uint32_t e = 0; e < edges.size(); ++e) {
      if (component_.targets(place)[e] != Component::outside) continue;
      if (kind(place) == Kind::chance) {
        gain += Fractions::share(graph_.weight(edges[e]), graph_.total_weight(component_.state(place))) *
                values_[edges[e].target];
      } else if (e == moves_[place]) {
        gain = values_[edges[e].target];
      }
    }
    return gain;
  }

  bool improve(Kind player) {
    const int sign = player == Kind::max_choice ? 1 : -1;
    std::vector<std::uint32_t> improved;
    for (std::uint32_t place = 0; place < component_.size(); ++place) {
      if (kind(place) != player) continue;
      const auto edges = component_.edges(place);
      for (std::uint32_t move = 0; move < edges.size(); ++move) {
        if (move == moves_[place]) continue;
        if (sign * values_[edges[move].target].compare(values_[edges[moves_[place]].target]) <= 0) continue;
        moves_[place] = move;
        if (improved.empty() || improved.back() != place) improved.push_back(place);
      }
    }
    if (!improved.empty()) follow_ties(player, improved);
    return !improved.empty();
  }

  // A move that ties now is strictly better once the place that it leads to has gained. Taking such moves at
  // once saves a linear solve for each step across a plateau. Each leads nearer to a strict improvement, so
  // they close no ring.
  void follow_ties(Kind player, std::vector<std::uint32_t>& gaining) {
    std::vector<std::vector<std::pair<std::uint32_t, std::uint32_t>>> ways_in(component_.size());
    for (std::uint32_t place = 0; place < component_.size(); ++place) {
      if (kind(place) != player && kind(place) != Kind::chance) continue;
      const auto targets = component_.targets(place);
      for (std::uint32_t move = 0; move < targets.size(); ++move) {
        if (targets[move] != Component::outside) ways_in[targets[move]].emplace_back(place, move);
      }
    }
    std::vector<bool> gains(component_.size());
    for (const std::uint32_t place : gaining) gains[place] = true;
    for (std::size_t next = 0; next < gaining.size(); ++next) {
      const Rational& value = values_[component_.state(gaining[next])];
      for (const auto& [place, move] : ways_in[gaining[next]]) {
        if (gains[place] || (kind(place) == player && values_[component_.state(place)] != value)) continue;
        if (kind(place) == player) moves_[place] = move;
        gains[place] = true;
        gaining.push_back(place);
      }
    }
  }

  const Component& component_;
  const Graph& graph_;
  const Limits& limits_;
  std::vector<Rational>& values_;
  std::vector<std::uint32_t> moves_;
  std::vector<bool> trapped_;
};

template <class MayBeEqual>
void record(const Component& component, const std::vector<std::uint32_t>& moves, Policy& policy,
            const MayBeEqual& may_be_equal) {
  for (std::uint32_t place = 0; place < component.size(); ++place) {
    const StateId state = component.state(place);
    if (!component.graph().is_choice(state)) continue;
    const auto edges = component.edges(place);
    policy.moves[state] = moves[place];
    for (std::uint32_t move = 0; move < edges.size(); ++move) {
      if (move != moves[place] && may_be_equal(edges[move].target, edges[moves[place]].target)) {
        policy.tied[state] = true;
      }
    }
  }
}

}  // namespace

void optimize_cycle(const Component& component, const Limits& limits, std::vector<Rational>& values,
                    Policy& policy) {
  record(component, Improvement(component, limits, values).run(), policy,
         [&](StateId a, StateId b) { return values[a] == values[b]; });
}

void optimize_cycle(const Component& component, const Limits& /*limits*/,
                    std::vector<Interval<double>>& values, Policy& policy) {
  constexpr std::size_t effort_per_state = 100'000;
  const Iterated iterated = iterate_values(
      component, [&](StateId state) { return values[state]; }, effort_per_state * component.size());
  for (std::uint32_t place = 0; place < component.size(); ++place) {
    const Interval<double>& value = iterated.values[place];
    if (!(value.upper - value.lower <= max_bound_width)) throw Outgrown();
    values[component.state(place)] = value;
  }
  record(component, iterated.moves, policy, [&](StateId a, StateId b) {
    return values[a].lower <= values[b].upper && values[b].lower <= values[a].upper;
  });
}

}  // namespace oddsmith
