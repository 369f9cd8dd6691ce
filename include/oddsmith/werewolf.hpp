// Werewolf: the rules, solve() and simulator(), in the namespace oddsmith::werewolf.
#pragma once

#include "models/werewolf/werewolf.hpp"
#include "solver/error.hpp"
