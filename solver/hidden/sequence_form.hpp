// A game with hidden information, in sequence form (Koller, Megiddo and von Stengel, 1994).
//
// A sequence is all that one player has seen and chosen, up to one of his moves. His plan gives each sequence
// a weight, the product of the probabilities of his moves in it, so the weights of an information set's moves
// sum to that of the sequence before it. The payoff is then linear in each player's plan: the sum, over the
// tree's leaves, of both weights times the leaf's chance and payoff.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "solver/dp/query.hpp"
#include "solver/game/state_space.hpp"
#include "solver/hidden/views.hpp"

namespace oddsmith::hidden {

using Sequence = std::uint32_t;  // 0 is the empty one

inline constexpr std::array both_players{Player::maximizer, Player::minimizer};

inline Player opponent_of(Player player) {
  return player == Player::maximizer ? Player::minimizer : Player::maximizer;
}

template <class T>
struct ByPlayer {
  T maximizer{};
  T minimizer{};

  T& operator[](Player player) { return player == Player::maximizer ? maximizer : minimizer; }
  const T& operator[](Player player) const { return player == Player::maximizer ? maximizer : minimizer; }
};

// An information set. Its moves end the sequences from `first` to before `end`.
struct Set {
  Sequence parent;
  Sequence first;
  Sequence end;
  std::uint32_t sight;  // a position in SequenceForm::sights
};

// A node of the tree after which nobody chooses.
struct Leaf {
  Sequence opponents;
  std::uint32_t ending;
};

struct Sequences {
  std::vector<Set> sets;  // each after the set of its parent
  std::vector<Leaf> all_leaves;
  std::vector<std::uint32_t> leaf_starts;

  std::size_t size() const { return sets.empty() ? 1 : sets.back().end; }
  std::span<const Leaf> leaves(Sequence own) const {
    return {all_leaves.data() + leaf_starts[own], all_leaves.data() + leaf_starts[own + 1]};
  }
};

// What many leaves share: their state, and what chance and the measures came to on the way there.
struct Ending {
  StateId state;
  Rational chance;
  Measures measures;
};

struct SequenceForm {
  ByPlayer<Sequences> players;
  std::vector<Sight> sights;
  std::vector<Ending> endings;
  std::vector<Rational> payoffs;  // of the endings, times their chance
};

// Walks the tree of all plays from the graph's root. Throws InputError, naming the states, for a cycle, a
// choice without a view, or an information set whose states offer different moves; and LimitError, before
// the walk, if the tree has more nodes than the limit on states.
SequenceForm sequence_form(const Graph& graph, const StateSpace& space, Views& views, const Query& query,
                           std::optional<std::size_t> objective = std::nullopt);

}  // namespace oddsmith::hidden
