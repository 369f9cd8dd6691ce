#include "models/matrix/simulator.hpp"

#include <cmath>

namespace oddsmith::matrix {

Simulator simulator(const Rules& rules, const Equilibrium& strategies) {
  std::vector<Trial> results;
  results.reserve(rules.payoffs.values.size());
  for (const Rational& payoff : rules.payoffs.values) {
    results.push_back({.outcome = rules.outcome_of(payoff), .payoff = to_double(payoff)});
  }
  return [results = std::move(results), cells = rules.payoffs.cells, width = rules.payoffs.columns,
          of_win_rates = rules.of_win_rates, rows = Lottery(strategies.row),
          columns = Lottery(strategies.column)](Random& random) {
    const std::size_t row = rows.draw(random);
    const std::size_t column = columns.draw(random);
    const Trial& result = results[cells[row * width + column]];
    if (!of_win_rates) return result;
    const bool row_wins = std::ldexp(static_cast<double>(random.bits() >> 11), -52) - 1 < result.payoff;
    return row_wins ? Trial{.outcome = 0, .payoff = 1} : Trial{.outcome = 2, .payoff = -1};
  };
}

}  // namespace oddsmith::matrix
