#include "models/matrix/game.hpp"

#include "solver/dp/solution.hpp"
#include "solver/linear/like_fractions.hpp"
#include "solver/lp/uniqueness.hpp"

namespace oddsmith::matrix {
namespace {

Strategy named_strategy(std::string player, const std::vector<std::string>& options,
                        const std::vector<Rational>& weights) {
  Strategy strategy{.player = std::move(player)};
  for (std::size_t i = 0; i < options.size(); ++i) strategy.moves.emplace_back(options[i], weights[i]);
  return strategy;
}

// In a game that is the same for both, either player's optimal mix serves the other too.
void share_the_row_mix(const Rules& rules, Equilibrium& optimum, Answer& answer) {
  optimum.column = optimum.row;
  if (rules.of_win_rates) return;  // the outcomes follow from the value
  const Matrix& payoffs = rules.payoffs;
  const LikeFractions mix = over_one_denominator(optimum.row);
  Integer wins = 0;
  for (std::size_t i = 0; i < payoffs.rows; ++i) {
    if (mix.numerators[i].is_zero()) continue;
    Integer beaten = 0;
    for (std::size_t j = 0; j < payoffs.columns; ++j) {
      if (payoffs(i, j).sign() > 0) beaten += mix.numerators[j];
    }
    wins += mix.numerators[i] * beaten;
  }
  const Rational win(wins, mix.denominator * mix.denominator);
  answer.outcomes = {win, Rational(1 - 2 * win), win};
  if (answer.joint.results.empty()) return;
  answer.joint.results.clear();
  for (int outcome = 0; outcome < std::ssize(answer.outcomes); ++outcome) {
    const Value& chance = answer.outcomes[outcome];
    if (!chance.exact().is_zero()) answer.joint.results.push_back({outcome, {}, chance.approx()});
  }
}

}  // namespace

Node<MatrixGame::State> MatrixGame::node(State state) const {
  if (state == start()) {
    return Simultaneous{static_cast<std::uint32_t>(rules_->payoffs.rows),
                        static_cast<std::uint32_t>(rules_->payoffs.columns)};
  }
  const Rational payoff = state < start() ? rules_->payoffs.values[state] : (state == start() + 1 ? 1 : -1);
  if (!rules_->of_win_rates || state > start()) return Terminal{rules_->outcome_of(payoff), payoff};
  const std::vector<Weight> odds = weights_of(std::vector<Rational>{1 + payoff, 1 - payoff});
  return Chance<State>{{{odds[0], start() + 1}, {odds[1], start() + 2}}};
}

AnswerAndMixes solve(const Rules& rules, const Query& query) {
  Query exact = query;
  exact.arithmetic = Arithmetic::exact;
  Solution solution(MatrixGame(rules), exact);
  Answer answer = solution.answer();
  const MixedPlay& play = solution.play(solution.game().start());
  Equilibrium optimum{answer.payoff->exact(), probabilities(play.row, rules.rows.size()),
                      probabilities(play.column, rules.columns.size())};
  if (optimum.row != optimum.column && rules.total == 0 && is_symmetric_game(rules.payoffs))
    share_the_row_mix(rules, optimum, answer);

  answer.strategies = {named_strategy("row", rules.rows, optimum.row),
                       named_strategy("column", rules.columns, optimum.column)};
  if (query.joint && !rules.of_win_rates) {
    const Uniqueness unique = prove_uniqueness(rules.payoffs, optimum, query.monitor());
    answer.joint.other_optima = !unique.row || !unique.column;
  }
  if (query.arithmetic == Arithmetic::bounds) convert_to_bounds(answer);
  return {std::move(answer), std::move(optimum)};
}

}  // namespace oddsmith::matrix
