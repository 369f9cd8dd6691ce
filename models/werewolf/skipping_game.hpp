#pragma once

#include "models/werewolf/plain_game.hpp"

namespace oddsmith::werewolf {

// The plain game, where each day the village first decides whether to vote at all.
class SkippingGame {
 public:
  enum class Stage { undecided, voting };

  struct State {
    Village village;
    Stage stage = Stage::undecided;

    bool operator==(const State&) const = default;
  };

  // The moves of a day. Lynching comes first, so the village skips only where that is strictly better.
  enum Decision { lynch, skip };

  explicit SkippingGame(Rules rules) : plain_(std::move(rules)) {}

  Schema schema() const { return plain_.schema(); }
  State start() const { return {plain_.start()}; }
  State start_of(const Rules& rules) const { return {plain_.start_of(rules)}; }
  Node<State> node(const State& state) const;

  std::size_t index_size() const { return 2 * plain_.index_size(); }
  std::size_t index(const State& state) const {
    return 2 * plain_.index(state.village) + static_cast<std::size_t>(state.stage);
  }

 private:
  PlainGame plain_;
};

}  // namespace oddsmith::werewolf
