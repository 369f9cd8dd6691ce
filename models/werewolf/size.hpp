// How large a game may be. Each of these throws LimitError without doing any of the work.
#pragma once

#include "models/werewolf/rules.hpp"
#include "solver/dp/query.hpp"

namespace oddsmith::werewolf {

void require_solvable_size(const Rules& rules, const Query& query);

void require_playable_size(const Rules& rules);

}  // namespace oddsmith::werewolf
