#pragma once

#include <string>
#include <utility>
#include <vector>

#include "models/werewolf/script.hpp"

namespace oddsmith::werewolf {

// A role's part in the script.
struct Role {
  bool Roles::*dealt;
  std::vector<std::pair<Cue, Step>> steps;
  std::vector<std::string> habits;  // the same in words, a sentence at a time
};

// Those that are dealt, in the order in which they answer one cue.
std::vector<Role> roles_in(const Roles& roles);

}  // namespace oddsmith::werewolf
