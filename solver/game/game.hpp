#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>

#include "solver/game/node.hpp"
#include "solver/game/numbering.hpp"

namespace oddsmith {

// A game is a value that says what happens in each of its states.
template <class G>
concept Game = Hashable<typename G::State> && requires(const G& game, const typename G::State& state) {
  { game.schema() } -> std::convertible_to<Schema>;
  { game.start() } -> std::convertible_to<typename G::State>;
  { game.node(state) } -> std::convertible_to<Node<typename G::State>>;
};

// Required of a game with Simultaneous nodes. It may be called from several threads at once.
template <class G>
concept HasSimultaneousMoves = requires(const G& game, const typename G::State& state, int row, int column) {
  { game.after(state, row, column) } -> std::convertible_to<typename G::State>;
};

// Optional: a distinct number below index_size() for each state, which then need not be hashed.
template <class G>
concept HasDenseIndex = requires(const G& game, const typename G::State& state) {
  { game.index(state) } -> std::convertible_to<std::size_t>;
  { game.index_size() } -> std::convertible_to<std::size_t>;
};

// Optional, for a game that treats both players alike and counts nothing: the same state with their places
// exchanged, or nothing if play cannot come to that.
template <class G>
concept HasMirror = requires(const G& game, const typename G::State& state) {
  { game.with_players_exchanged(state) } -> std::convertible_to<std::optional<typename G::State>>;
};

// Optional: what an error message calls a state.
template <class G>
concept HasStateNames = requires(const G& game, const typename G::State& state) {
  { game.name(state) } -> std::convertible_to<std::string>;
};

template <class G>
using ViewOf = std::remove_cvref_t<decltype(std::declval<const G&>().view(
    std::declval<const typename G::State&>(), Player::maximizer))>;

// Optional: what the player who is to move sees, as a value that compares. The game then has hidden
// information.
template <class G>
concept HasViews = std::copyable<ViewOf<G>> && std::equality_comparable<ViewOf<G>>;

struct WithView {
  int view;
};
template <class G>
struct BesideView : G, WithView {};

// Whether a game has any member of that name: in a class with two bases that have one, the name is ambiguous.
// A final class can only be asked for one member, or for a call.
template <class G>
concept NamesView = (!std::is_final_v<G> && !requires { &BesideView<G>::view; }) || requires {
  &G::view;
}
|| requires(G game, typename G::State state) { game.view(state); }
|| requires(G game, typename G::State state) { game.view(state, Player::maximizer); };

}  // namespace oddsmith
