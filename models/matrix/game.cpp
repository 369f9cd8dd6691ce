#include "models/matrix/game.hpp"

#include "solver/dp/solution.hpp"
#include "solver/lp/uniqueness.hpp"

namespace oddsmith::matrix {
namespace {

Strategy named_strategy(std::string player, const std::vector<std::string>& options,
                        const std::vector<Rational>& weights) {
  Strategy strategy{.player = std::move(player)};
  for (std::size_t i = 0; i < options.size(); ++i) strategy.moves.emplace_back(options[i], weights[i]);
  return strategy;
}

}  // namespace

Node<MatrixGame::State> MatrixGame::node(State state) const {
  if (state == start()) {
    return Simultaneous{static_cast<std::uint32_t>(payoffs_->rows),
                        static_cast<std::uint32_t>(payoffs_->columns)};
  }
  const Rational& payoff = payoffs_->values[state];
  return Terminal{outcome_of_payoff(payoff), payoff};
}

Solved solve(const Rules& rules, const Query& query) {
  Query exact = query;
  exact.arithmetic = Arithmetic::exact;
  Solution solution(MatrixGame(rules), exact);
  Answer answer = solution.answer();
  const MixedPlay& play = solution.play(solution.game().start());
  Equilibrium optimum{answer.payoff->exact(), probabilities(play.row, rules.rows.size()),
                      probabilities(play.column, rules.columns.size())};

  answer.strategies = {named_strategy("row", rules.rows, optimum.row),
                       named_strategy("column", rules.columns, optimum.column)};
  if (query.law) {
    const Uniqueness unique = prove_uniqueness(rules.payoffs, optimum, query.monitor());
    answer.law.other_optima = !unique.row || !unique.column;
  }
  if (query.arithmetic == Arithmetic::bounds) convert_to_bounds(answer);
  return {std::move(answer), std::move(optimum)};
}

}  // namespace oddsmith::matrix
