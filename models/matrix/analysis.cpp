#include "models/matrix/analysis.hpp"

#include "models/matrix/rules.hpp"

namespace oddsmith::matrix {

Analysis analyse(const Matrix& payoffs, const Equilibrium& optimum, Monitor monitor) {
  const Uniqueness unique = prove_uniqueness(payoffs, optimum, monitor);
  return {
      .unique = unique,
      .ranges = find_ranges(payoffs, optimum, unique, monitor),
      .dominated = find_dominance(payoffs, optimum, monitor),
      .symmetry = is_symmetric_game(payoffs) ? std::optional(find_symmetry(payoffs, monitor)) : std::nullopt};
}

std::vector<Rational> option_costs(const Matrix& payoffs, const Equilibrium& optimum, Side side) {
  const bool is_row = side == Side::row;
  const std::vector<Rational>& own = is_row ? optimum.row : optimum.column;
  const Replies replies(payoffs, is_row ? Side::column : Side::row, is_row ? optimum.column : optimum.row);
  std::vector<Rational> costs(own.size());
  for (std::size_t option = 0; option < own.size(); ++option) {
    if (own[option].is_zero()) costs[option] = abs(optimum.value - replies.payoff(option));
  }
  return costs;
}

Exploitation exploit(const Matrix& payoffs, const Equilibrium& optimum, const std::vector<Rational>& habits) {
  const Replies replies(payoffs, Side::column, habits);
  Exploitation result;
  for (std::size_t row = 0; row < payoffs.rows; ++row) {
    const Rational& payoff = result.payoffs.emplace_back(replies.payoff(row));
    result.optimal_payoff += optimum.row[row] * payoff;
    if (row > 0 && payoff <= result.best_payoff) continue;
    result.best_response = row;
    result.best_payoff = payoff;
  }
  return result;
}

}  // namespace oddsmith::matrix
