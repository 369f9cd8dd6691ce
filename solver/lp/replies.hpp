#pragma once

#include <vector>

#include "solver/linear/like_fractions.hpp"
#include "solver/lp/matrix.hpp"

namespace oddsmith {

enum class Side { row, column };

// What the row player gets when `side` plays a mixed strategy and the opponent replies with one option.
class Replies {
 public:
  Replies(const Matrix& matrix, Side side, const std::vector<Rational>& strategy);

  std::size_t size() const { return side_ == Side::row ? matrix_.columns : matrix_.rows; }
  bool is_distribution() const;

  Rational payoff(std::size_t reply) const;

  // The sign of payoff(reply) - value, found without reducing a fraction.
  int compare(std::size_t reply, const Rational& value) const;

 private:
  struct Sum {
    Integer top = 0;
    Integer bottom = 1;
  };

  // The payoff times the strategy's denominator.
  Sum weighted_sum(std::size_t reply) const;

  const Matrix& matrix_;
  Side side_;
  LikeFractions weights_;
  std::vector<std::size_t> support_;
};

}  // namespace oddsmith
