// Risk's exchanges and battles: the rules, solve() and simulator(), in the namespace oddsmith::risk.
#pragma once

#include "models/risk/risk.hpp"
#include "solver/error.hpp"
