#include "api/read/game/state_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "api/text/suggest.hpp"
#include "solver/number/format.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

void expect(bool condition, const char* message) {
  if (!condition) throw InputError(message);
}

bool is_string_or_number(const JsonValue& json) {
  return json.kind == JsonKind::string || json.kind == JsonKind::number;
}

Rational number_in(const JsonValue& json, const char* what) {
  std::optional<Rational> number = is_string_or_number(json) ? parse_rational(json.text) : std::nullopt;
  if (!number)
    throw InputError(
        fmt::format("{} must be a number such as 2, 0.25 or \"1/3\", not '{:.40}'", what, json.text));
  return std::move(*number);
}

graph::Place successor(const JsonValue& json, GameNames& names) {
  expect(is_string_or_number(json), "the next state must be given by its name");
  return names.states.number(json.text);
}

void require_distinct(const std::vector<std::string>& words, const char* what) {
  std::set<std::string_view> seen;
  for (const std::string& word : words) {
    if (!seen.insert(word).second) throw InputError(fmt::format("the {} '{}' is named twice", what, word));
  }
}

std::vector<std::string> keys_of(const JsonValue& object, const char* what) {
  std::vector<std::string> keys;
  keys.reserve(object.items.size());
  for (const JsonValue& member : object.items) keys.push_back(member.key);
  require_distinct(keys, what);
  return keys;
}

void require_keys(const JsonValue& object, const std::vector<std::string>& known) {
  for (const std::string& key : keys_of(object, "key")) {
    if (std::ranges::count(known, key) == 0) throw InputError(unknown_key(key, known));
  }
}

void read_draw(const JsonValue& json, GameNames& names, graph::State& state) {
  constexpr auto form = R"("chance" must be a list of pairs, such as [["1/3", "won"], ["2/3", "lost"]])";
  expect(json.kind == JsonKind::array && !json.items.empty(), form);
  std::vector<Rational> chances;
  chances.reserve(json.items.size());
  std::vector<std::pair<graph::Place, std::size_t>> ways;  // with the position of the chance
  Rational sum;
  for (const JsonValue& pair : json.items) {
    expect(pair.kind == JsonKind::array && pair.items.size() == 2, form);
    const Rational& chance = chances.emplace_back(number_in(pair.items[0], "a probability"));
    if (chance < 0) throw InputError(fmt::format("the probability {:.40} is negative", pair.items[0].text));
    ways.emplace_back(successor(pair.items[1], names), ways.size());
    sum += chance;
  }
  if (sum != 1) {
    throw InputError(fmt::format(
        "the probabilities sum to {:.80} ({}), not 1; numbers are read exactly, so write a third as \"1/3\"",
        to_string(sum), to_double(sum)));
  }
  std::ranges::sort(ways);
  std::vector<Rational> positive;
  positive.reserve(ways.size());
  for (const auto& [next, position] : ways) {
    if (chances[position] == 0) continue;
    if (!state.next.empty() && state.next.back() == next) {
      positive.back() += chances[position];
    } else {
      state.next.push_back(next);
      positive.push_back(std::move(chances[position]));
    }
  }
  state.what = graph::Draw{weights_of(positive)};
}

void read_decision(const JsonValue& json, GameNames& names, graph::State& state) {
  expect(json.kind == JsonKind::object,
         R"(a choice must give each move's next state, as in {"stop": "won", "go": "toss"})");
  expect(!json.items.empty(), "the choice is empty; give at least one move");
  for (const JsonValue& move : json.items) state.next.push_back(successor(move, names));
  state.what =
      graph::Decision{json.key == "max" ? Player::maximizer : Player::minimizer, keys_of(json, "move")};
}

std::vector<std::string> duel_moves(const JsonValue* json, const char* what) {
  expect(json != nullptr && json->kind == JsonKind::array && !json->items.empty() &&
             std::ranges::all_of(json->items, is_string_or_number),
         R"("simultaneous" needs "rows" and "columns", each a list of at least one name)");
  std::vector<std::string> moves;
  for (const JsonValue& move : json->items) moves.push_back(move.text);
  require_distinct(moves, what);
  return moves;
}

