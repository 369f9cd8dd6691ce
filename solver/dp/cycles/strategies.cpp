// Exact strategy improvement (Hoffman and Karp, 1966).
//
// Endless play can favour only one player, the gainer. For fixed moves of his, the payer's best reply is
// found exactly; the gainer then changes a move only where that gains. When none is left, the values solve
// the game's equations and the gainer's moves achieve them. No solution is worse for him than the game's
// value, so that is a proof.
#include "solver/dp/cycles/strategies.hpp"

#include <unordered_map>

#include "solver/dp/arithmetic.hpp"
#include "solver/dp/cycles/exact_system.hpp"

namespace oddsmith {
namespace {

class Improvement {
 public:
  Improvement(const Component& component, const Scoring& scoring,
              const std::function<Rational(StateId)>& beyond, std::vector<std::uint32_t> guess,
              const Query& query)
      : component_(component),
        graph_(component.graph()),
        scoring_(scoring),
        query_(query),
        moves_(std::move(guess)) {
    for (std::uint32_t place = 0; place < component.size(); ++place) {
      for (std::uint32_t e = 0; e < component.edges(place).size(); ++e) {
        const StateId target = component.edges(place)[e].target;
        if (component.targets(place)[e] == Component::outside && is_finite(place, e) &&
            !exits_.contains(target))
          exits_.emplace(target, beyond(target));
      }
    }
  }

  ExactPlay run() && {
    do {
      find_trap();
      leave_costly_rings();
      do evaluate();
      while (improve(scoring_.payer()));
    } while (improve(scoring_.gainer()));
    std::vector<bool> ruled_out;
    for (std::uint32_t place = 0; place < component_.size(); ++place) {
      for (std::uint32_t e = 0; e < component_.edges(place).size(); ++e)
        ruled_out.push_back(is_choice(place) && e != moves_[place] &&
                            (!is_finite(place, e) || worth(place, e) != values_[place]));
    }
    return {std::move(values_), std::move(moves_), std::move(ruled_out)};
  }

 private:
  using Role = Component::Role;

  bool is_choice(std::uint32_t place) const { return component_.kind(place) != Kind::chance; }
  bool is_finite(std::uint32_t place) const { return !scoring_.is_infinite(component_.state(place)); }
  bool is_finite(std::uint32_t place, std::uint32_t e) const {
    return is_finite(place) && !scoring_.is_infinite(component_.edges(place)[e].target);
  }
  std::int64_t reward(std::uint32_t place, std::uint32_t e) const {
    return scoring_.reward(graph_, component_.edges(place)[e]);
  }

  Rational worth(std::uint32_t place, std::uint32_t e) const {
    const std::uint32_t target = component_.targets(place)[e];
    return (target == Component::outside ? exits_.at(component_.edges(place)[e].target) : values_[target]) +
           reward(place, e);
  }

  // Where the payer can keep play going for ever at no cost, he does, for 0.
  void find_trap() {
    const auto role = [&](std::uint32_t place, std::uint32_t e) {
      if (!is_finite(place, e)) return is_finite(place) ? Role::barred : Role::goal;
      if (component_.kind(place) == scoring_.gainer() && e != moves_[place]) return Role::barred;
      return component_.targets(place)[e] == Component::outside || reward(place, e) != 0 ? Role::goal
                                                                                         : Role::open;
    };
    trapped_ = component_.attractor(role, [&](Kind kind) { return kind == scoring_.payer(); });
    trapped_.flip();
    for (std::uint32_t place = 0; place < component_.size(); ++place) {
      if (!trapped_[place] || component_.kind(place) != scoring_.payer()) continue;
      std::uint32_t& move = moves_[place];
      for (move = 0; role(place, move) != Role::open || !trapped_[component_.targets(place)[move]];) ++move;
    }
  }

