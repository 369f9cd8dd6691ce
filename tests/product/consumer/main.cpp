#include <iostream>
#include <oddsmith/bidding.hpp>
#include <oddsmith/matrix.hpp>
#include <oddsmith/risk.hpp>
#include <oddsmith/werewolf.hpp>

int main() {
  using namespace oddsmith;
  std::cout << solve(werewolf::Rules{.players = 6, .wolves = 1}).outcome("wolves_win") << '\n'
            << solve(risk::Battle{.attackers = 2, .defenders = {2}}).outcome("attacker_wins") << '\n'
            << solve(bidding::Rules{.alice = 6, .bob = 5, .rounds = 3}).expectation("payoff") << '\n'
            << solve_matrix_game({.rows = 2, .columns = 2, .values = {0, 1, 2}, .cells = {2, 0, 0, 1}}).value
            << '\n';
}
