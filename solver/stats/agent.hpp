#pragma once

#include <vector>

#include "solver/hidden/behaviour.hpp"
#include "solver/stats/random.hpp"

namespace oddsmith {

// Plays one side of a game with hidden information for a simulator. It is told only what its player sees.
class Agent {
 public:
  using Memory = hidden::Behaviour::Memory;  // one for each play, which starts as Memory()

  explicit Agent(hidden::Behaviour behaviour);

  // Throws std::logic_error if the game cannot have shown this view after those moves.
  hidden::MoveId move(Memory& memory, hidden::ViewId view, Random& random) const;

 private:
  hidden::Behaviour behaviour_;
  std::vector<Lottery> lotteries_;
};

}  // namespace oddsmith
