// Two players each pick one of their options, at once. The column player pays the row player the entry there.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "solver/lp/matrix.hpp"
#include "solver/message.hpp"

namespace oddsmith::matrix {

inline constexpr std::size_t max_cells = 4'000'000;
inline constexpr std::size_t max_options = 20'000;  // of one player

struct Rules {
  std::vector<std::string> rows;  // the names of the options, each used once on its side
  std::vector<std::string> columns;
  Matrix payoffs;
  Rational total = 0;  // what both players get together: the column player has what the entry leaves of it
  bool of_win_rates = false;  // an entry 2p - 1 is a game for a stake of 1, which the row wins with chance p

  // The position among row_wins, draw and column_wins. The player who gets more wins.
  int outcome_of(const Rational& payoff) const {
    return 1 - (total.is_zero() ? payoff.sign() : Rational(2 * payoff - total).sign());
  }
};

// Throws LimitError for a game that is too large. `source` opens the message.
void require_size(std::size_t rows, std::size_t columns, const Message& source);

// "1", "2", ... or from another number.
std::vector<std::string> numbered_options(std::size_t count, std::size_t first = 1);

// Both players have the same options. One that beats the other wins 1, and any other pair is a draw.
Rules contest(std::vector<std::string> options, const std::function<bool(std::size_t, std::size_t)>& beats);

// Whether the matrix is minus its transpose, so that both players face the same game.
bool is_symmetric_game(const Matrix& payoffs);

}  // namespace oddsmith::matrix
