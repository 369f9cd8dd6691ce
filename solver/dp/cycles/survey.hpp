// What the cycles of a chain do to its measures. One that is counted on a cycle has no greatest value.
#pragma once

#include <optional>
#include <vector>

#include "solver/dp/answer.hpp"
#include "solver/game/graph.hpp"

namespace oddsmith {

// An endless joint distribution is cut where less than this much probability remains.
inline constexpr double endless_joint_tail = 1e-13;

struct Growth {
  bool rises = false;  // on a cycle that play leaves again
  bool falls = false;
  std::vector<bool> for_ever;  // by state: on a closed cycle that counts the measure

  bool is_one_way() const { return rises != falls; }
};

struct CycleSurvey {
  std::vector<bool> closed;    // by state
  std::vector<Growth> growth;  // by measure
  int endless_outcome = 0;
};

CycleSurvey survey_cycles(const Graph& chain, const Schema& schema);

struct CyclicChain {
  const Graph& graph;
  const Schema& schema;
  const CycleSurvey& survey;
  StateId start;

  bool has_ended(StateId state) const { return graph.kind(state) == Kind::terminal || survey.closed[state]; }
  int outcome(StateId end) const {
    return survey.closed[end] ? survey.endless_outcome : graph.terminal(end).outcome;
  }
};

// The play that a distribution counts, and its probability.
struct GivenOutcome {
  std::optional<int> outcome;
  Value probability;

  bool admits(int ending) const { return outcome.value_or(ending) == ending; }
};

// For each state, a number that `sign` times the rest of the measure cannot be less than. Steps inside
// cycles must all go the way of `sign`, and so can be left out.
std::vector<std::int64_t> least_to_come(const Graph& chain, std::size_t measure, int sign);

}  // namespace oddsmith
