#include "solver/dp/answer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "solver/error.hpp"

namespace oddsmith {
namespace {

std::size_t position_of(std::string_view name, const std::vector<std::string>& names, const char* kind) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    if (names.empty()) throw InputError(fmt::format("no {} is named '{}'; the game has none", kind, name));
    throw InputError(fmt::format("no {} is named '{}'; there are: {}", kind, name, fmt::join(names, ", ")));
  }
  return found - names.begin();
}

}  // namespace

std::size_t measure_named(std::string_view name, const Schema& schema) {
  return position_of(name, schema.measures, "measure");
}

std::size_t outcome_named(std::string_view name, const Schema& schema) {
  return position_of(name, schema.outcomes, "outcome");
}

std::optional<std::size_t> objective_of(const Schema& schema, const Query& query) {
  const std::string& name = query.objective.empty() ? schema.objective : query.objective;
  return name.empty() ? std::nullopt : std::optional(measure_named(name, schema));
}

const Value& Answer::outcome(std::string_view name) const { return outcomes[outcome_named(name, schema)]; }

const Value& Answer::expectation(std::string_view name) const {
  if (payoff && name == "payoff") return *payoff;
  const std::optional<Value>& mean = means[measure_named(name, schema)];
  if (!mean) throw InputError(fmt::format("the measure '{}' has no finite mean", name));
  return *mean;
}

const Distribution& Answer::distribution(std::string_view name) const {
  const std::size_t measure = measure_named(name, schema);
  if (distributions.empty()) throw InputError("the query did not ask for distributions");
  return distributions[measure];
}

bool Answer::is_exact() const {
  const auto exact = [](const std::optional<Value>& value) { return !value || value->is_exact(); };
  return std::ranges::all_of(outcomes, &Value::is_exact) && std::ranges::all_of(means, exact) &&
         exact(payoff);
}

void add_remainder(Answer& answer, std::string name, std::int64_t total, std::size_t spent) {
  answer.schema.measures.push_back(std::move(name));
  answer.means.emplace_back(Value(total) + answer.means[spent].value() * -1);
  if (!answer.distributions.empty()) {
    Distribution left;
    for (const auto& [amount, probability] : answer.distributions[spent].values) {
      left.values.emplace(total - amount, probability);
    }
    answer.distributions.push_back(std::move(left));
  }
  for (JointDistribution::Result& result : answer.joint.results)
    result.measures.push_back(total - result.measures[spent]);
  if (answer.joint.marginals.empty()) return;
  JointDistribution left = answer.joint.marginals[spent];
  for (JointDistribution::Result& result : left.results) {
    result.measures.resize(answer.means.size());
    result.measures.back() = total - result.measures[spent];
  }
  answer.joint.marginals.push_back(std::move(left));
}

void convert_to_bounds(Answer& answer) {
  const auto convert = [](std::optional<Value>& value) {
    if (value) value = value->as_bounds();
  };
  for (Value& outcome : answer.outcomes) outcome = outcome.as_bounds();
  std::ranges::for_each(answer.means, convert);
  convert(answer.payoff);
  for (RatedMove& move : answer.moves) move.worth.value = move.worth.value.as_bounds();
  for (Distribution& distribution : answer.distributions) {
    for (auto& [amount, probability] : distribution.values) probability = probability.as_bounds();
    convert(distribution.more);
  }
}

}  // namespace oddsmith
