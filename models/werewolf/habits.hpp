#pragma once

#include <string>

#include "models/werewolf/rules.hpp"

namespace oddsmith::werewolf {

// A paragraph on how the roles are taken to be played, for those who read the odds.
std::string habits_of(const Roles& roles);

}  // namespace oddsmith::werewolf
