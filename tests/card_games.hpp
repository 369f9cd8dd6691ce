// Two games with hidden information whose values are published, for tests and benchmarks.
#pragma once

#include <algorithm>
#include <string>

#include "solver/game/game.hpp"

namespace oddsmith {

inline Terminal first_player_gains(int amount) {
  return {amount > 0 ? 0 : 1 + static_cast<int>(amount < 0), amount};
}
inline Schema win_draw_loss() { return {{"first_wins", "draw", "second_wins"}, {}, true}; }

template <class State>
void add_branch(Chance<State>& chance, int weight, const State& next) {
  Branch<State>& branch = chance.branches.emplace_back();
  branch.weight = weight;
  branch.next = next;
}

// Each player rolls one die in secret. They bid in turn on how many of the two show a face, ever higher,
// until one calls the last bid a lie.
struct LiarsDice {
  struct State {
    int first = 0;  // the dice; 0 before the roll
    int second = 0;
    int bid = -1;  // one 1, one 2... two 1s...
    int turn = 0;
    int called = 0;

    bool operator==(const State&) const = default;
  };

  int sides = 6;
  int wild = 6;  // 0 for none

  static Schema schema() { return win_draw_loss(); }
  static State start() { return {}; }

  Node<State> node(const State& s) const {
    if (s.second == 0) {
      Chance<State> roll;
      for (int face = 1; face <= sides; ++face)
        add_branch(roll, 1, s.first == 0 ? State{face} : State{s.first, face});
      return roll;
    }
    if (s.called != 0) {
      const auto counts = [&](int die) { return die == s.bid % sides + 1 || die == wild ? 1 : 0; };
      const bool was_true = counts(s.first) + counts(s.second) > s.bid / sides;
      return first_player_gains(was_true == (s.turn == 1) ? 1 : -1);
    }
    Choice<State> choice{s.turn == 0 ? Player::maximizer : Player::minimizer};
    for (int bid = s.bid + 1; bid < 2 * sides; ++bid)
      choice.moves.push_back({{s.first, s.second, bid, 1 - s.turn}});
    if (s.bid >= 0) choice.moves.push_back({{s.first, s.second, s.bid, s.turn, 1}});
    return choice;
  }

  static std::pair<int, int> view(const State& s, Player player) {
    return {player == Player::maximizer ? s.first : s.second, s.bid};
  }
};

// Leduc hold'em (Southey and others, 2005): two cards of each rank, an ante of 1, a private card each, a
// round with bets of 2, a public card, and a round with bets of 4. A round has at most two bets. A pair wins,
// or else the higher card.
struct Leduc {
  struct State {
    int first = 0;  // the cards; 0 before they are dealt
    int second = 0;
    int board = 0;
    int round = 0;
    int stake = 1;  // of the player who has put in less
    int bets = 0;
    int turns = 0;
    int result = 0;  // after a fold

    bool operator==(const State&) const = default;
  };

  int ranks = 3;

  static Schema schema() { return win_draw_loss(); }
  static State start() { return {}; }

  Node<State> node(const State& s) const {
    if (s.result != 0) return first_player_gains(s.result);
    if (s.first == 0) return deal(s, &State::first);
    if (s.second == 0) return deal(s, &State::second);
    if (s.round == 1 && s.board == 0) return deal(s, &State::board);
    if (s.round == 2) return first_player_gains(s.board * s.stake);

    const bool is_first = s.turns % 2 == 0;
    const int matched = s.stake + (s.bets > 0 ? 2 + 2 * s.round : 0);
    Choice<State> choice{is_first ? Player::maximizer : Player::minimizer};
    if (s.bets > 0) choice.moves.push_back({{.result = is_first ? -s.stake : s.stake}});
    choice.moves.push_back(
        {s.turns == 0 ? State{s.first, s.second, s.board, s.round, matched, 0, 1} : next_round(s, matched)});
    if (s.bets < 2)
      choice.moves.push_back({{s.first, s.second, s.board, s.round, matched, s.bets + 1, s.turns + 1}});
    return choice;
  }

  static std::string view(const State& s, Player player) {
    std::string view;
    for (const int seen :
         {player == Player::maximizer ? s.first : s.second, s.board, s.stake, s.bets, s.turns})
      view += std::to_string(seen) + ' ';
    return view;
  }

  Chance<State> deal(const State& s, int State::*card) const {
    Chance<State> chance;
    for (int rank = 1; rank <= ranks; ++rank) {
      State next = s;
      next.*card = rank;
      add_branch(chance, 2 - static_cast<int>(s.first == rank) - static_cast<int>(s.second == rank), next);
    }
    return chance;
  }

  // At the showdown, only who holds the better hand is kept, in place of the board.
  static State next_round(const State& s, int stake) {
    if (s.round == 0) return {s.first, s.second, 0, 1, stake};
    const auto strength = [&](int card) { return std::pair(card == s.board, card); };
    return {1, 1,
            static_cast<int>(strength(s.first) > strength(s.second)) -
                static_cast<int>(strength(s.first) < strength(s.second)),
            2, stake};
  }
};

}  // namespace oddsmith
