// Means and distributions that are conditional on an outcome.
#pragma once

#include <optional>

#include "solver/dp/answer.hpp"
#include "solver/dp/query.hpp"

namespace oddsmith {

// The outcome that the query gives, if any. Throws InputError for one that the schema lacks.
std::optional<int> given_outcome(const Schema& schema, const Query& query);

// Divides means and distributions that count only play with this outcome by its probability. Throws
// InputError if that is 0, and gives up if bounds become too wide.
void make_conditional(Answer& answer, int given);

void divide(Distribution& distribution, const Value& probability);

}  // namespace oddsmith
