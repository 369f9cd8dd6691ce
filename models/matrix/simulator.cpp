#include "models/matrix/simulator.hpp"

namespace oddsmith::matrix {

Simulator simulator(const Rules& rules, const Equilibrium& strategies) {
  std::vector<Trial> results;
  results.reserve(rules.payoffs.values.size());
  for (const Rational& payoff : rules.payoffs.values) {
    results.push_back({.outcome = rules.outcome_of(payoff), .payoff = to_double(payoff)});
  }
  return [results = std::move(results), cells = rules.payoffs.cells, width = rules.payoffs.columns,
          rows = Lottery(strategies.row), columns = Lottery(strategies.column)](Random& random) {
    const std::size_t row = rows.draw(random);
    const std::size_t column = columns.draw(random);
    return results[cells[row * width + column]];
  };
}

}  // namespace oddsmith::matrix
