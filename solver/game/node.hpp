// What happens in one state of a game. The first player wants a high payoff, the second a low one.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "solver/game/numbering.hpp"
#include "solver/number/rational.hpp"
#include "solver/number/weight.hpp"

namespace oddsmith {

// The names of what a game counts. Nodes refer to them by position.
struct Schema {
  std::vector<std::string> outcomes;
  std::vector<std::string> measures;
  bool has_payoff = false;        // whether an answer reports the expected payoff
  bool rules_break_ties = false;  // whether, of equally good moves, the rules promise the first
  std::string objective{};        // a measure whose total is added to the payoff, if any

  bool operator==(const Schema&) const = default;
};

// The outcome of play that goes on for ever, which pays 0. A game with cycles gets it if it lacks it.
inline constexpr const char* never_ends = "never_ends";

// What a step adds to each measure (a day passes, an army is lost). Those left off the end are 0.
// Counting on steps, not in states, keeps a state's future independent of how play began.
using Measures = boost::container::small_vector<std::int64_t, 4>;

inline std::int64_t measure_of(const Measures& measures, std::size_t m) {
  return m < measures.size() ? measures[m] : 0;
}

inline void add_to(Measures& sum, const Measures& step) {
  if (sum.size() < step.size()) sum.resize(step.size());
  for (std::size_t m = 0; m < step.size(); ++m) sum[m] += step[m];
}

inline std::uint64_t hash_of_measures(const Measures& measures, std::uint64_t hash = 1) {
  for (const std::int64_t amount : measures) hash = mix_hash(hash, amount);
  return hash;
}

struct Terminal {
  int outcome = 0;
  Rational payoff{};
  Measures measures{};
};

template <class State>
struct Branch {
  Weight weight;  // a branch of weight 0 is never taken
  State next;
  Measures measures{};
};

template <class State>
struct Chance {
  std::vector<Branch<State>> branches;
};

enum class Player : std::uint8_t { maximizer, minimizer };

template <class State>
struct Move {
  State next;
  Measures measures{};
};

template <class State>
struct Choice {
  Player player = Player::maximizer;
  std::vector<Move<State>> moves;
};

// The maximizer picks a row and the minimizer a column, at once. The game's after(state, row, column) says
// where that leads: there can be far too many pairs to list.
struct Simultaneous {
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  Measures measures{};
};

template <class State>
using Node = std::variant<Terminal, Chance<State>, Choice<State>, Simultaneous>;

}  // namespace oddsmith
