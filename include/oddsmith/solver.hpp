// Solving your own game: solve(game), Solution, the four kinds of Node, Query, Answer, Value and the errors.
#pragma once

#include "solver/dp/solution.hpp"
#include "solver/error.hpp"
#include "solver/hidden/solution.hpp"
#include "solver/number/format.hpp"
#include "solver/number/parse.hpp"
#include "solver/parallel.hpp"
