#include "api/forms/quantities.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/text/suggest.hpp"
#include "api/text/typeset.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {

std::string Quantity::label() const { return (is_outcome ? "" : "expected ") + spaced(name); }

const Value* Quantity::in(const Answer& answer) const {
  const std::vector<std::string>& names = is_outcome ? answer.schema.outcomes : answer.schema.measures;
  const auto at = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (is_outcome) return at < names.size() ? &answer.outcomes[at] : nullptr;
  if (at < names.size()) return answer.means[at] ? &*answer.means[at] : nullptr;
  return name == "payoff" && answer.payoff ? &*answer.payoff : nullptr;
}

const Value* Quantity::in_row(const Answer& answer) const {
  static const Value zero;
  const Value* value = in(answer);
  return value == nullptr && is_outcome ? &zero : value;
}

std::vector<Quantity> quantities_of(const Schema& schema) {
  std::vector<Quantity> quantities;
  for (const std::string& name : schema.outcomes) quantities.push_back({name, true});
  if (schema.has_payoff) quantities.push_back({"payoff", false});
  for (const std::string& name : schema.measures) quantities.push_back({name, false});
  return quantities;
}

void lead_with_payoff(std::vector<Quantity>& quantities) {
  std::ranges::stable_partition(quantities, [](const Quantity& quantity) {
    return quantity == Quantity{"payoff", false};
  });
}

std::vector<Quantity> quantities_of(const Answer& answer) {
  std::vector<Quantity> quantities = quantities_of(answer.schema);
  if (answer.depends_on_strategies) lead_with_payoff(quantities);
  return quantities;
}

Quantity pick(const std::vector<Quantity>& quantities, const std::string& name) {
  std::string key = name;
  std::ranges::replace(key, '-', '_');
  for (const std::string& spelling : {name, key}) {
    const auto found = std::ranges::find(quantities, spelling, &Quantity::name);
    if (std::ranges::count(quantities, spelling, &Quantity::name) > 1)
      throw InputError(message("{get}: '{}' is both an outcome and a measure; rename one", name));
    if (found != quantities.end()) return *found;
  }
  std::vector<std::string> names;
  names.reserve(quantities.size());
  for (const Quantity& quantity : quantities) names.push_back(quantity.name);
  throw InputError(message("{get} must be one of {}, not '{}'{}",
                           shortened(fmt::to_string(fmt::join(names, ", ")), 400), name,
                           did_you_mean(name, names)));
}

}  // namespace oddsmith::api
