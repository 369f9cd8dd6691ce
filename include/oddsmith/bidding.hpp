// Bidding games and Oshi-Zumo: the rules, solve() and simulator(), in the namespace oddsmith::bidding.
#pragma once

#include "models/bidding/bidding.hpp"
#include "solver/error.hpp"
