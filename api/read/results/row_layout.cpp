#include "api/read/results/row_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "api/text/typeset.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

std::optional<std::size_t>* field_named(const std::string& key, const Schema& schema, RowLayout& layout) {
  if (key == "outcome" || key == "outcomes") return &layout.outcome;
  if (key == "count" || key == "counts" || key == "frequency") return &layout.count;
  if (key == "rate" || key == "rates" || key == "probability") return &layout.rate;
  if (key == "trials") return &layout.trials;
  return key == "payoff" && schema.has_payoff ? &layout.payoff : nullptr;
}

std::optional<Column> mean_named(std::string_view key, const Schema& schema) {
  for (const std::string_view word : {"mean", "average", "avg"}) {
    if (!key.starts_with(word) && !key.ends_with(word)) continue;
    const std::string_view of =
        key.starts_with(word) ? key.substr(word.size()) : key.substr(0, key.size() - word.size());
    if (of == "payoff" && schema.has_payoff) return payoff_column;
    if (const auto measure = find_name(of, schema.measures)) return measure;
  }
  return std::nullopt;
}

[[noreturn]] void fail_as_named_twice(std::string_view name) {
  throw InputError(fmt::format("{} is given twice; keep one, or rename the other", cited(name)));
}

bool place(const std::string& name, std::size_t cell, const Schema& schema, RowLayout& layout) {
  const auto add = [&](std::vector<RowLayout::Place>& places, std::optional<std::size_t> of) {
    if (!of) return false;
    if (std::ranges::count(places, *of, &RowLayout::Place::of) > 0) fail_as_named_twice(name);
    places.push_back({cell, *of});
    return true;
  };
  const std::string key = key_of(name);
  // A game of the user's own may have a measure named `count`, but `outcome` always holds the outcome.
  const bool is_reserved = name == "outcome" && !layout.outcome;
  if (!is_reserved && (add(layout.measures, find_name(name, schema.measures)) ||
                       add(layout.amounts, find_name(name, schema.outcomes)))) {
    return true;
  }
  if (std::optional<std::size_t>* const field = field_named(key, schema, layout)) {
    if (*field) fail_as_named_twice(name);
    *field = cell;
    return true;
  }
  return add(layout.means, mean_named(key, schema));
}

// The key without its "wins", "win" or "won".
std::string winner_in(std::string_view name) {
  std::string key = key_of(name);
  for (const std::string_view verb : {"wins", "win", "won"}) {
    if (key.size() > verb.size() && key.ends_with(verb)) return key.substr(0, key.size() - verb.size());
  }
  return key;
}

}  // namespace

std::string key_of(std::string_view name) {
  const std::size_t last = name.find_last_not_of(".,:;!? ");
  return name_key(last == std::string_view::npos ? name : name.substr(0, last + 1));
}

Renaming::Renaming(const std::vector<std::string>& pairs) {
  for (const std::string_view pair : pairs) {
    const std::size_t equals = pair.rfind('=');
    if (equals == std::string_view::npos || equals == 0) {
      throw InputError(message("{map} takes THEIRS=OURS, such as winner=outcome, not {}", cited(pair)));
    }
    if (pair.find(',', pair.find('=')) < equals)
      throw InputError(message("{map} takes its pairs separated by spaces, not as in {}", cited(pair)));
    const std::string_view ours = trimmed(pair.substr(equals + 1));
    if (ours_.try_emplace(key_of(pair.substr(0, equals)), ours).first->second != ours) {
      throw InputError(message("{map} renames {} twice", cited(pair.substr(0, equals))));
    }
  }
}

std::string_view Renaming::ours(std::string_view theirs) const {
  const auto found = ours_.empty() ? ours_.end() : ours_.find(key_of(theirs));
  return found == ours_.end() ? theirs : found->second;
}

std::optional<std::size_t> find_name(std::string_view name, const std::vector<std::string>& names) {
  auto found = std::ranges::find(names, name);
  // CSV keeps a name from being taken for a formula by putting an apostrophe before it, and spells out its
  // control codes.
  const std::string_view unguarded = name.substr(name.starts_with('\'') ? 1 : 0);
  if (found == names.end() && unguarded != name) found = std::ranges::find(names, unguarded);
  if (found == names.end() && name.find('\\') != std::string_view::npos) {
    found = std::ranges::find_if(names, [&](const std::string& ours) {
      const std::string spelt = printable(ours);
      return trimmed(spelt) == name || trimmed(spelt) == trimmed(unguarded);
    });
  }
  if (found == names.end() && !name.empty()) found = std::ranges::find(names, name_key(name), name_key);
  if (found == names.end() && !name.empty() &&
      std::string_view(".,:;!?").find(name.back()) != std::string_view::npos)
    found = std::ranges::find(names, key_of(name), key_of);
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

std::optional<std::size_t> find_outcome(std::string_view value, const Schema& schema) {
  const std::vector<std::string>& outcomes = schema.outcomes;
  if (const std::optional<std::size_t> outcome = find_name(value, outcomes)) return outcome;
  const std::string winner = winner_in(value);
  if (winner.empty() || std::ranges::count(outcomes, winner, winner_in) != 1) return std::nullopt;
  return std::ranges::find(outcomes, winner, winner_in) - outcomes.begin();
}

bool is_total(std::string_view name) {
  // Every row is asked, so most must be turned away at once.
  if (name.empty() || name.size() > 12 ||
      std::string_view("TtGgSsMmAa").find(name.front()) == std::string_view::npos)
    return false;
  const std::string key = key_of(name);
  return key == "total" || key == "totals" || key == "grandtotal" || key == "totalresult" || key == "all" ||
         key == "sum" || key == "mean" || key == "average";
}

bool names_an_amount(std::string_view name) {
  const std::string key = key_of(name);
  const std::string lower = ascii_lower(name);
  return key == "freq" || key == "proportion" || key == "sumofcount" || lower.starts_with("count of ") ||
         lower.starts_with("counta of ");
}

RowLayout layout_of(const std::vector<std::string>& names, const Schema& schema) {
  RowLayout layout;
  for (std::size_t cell = 0; cell < names.size(); ++cell)
    layout.placed.push_back(place(names[cell], cell, schema, layout));
  std::ranges::sort(layout.measures, {}, &RowLayout::Place::of);
  // Beside the outcome itself, a column an outcome says the same again.
  if (layout.outcome) {
    for (const RowLayout::Place& amount : std::exchange(layout.amounts, {}))
      layout.placed[amount.cell] = false;
    for (const RowLayout::Place& mean : std::exchange(layout.means, {})) layout.placed[mean.cell] = false;
  }
  return layout;
}

std::optional<Column> column_named(std::string_view name, const Schema& schema) {
  return schema.has_payoff && name_key(name) == "payoff" ? payoff_column : find_name(name, schema.measures);
}

std::vector<std::string> names_known(const Schema& schema) {
  std::vector<std::string> names = {"outcome", "count", "rate", "trials"};
  if (schema.has_payoff) names.emplace_back("payoff");
  names.insert(names.end(), schema.measures.begin(), schema.measures.end());
  names.insert(names.end(), schema.outcomes.begin(), schema.outcomes.end());
  return names;
}

}  // namespace oddsmith::api
