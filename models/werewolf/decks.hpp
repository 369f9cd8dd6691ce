#pragma once

#include <vector>

#include "models/werewolf/rules.hpp"
#include "solver/dp/answer.hpp"
#include "solver/dp/query.hpp"

namespace oddsmith::werewolf {

struct Deck {
  int wolves = 0;
  Roles roles;
  Answer answer;  // exact
};

// Every subset of the rules' roles, with every number of wolves below half the players. The rules' own number
// is ignored. The fairest come first: by the gap between the chances of the wolves and the village, then
// fewer roles, then fewer wolves.
std::vector<Deck> fairest_decks(const Rules& box, const Query& query = {});

}  // namespace oddsmith::werewolf
