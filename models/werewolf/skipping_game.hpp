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
  Node<State> node(const State& state) const;

 private:
  PlainGame plain_;
};

}  // namespace oddsmith::werewolf
