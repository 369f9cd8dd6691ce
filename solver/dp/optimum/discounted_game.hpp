// A game in which play stops at each step on a cycle with a small chance, solved to many digits. Every such
// game has optimal mixes. As the chance shrinks, they come as near to the value of the game itself as one
// likes, also where no mix achieves that (Everett, 1957; Bewley and Kohlberg, 1976). It only proposes mixes.
#pragma once

#include "solver/dp/policy.hpp"
#include "solver/dp/query.hpp"
#include "solver/dp/scoring.hpp"

namespace oddsmith {

class DiscountedGame {
 public:
  // Play that is stopped pays `stop_payoff`. The other arguments must outlive it.
  DiscountedGame(const Graph& graph, const StateSpace& space, const Scoring& scoring, Rational stop_payoff,
                 const Query& query);

  // Goes on to a chance of 2^-bits. False if that would take its work past the limit, which is counted in
  // multiplications of machine words.
  bool shrink_chance_to(std::size_t bits, double most_work);

  const Policy& policy() const { return policy_; }
  std::size_t value_bits() const;  // of the greatest value's whole part

 private:
  bool converges(std::size_t bits, double most_work);
  Rational improve(StateId state);

  const Graph& graph_;
  const StateSpace& space_;
  const Scoring& scoring_;
  Rational stop_payoff_;
  const Query& query_;
  Policy policy_;
  std::vector<Rational> values_;
  std::size_t bits_ = 0;
  double work_ = 0;
};

}  // namespace oddsmith
