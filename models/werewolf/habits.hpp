#pragma once

#include <string>
#include <vector>

#include "models/werewolf/rules.hpp"

namespace oddsmith::werewolf {

// How the roles are taken to be played, a sentence at a time, for those who read the odds.
std::vector<std::string> habits_of(const Roles& roles);

}  // namespace oddsmith::werewolf
