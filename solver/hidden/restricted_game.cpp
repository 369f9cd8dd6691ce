// The program's columns are q, x and the slacks, and its rows the minimizer's variables and then E.
#include "solver/hidden/restricted_game.hpp"

#include <algorithm>

namespace oddsmith::hidden {

RestrictedGame::RestrictedGame(const SequenceForm& form, const std::vector<double>& payoffs,
                               const ByPlayer<std::vector<double>>& guesses)
    : form_(form) {
  for (const Player player : both_players) {
    const std::vector<double>& guess = guesses[player];
    const std::vector<Set>& sets = form.players[player].sets;
    const BestReply reply = best_reply(form, player, payoffs, guesses[opponent_of(player)]);
    std::vector<Status>& status = moves_[player].status;
    status.assign(guess.size(), Status::excluded);
    status.front() = Status::basic;
    for (std::size_t s = 0; s < sets.size(); ++s) {
      for (Sequence move = sets[s].first; move < sets[s].end; ++move) {
        if (guess[move] > likely_weight) status[move] = Status::allowed;
      }
      const auto likeliest = std::max_element(guess.begin() + sets[s].first, guess.begin() + sets[s].end);
      status[*likeliest > likely_weight ? likeliest - guess.begin() : reply.moves[s]] = Status::basic;
    }
    number_variables(player);
  }
}

template <class Number>
bool RestrictedGame::allow(Player player, const BestReply<Number>& reply, const Number& margin) {
  const std::vector<Set>& sets = form_.players[player].sets;
  std::vector<Status>& status = moves_[player].status;
  std::vector<bool> reached(status.size());
  reached.front() = true;
  bool grown = false;
  for (std::size_t s = 0; s < sets.size(); ++s) {
    const Set& set = sets[s];
    if (!reached[set.parent]) continue;
    const auto loss = [&](Sequence move) -> Number {
      using std::abs;
      return abs(reply.worth[reply.moves[s]] - reply.worth[move]);
    };
    std::optional<Number> least_loss;
    for (Sequence move = set.first; move < set.end; ++move) {
      if (status[move] != Status::excluded && (!least_loss || loss(move) < *least_loss))
        least_loss = loss(move);
    }
    const bool grows = *least_loss > margin;
    grown |= grows;
    for (Sequence move = set.first; move < set.end; ++move) {
      if (grows && 2 * loss(move) < *least_loss) status[move] = Status::allowed;
      reached[move] = status[move] != Status::excluded;
    }
  }
  if (grown) number_variables(player);
  return grown;
}

void RestrictedGame::number_variables(Player player) {
  auto& [status, variables, sequences, open_sets] = moves_[player];
  variables.assign(status.size(), no_variable);
  variables.front() = 0;
  sequences = {0};
  open_sets.clear();
  for (const Set& set : form_.players[player].sets) {
    if (variables[set.parent] == no_variable) continue;
    const auto excluded = std::count(status.begin() + set.first, status.begin() + set.end, Status::excluded);
    const bool is_open = set.end - set.first - excluded > 1;
    if (is_open) open_sets.push_back(set);
    for (Sequence move = set.first; move < set.end; ++move) {
      if (status[move] == Status::excluded) continue;
      variables[move] = is_open ? static_cast<std::uint32_t>(sequences.size()) : variables[set.parent];
      if (is_open) sequences.push_back(move);
    }
  }
}

std::uint32_t RestrictedGame::column(Player player, std::uint32_t variable) const {
  const std::size_t before = player == Player::maximizer ? 0 : moves_.maximizer.sequences.size();
  return static_cast<std::uint32_t>(1 + moves_.minimizer.open_sets.size() + before) + variable;
}

template <class Number>
Program<Number> RestrictedGame::program(const std::vector<Number>& payoffs) const {
  const auto slacks = static_cast<std::uint32_t>(moves_.minimizer.sequences.size());
  Program<Number> program{column(Player::maximizer, 0),
                          std::vector<Number>(column(Player::minimizer, slacks)),
                          std::vector<Number>(slacks + 1 + moves_.maximizer.open_sets.size())};
  program.costs.front() = -1;
  program.right[slacks] = 1;
  for (std::uint32_t row = 0; row < slacks; ++row)
    program.entries.push_back({row, column(Player::minimizer, row), 1});
  for (const Player player : both_players) add_constraints(player, program);
  add_payoffs(payoffs, program);
  return program;
}

// The empty sequence has weight 1, and each open set's moves have their parent's weight between them.
template <class Number>
void RestrictedGame::add_constraints(Player player, Program<Number>& program) const {
  const auto first_row = static_cast<std::uint32_t>(moves_.minimizer.sequences.size());
  std::uint32_t constraint = 0;
  const auto add = [&](Sequence sequence, int sign) {
    const std::uint32_t variable = moves_[player].variables[sequence];
    if (variable == no_variable) return;
    player == Player::maximizer
        ? program.entries.push_back({first_row + constraint, column(player, variable), Number(sign)})
        : program.entries.push_back({variable, constraint, Number(sign)});
  };
  add(0, 1);
  for (const Set& set : moves_[player].open_sets) {
    ++constraint;
    add(set.parent, -1);
    for (Sequence move = set.first; move < set.end; ++move) add(move, 1);
  }
}

template <class Number>
void RestrictedGame::add_payoffs(const std::vector<Number>& payoffs, Program<Number>& program) const {
  const std::vector<std::uint32_t>& variables = moves_.maximizer.variables;
  Numbering<std::uint64_t> places;
  const std::size_t first = program.entries.size();
  for (Sequence sequence = 0; sequence < variables.size(); ++sequence) {
    if (variables[sequence] == no_variable) continue;
    for (const Leaf leaf : form_.players.maximizer.leaves(sequence)) {
      const std::uint32_t row = moves_.minimizer.variables[leaf.opponents];
      if (row == no_variable) continue;
      const std::size_t place = first + places.number(std::uint64_t{row} << 32 | variables[sequence]);
      if (place == program.entries.size())
        program.entries.push_back({row, column(Player::maximizer, variables[sequence]), 0});
      program.entries[place].value -= payoffs[leaf.ending];
    }
  }
}

template <class Number>
std::vector<Number> RestrictedGame::plan(Player player, const Vertex<Number>& vertex) const {
  const std::vector<Number>& weights = player == Player::maximizer ? vertex.values : vertex.reduced_costs;
  const std::vector<std::uint32_t>& variables = moves_[player].variables;
  std::vector<Number> plan(variables.size());
  for (Sequence sequence = 0; sequence < plan.size(); ++sequence) {
    if (variables[sequence] != no_variable) plan[sequence] = weights[column(player, variables[sequence])];
  }
  return plan;
}

BasicColumns RestrictedGame::basis() const {
  BasicColumns basis(column(Player::maximizer, 0), true);
  for (const Player player : both_players) {
    for (const Sequence sequence : moves_[player].sequences)
      basis.push_back((moves_[player].status[sequence] == Status::basic) == (player == Player::maximizer));
  }
  return basis;
}

void RestrictedGame::set_basis(const BasicColumns& basis) {
  for (const Player player : both_players) {
    Moves& own = moves_[player];
    for (std::uint32_t variable = 0; variable < own.sequences.size(); ++variable) {
      const bool is_basic = basis[column(player, variable)] == (player == Player::maximizer);
      own.status[own.sequences[variable]] = is_basic ? Status::basic : Status::allowed;
    }
  }
}

void RestrictedGame::reset_basis() {
  for (const Player player : both_players) {
    std::vector<Status>& status = moves_[player].status;
    status.front() = Status::basic;
    for (const Set& set : moves_[player].open_sets) {
      const auto moves = std::span(status).subspan(set.first, set.end - set.first);
      Status& kept = *std::ranges::max_element(moves);
      std::ranges::replace(moves, Status::basic, Status::allowed);
      kept = Status::basic;
    }
  }
}

template bool RestrictedGame::allow(Player, const BestReply<double>&, const double&);
template bool RestrictedGame::allow(Player, const BestReply<Integer>&, const Integer&);
template Program<double> RestrictedGame::program(const std::vector<double>&) const;
template Program<Rational> RestrictedGame::program(const std::vector<Rational>&) const;
template std::vector<double> RestrictedGame::plan(Player, const Vertex<double>&) const;
template std::vector<Integer> RestrictedGame::plan(Player, const Vertex<Integer>&) const;

}  // namespace oddsmith::hidden