void read_duel(const JsonValue& json, GameNames& names, graph::State& state) {
  expect(json.kind == JsonKind::object,
         R"("simultaneous" must be an object with "rows", "columns" and "next")");
  require_keys(json, {"rows", "columns", "next"});
  graph::Duel duel{duel_moves(json.find("rows"), "row"), duel_moves(json.find("columns"), "column")};
  const JsonValue* next = json.find("next");
  const auto is_list_of = [](const JsonValue& list, std::size_t size) {
    return list.kind == JsonKind::array && list.items.size() == size;
  };
  if (next == nullptr || !is_list_of(*next, duel.rows.size()) ||
      !std::ranges::all_of(next->items,
                           [&](const JsonValue& row) { return is_list_of(row, duel.columns.size()); })) {
    throw InputError(
        fmt::format("\"next\" must have {} rows of {} states each", duel.rows.size(), duel.columns.size()));
  }
  for (const JsonValue& row : next->items) {
    for (const JsonValue& cell : row.items) state.next.push_back(successor(cell, names));
  }
  state.what = std::move(duel);
}

void read_measures(const JsonValue& json, GameNames& names, graph::State& state) {
  expect(json.kind == JsonKind::object, R"("measures" must be an object, such as {"tosses": 1})");
  keys_of(json, "measure");
  for (const JsonValue& measure : json.items) {
    const Rational amount = number_in(measure, "a measure");
    if (denominator(amount) != 1)
      throw InputError(
          fmt::format("the measure '{}' must be a whole number, not {:.40}", measure.key, measure.text));
    if (abs(amount) > max_measure_step) {
      throw LimitError(fmt::format("the measure '{}' is past the limit of {} a visit; choose a larger unit",
                                   measure.key, max_measure_step));
    }
    const std::size_t m = number_name(names.measures, measure.key, "measure", max_measures);
    state.measures.resize(std::max(state.measures.size(), m + 1));
    state.measures[m] = numerator(amount).convert_to<std::int64_t>();
  }
}

void read_sees(const JsonValue& json, graph::State& state) {
  if (std::holds_alternative<graph::Decision>(state.what)) {
    expect(is_string_or_number(json), R"("sees" must be a string, such as "a queen, facing a bet")");
    state.sees = {json.text};
    return;
  }
  expect(std::holds_alternative<graph::Duel>(state.what),
         R"(only a state in which a player chooses has "sees")");
  expect(json.kind == JsonKind::array && json.items.size() == 2 &&
             std::ranges::all_of(json.items, is_string_or_number),
         R"(in a simultaneous state, "sees" must be a pair of strings: the row's view and the column's)");
  state.sees = {json.items[0].text, json.items[1].text};
}

}  // namespace

std::uint32_t number_name(Numbering<std::string>& names, const std::string& name, const char* what,
                          std::size_t limit) {
  if (name.empty() || name == never_ends || name == "payoff") {
    throw InputError(fmt::format("no {} may be named '{}'; choose another name", what, name));
  }
  const std::uint32_t number = names.number(name);
  if (number >= limit)
    throw LimitError(fmt::format("this is past the limit of {} {}s; let some share a name", limit, what));
  return number;
}

std::string unknown_key(const std::string& key, const std::vector<std::string>& known) {
  const std::string hint = did_you_mean(key, known);
  return fmt::format("unknown key '{:.60}'{}", key,
                     hint.empty() ? fmt::format("; the keys are {}", fmt::join(known, ", ")) : hint);
}

graph::State read_state(const JsonValue& json, GameNames& names) {
  constexpr auto one_kind =
      R"(a state needs exactly one of "chance", "max", "min", "simultaneous" and "outcome")";
  expect(json.kind == JsonKind::object, one_kind);
  require_keys(json, {"chance", "max", "min", "simultaneous", "outcome", "payoff", "measures", "sees"});
  const JsonValue* payoff = json.find("payoff");
  const JsonValue* measures = json.find("measures");
  const JsonValue* sees = json.find("sees");
  const std::array extras{payoff, measures, sees};
  expect(std::ssize(json.items) + std::ranges::count(extras, nullptr) == 1 + std::ssize(extras), one_kind);
  expect(payoff == nullptr || json.find("outcome") != nullptr,
         R"(only a state with an "outcome" has a "payoff")");

  graph::State state;
  for (const JsonValue& member : json.items) {
    if (member.key == "chance") read_draw(member, names, state);
    if (member.key == "max" || member.key == "min") read_decision(member, names, state);
    if (member.key == "simultaneous") read_duel(member, names, state);
    if (member.key == "measures") read_measures(member, names, state);
    if (member.key != "outcome") continue;
    expect(is_string_or_number(member), R"("outcome" must be a name, such as "win")");
    state.what =
        graph::Ending{static_cast<int>(number_name(names.outcomes, member.text, "outcome", max_outcomes)),
                      payoff == nullptr ? 0 : number_in(*payoff, "the payoff")};
  }
  if (sees != nullptr) read_sees(*sees, state);
  return state;
}

}  // namespace oddsmith::api
