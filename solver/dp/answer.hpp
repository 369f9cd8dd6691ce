#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "solver/dp/query.hpp"
#include "solver/game/node.hpp"
#include "solver/number/value.hpp"

namespace oddsmith {

struct Distribution {
  std::map<std::int64_t, Value> values;  // every value that the measure can take, with its probability
  std::optional<Value> more;             // where an endless distribution was cut, the probability left
};

// How likely each way to end is, for tests of fit. The probabilities are rounded and may underflow to 0;
// a result is impossible only if it is not listed.
struct JointDistribution {
  struct Result {
    int outcome = 0;
    Measures measures;  // one for each in the schema
    double probability = 0;
  };
  struct PayoffRange {
    Rational least;
    Rational most;
  };

  std::vector<Result> results;
  // Above 0 if an endless joint distribution was cut: a result that is not listed may then be possible after
  // all.
  double unlisted = 0;
  // For each measure, the least and the most that such a result can have; empty if nothing is known.
  std::vector<std::pair<std::int64_t, std::int64_t>> unlisted_ranges;
  // For each outcome, what it can pay under any strategies; nothing if no play reaches it.
  std::vector<std::optional<PayoffRange>> payoffs;
  // Other strategies may be optimal too, so only the mean payoff is the same for all correct players.
  bool other_optima = false;
  // Where the measures have too many combinations to list, `results` has the outcomes alone, and here is the
  // joint distribution of the outcome with each measure in turn.
  std::vector<JointDistribution> marginals{};
};

// One player's mix of moves. `state` is empty for the opening move, and `player` where only one moves.
struct Strategy {
  std::string state;
  std::string player;
  std::vector<std::pair<std::string, Rational>> moves;
  bool is_reached = true;  // whether play by the strategies can come to the state
};

// How one player moves, given all that he knows: a view, his move, a view... and what he sees now.
struct InformationSet {
  Player player = Player::maximizer;
  std::vector<std::string> history{};
  std::vector<std::pair<std::string, Rational>> moves{};
};

struct RatedMove {
  std::string name;
  Worth worth;  // the payoff if the move is made, and all play after it is optimal
};

// The number systems, in the order in which they are tried: see number_systems.hpp.
enum class NumberSystem : std::uint8_t {
  short_fractions,
  doubles,
  long_doubles,
  quads,
  layered,
  common_denominator,
  fractions
};

struct Answer {
  Schema schema;
  std::vector<Value> outcomes;              // in the schema's order
  std::vector<std::optional<Value>> means;  // of the measures; nothing where infinite
  std::optional<Value> payoff;              // the game's value to the first player
  std::vector<Distribution> distributions;  // of the measures, on request
  JointDistribution joint;                  // on request
  std::vector<Strategy> strategies;         // named by the game, where players choose
  // In their place where information is hidden: each set that its player's own strategy can reach.
  std::vector<InformationSet> information_sets{};
  std::vector<RatedMove> moves{};  // where play starts with a choice, named by the game; best first
  std::string given{};             // the outcome on which means and distributions are conditional
  NumberSystem number_system = NumberSystem::fractions;  // the number system that gave the outcomes
  bool has_replays = false;         // simultaneous moves lie on a cycle, so the payoff may be irrational
  bool has_slow_fractions = false;  // so that `automatic` gave bounds
  // Other strategies may be optimal too, and give other figures. Only the payoff is then the game's own.
  bool depends_on_strategies = false;

  // By name. Each throws InputError for a name that the answer lacks.
  const Value& outcome(std::string_view name) const;
  const Value& expectation(std::string_view name) const;  // a measure, or "payoff"
  const Distribution& distribution(std::string_view name) const;

  bool is_exact() const;
};

// The answers to a list of questions that share their work, each made when it is asked for by position.
using Answers = std::function<Answer(std::size_t)>;

// The position of a name in a schema. Each throws InputError for a name that it lacks.
std::size_t measure_named(std::string_view name, const Schema& schema);
std::size_t outcome_named(std::string_view name, const Schema& schema);

// The measure that the players play for, if the query or else the schema names one.
std::optional<std::size_t> objective_of(const Schema& schema, const Query& query);

// Appends the measure `name` = total - (the measure `spent`): the armies left, given those lost.
void add_remainder(Answer& answer, std::string name, std::int64_t total, std::size_t spent);

// Rewrites every exact number but the strategies as bounds.
void convert_to_bounds(Answer& answer);

}  // namespace oddsmith
