// The one way into the library for every front end.
#pragma once

#include "api/ask/request.hpp"
#include "api/ask/result.hpp"
#include "solver/dp/query.hpp"

namespace oddsmith::api {

// Throws InputError or LimitError to refuse, and Stopped if the query's stop token asks for that. Settings
// such as "arithmetic" take the place of the query's own.
Result ask(const Request& request, const Query& query = {});

// The same for a game that is not in the catalogue. It outlives the result.
Result ask(const GameEntry& game, const Request& request, const Query& query = {});

}  // namespace oddsmith::api
