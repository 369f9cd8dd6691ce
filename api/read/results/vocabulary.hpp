// What the names in a user's results stand for.
#pragma once

#include <functional>

#include "api/read/numbers.hpp"
#include "solver/message.hpp"
#include "solver/stats/sample.hpp"

namespace oddsmith::api {

// What is compared of a name: not its case, spaces, hyphens, underscores, or the punctuation at its end.
std::string key_of(std::string_view name);

// Where `name` is among `names`: as spelt, as our CSV spells it or, failing that, by its key.
std::optional<std::size_t> find_name(std::string_view name, const std::vector<std::string>& names);

// The two sides of NAME=VALUE. `usage` opens the error.
std::pair<std::string, std::string> split_at_equals(std::string_view pair, const Message& usage);

// The effect of --map THEIRS=OURS. A column that is renamed to nothing is left out.
class Renaming {
 public:
  explicit Renaming(const std::vector<std::string>& pairs = {});

  std::string_view ours(std::string_view theirs) const;
  bool mentions(std::string_view theirs) const { return ours_.contains(key_of(theirs)); }

 private:
  std::map<std::string, std::string> ours_;  // by key_of
};

// What a column holds.
enum class Role : std::uint8_t {
  unknown,
  left_out,
  outcome,
  loser,
  count,  // of the trials that a row stands for
  rate,
  trials,
  size,  // "n" or "games": the count or the trials
  rule,
  amount,   // the count or the rate of one outcome
  side,     // "village": an amount, or a number of players
  measure,  // or the payoff
  mean,
  total,  // of a measure, over the trials of a row
};

struct Meaning {
  Role role = Role::unknown;
  std::string name{};  // of the rule, the outcome or the measure

  bool operator==(const Meaning&) const = default;
  std::string spelt() const;  // the name that says just this
};

struct Vocabulary {
  Schema schema;
  std::vector<std::string> rules{};
  std::map<std::string, std::string> sides{};  // an outcome, and its winner's everyday names
  Renaming renaming{};
  std::function<bool(std::string_view)> is_another_game = [](std::string_view) { return false; };

  // Each of these takes a name as the user wrote it.
  Meaning meaning(std::string_view name) const;
  Role role(std::string_view name) const { return meaning(name).role; }
  bool knows(std::string_view name) const { return role(name) != Role::unknown; }
  // As a value, `defender` and `defender won` are `defender_wins`.
  std::optional<std::size_t> outcome(std::string_view value) const;
  bool names_outcome(std::string_view value) const { return !looks_like_number(value) && outcome(value); }
  // Whether a column of this unknown name may be about the game, as `won` and `dayz` may.
  bool resembles(std::string_view name) const { return lookalike(name).has_value(); }
  // If so, the name that it may stand for, which is empty where none is likely.
  std::optional<std::string> lookalike(std::string_view name) const;

  // Of two sides that can win, the other one. A draw is its own opposite. Throws for any other game.
  std::size_t opposite(std::size_t outcome) const;
  std::optional<Column> column(std::string_view measure) const;
  std::vector<std::string> names_known() const;
};

// `seed`, `seconds` or `max_days`: whatever the game, such a column holds nothing to test.
bool is_bookkeeping(std::string_view name);

}  // namespace oddsmith::api