  // Elsewhere he must see to it that play leaves the cycle or comes to the trap. Improvement keeps that so.
  void leave_costly_rings() {
    std::vector<bool> leaves(component_.size());
    const auto role = [&](std::uint32_t place, std::uint32_t e, bool may_change) {
      const bool is_fixed = is_choice(place) && (!may_change || component_.kind(place) != scoring_.payer());
      if (!is_finite(place, e) || (is_fixed && e != moves_[place])) return Role::barred;
      return component_.targets(place)[e] == Component::outside || trapped_[place] ? Role::goal : Role::open;
    };
    const auto nobody = [](Kind /*kind*/) { return false; };
    leaves = component_.attractor([&](auto place, auto e) { return role(place, e, false); }, nobody);
    std::vector<std::uint32_t> moves = moves_;
    component_.attractor([&](auto place, auto e) { return role(place, e, !leaves[place]); }, nobody, &moves);
    moves_ = std::move(moves);
  }

  void evaluate() {
    Component::Restriction taken = moves_;
    values_.assign(component_.size(), 0);
    for (std::uint32_t place = 0; place < component_.size(); ++place) {
      if (!is_choice(place)) taken[place] = Component::any_edge;
      if (trapped_[place] || !is_finite(place)) taken[place] = Component::no_edge;
    }
    std::vector<Rational> x(component_.size());
    for (std::uint32_t place = 0; place < component_.size(); ++place) {
      if (taken[place] != Component::no_edge)
        x[place] = is_choice(place) ? worth(place, moves_[place]) : mean_worth(place);
    }
    ExactSystem(component_, query_.limits, query_.monitor(), taken).solve(x);
    values_ = std::move(x);
  }

  Rational mean_worth(std::uint32_t place) const {
    const auto edges = component_.edges(place);
    Rational mean;
    for (std::uint32_t e = 0; e < edges.size(); ++e) {
      const Rational after = worth(place, e);
      if (after != 0)
        mean +=
            Fractions::share(graph_.weight(edges[e]), graph_.total_weight(component_.state(place))) * after;
    }
    return mean;
  }

  bool improve(Kind player) {
    const int sign = player == Kind::max_choice ? 1 : -1;
    std::vector<std::uint32_t> improved;
    for (std::uint32_t place = 0; place < component_.size(); ++place) {
      if (component_.kind(place) != player) continue;
      query_.monitor().poll();
      Rational best = values_[place];
      for (std::uint32_t move = 0; move < component_.edges(place).size(); ++move) {
        if (move == moves_[place] || !is_finite(place, move)) continue;
        Rational candidate = worth(place, move);
        if (sign * candidate.compare(best) <= 0) continue;
        best = std::move(candidate);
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
  void follow_ties(Kind player, const std::vector<std::uint32_t>& improved) {
    std::vector<bool> gains(component_.size());
    for (const std::uint32_t place : improved) gains[place] = true;
    const auto role = [&](std::uint32_t place, std::uint32_t e) {
      if (gains[place]) return e == moves_[place] ? Role::goal : Role::barred;
      if (!is_finite(place, e) || component_.targets(place)[e] == Component::outside) return Role::barred;
      const bool ties = component_.kind(place) == player && worth(place, e) == values_[place];
      return ties || !is_choice(place) ? Role::open : Role::barred;
    };
    std::vector<std::uint32_t> moves = moves_;
    component_.attractor(
        role, [](Kind /*kind*/) { return false; }, &moves);
    moves_ = std::move(moves);
  }

  const Component& component_;
  const Graph& graph_;
  const Scoring& scoring_;
  const Query& query_;
  std::unordered_map<StateId, Rational> exits_;
  std::vector<Rational> values_;
  std::vector<std::uint32_t> moves_;
  std::vector<bool> trapped_;
};

}  // namespace

ExactPlay improve_strategies(const Component& component, const Scoring& scoring,
                             const std::function<Rational(StateId)>& beyond, std::vector<std::uint32_t> guess,
                             const Query& query) {
  return Improvement(component, scoring, beyond, std::move(guess), query).run();
}

}  // namespace oddsmith
