// A guess at optimal strategies of a small matrix game that grows by a row or a column at a time.
//
// It is the simplex method on a condensed tableau. With the payoffs moved to about 1..2, the column player
// maximises the sum of y subject to Ay <= 1, and the row player's weights are the prices of the constraints.
// A new column is priced into the present basis and a new row is expressed in it, so that a few primal or
// dual pivots restore the optimum.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace oddsmith {

// Both are distributions, but nothing more is proven.
struct Mixes {
  std::vector<double> row;
  std::vector<double> column;
};

// Defined for double and long double, the precision in which it pivots.
template <class Float>
class GrowingGame {
 public:
  // The game's value is at least `least` however it grows, and few payoffs lie beyond `most`.
  GrowingGame(double least, double most, std::size_t max_columns);

  // The payoffs against the columns, or the rows, added so far.
  void add_row(std::span<const double> payoffs);
  void add_column(std::span<const double> payoffs);

  // Call one after adding columns, the other after adding rows to a game that was optimal.
  void pivot_columns_in();
  void pivot_rows_in();

  Mixes mixes() const;

 private:
  // A column's weight y, or a row's slack.
  struct Variable {
    bool is_slack;
    std::size_t index;
  };

  // Line 0 holds the prices, and place 0 of each line its right-hand side.
  Float* line(std::size_t r) { return &cells_[r * stride_]; }
  const Float* line(std::size_t r) const { return &cells_[r * stride_]; }
  Float shifted(double payoff) const { return 1 + (payoff - least_) * scale_; }
  std::size_t pivot_limit() const { return 10 * (basic_.size() + free_.size()); }
  void pivot(std::size_t leaving, std::size_t entering);

  Float least_;
  Float scale_;
  std::size_t stride_;
  std::vector<Float> cells_;
  std::vector<Variable> basic_;  // of lines 1, 2...
  std::vector<Variable> free_;   // of places 1, 2...
};

}  // namespace oddsmith
