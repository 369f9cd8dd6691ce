#pragma once

#include <string>

#include "api/read/json_reader.hpp"
#include "models/graph/rules.hpp"
#include "solver/game/numbering.hpp"

namespace oddsmith::api {

inline constexpr std::size_t max_outcomes = 10'000;
inline constexpr std::size_t max_measures = 100;
inline constexpr std::int64_t max_measure_step = 1'000'000'000;

// The names in a game file, each numbered when it is first met.
struct GameNames {
  Numbering<std::string> states;
  Numbering<std::string> outcomes;
  Numbering<std::string> measures;
};

// The number of an outcome's or a measure's name. Throws for a name that is reserved, or past the limit.
std::uint32_t number_name(Numbering<std::string>& names, const std::string& name, const char* what,
                          std::size_t limit);

// One member of "states". Its errors say what is wrong, but not where.
graph::State read_state(const JsonValue& json, GameNames& names);

// What to say of a key that is not one of `known`.
std::string unknown_key(const std::string& key, const std::vector<std::string>& known);

}  // namespace oddsmith::api
