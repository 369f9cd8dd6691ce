// What a designer or a player wants to know of a solved matrix game.
#pragma once

#include <optional>
#include <vector>

#include "models/matrix/ranges.hpp"
#include "models/matrix/symmetry.hpp"
#include "solver/lp/dominance.hpp"
#include "solver/lp/replies.hpp"
#include "solver/lp/uniqueness.hpp"

namespace oddsmith::matrix {

struct Analysis {
  Uniqueness unique;
  std::optional<Ranges> ranges;  // unless they are past max_range_work
  Dominance dominated;
  std::optional<Symmetry> symmetry;  // where the matrix is minus its transpose
};

Analysis analyse(const Matrix& payoffs, const Equilibrium& optimum, Monitor monitor = {});

// What one of this side's options loses, compared with the value, against the opponent's optimal strategy.
// It is 0 for those that are played.
std::vector<Rational> option_costs(const Matrix& payoffs, const Equilibrium& optimum, Side side);

// How the row player fares against a column player whose habits are known.
struct Exploitation {
  Rational optimal_payoff;
  std::size_t best_response = 0;  // the first, on a tie
  Rational best_payoff;
  std::vector<Rational> payoffs;  // of each row
};

// `habits` has a probability for each column.
Exploitation exploit(const Matrix& payoffs, const Equilibrium& optimum, const std::vector<Rational>& habits);

}  // namespace oddsmith::matrix
