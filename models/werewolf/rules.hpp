// Werewolf. Each night the wolves kill a villager. Each day everyone alive lynches one of the living.
// The end is tested before play and after every death: the village wins once no wolf lives, and the wolves
// once no villager does or, under the parity rule, once they are as many as the villagers.
#pragma once

#include <optional>

#include "solver/game/node.hpp"

namespace oddsmith::werewolf {

enum class Win { elimination, parity };
enum class Phase { night, day };

// uniform: all the living are equally likely to be lynched. constant: a wolf is, with a fixed probability.
enum class Vote { uniform, constant };

enum Outcome { wolves_win, village_wins };

struct Rules {
  int players = 0;
  int wolves = 0;
  Win win = Win::elimination;
  Phase start = Phase::night;
  Vote vote = Vote::uniform;
  Rational catch_chance = ratio(1, 2);  // of the constant vote
};

// The rules, if they make a game. Throws NoGameError if not.
Rules checked(Rules rules);

// The measures are the days played and the survivors.
Schema schema_of(const Rules& rules);

// The wolves that the box recommends, up to 18 players.
std::optional<int> usual_wolves(int players);

}  // namespace oddsmith::werewolf
