#include "solver/dp/given.hpp"

#include "solver/dp/arithmetic.hpp"
#include "solver/error.hpp"

namespace oddsmith {

std::optional<int> given_outcome(const Schema& schema, const Query& query) {
  if (query.given.empty()) return std::nullopt;
  return static_cast<int>(outcome_named(query.given, schema));
}

void make_conditional(Answer& answer, int given) {
  answer.given = answer.schema.outcomes[given];
  const Value& probability = answer.outcomes[given];
  if (probability.upper() == 0) {
    throw InputError(message("the outcome '{}' never comes about, so it cannot be {given}", answer.given));
  }
  // Any probability can then be divided by it.
  if ((probability.upper() - probability.lower()) * 1'000'000'000'000 > probability.lower()) throw Outgrown();
  for (std::optional<Value>& mean : answer.means) {
    if (!mean) continue;
    mean = *mean / probability;
    if (!mean->is_narrow()) throw Outgrown();
  }
  for (Distribution& distribution : answer.distributions) divide(distribution, probability);
}

void divide(Distribution& distribution, const Value& probability) {
  for (auto& [amount, mass] : distribution.values) mass = mass / probability;
  if (distribution.more) distribution.more = *distribution.more / probability;
}

}  // namespace oddsmith
