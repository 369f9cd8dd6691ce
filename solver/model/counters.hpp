// A simulator's counters: numbers that it only adds to, and which are therefore kept out of its states.
//
// Each state has some counters, known only by their positions. An edge says how those of its target follow
// from those of its source, by a linear form for each. So a counter may be started, copied, added to another
// and dropped. A result that is a linear form of the last counters is then the sum of what the edges on the
// way add to it, provided that all ways from a state agree on what its counters are worth. That sum is a
// measure.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "solver/game/graph.hpp"
#include "solver/game/limits.hpp"
#include "solver/progress.hpp"

namespace oddsmith {

// Writes the forms of an edge in the place of its measures. An edge with no measures leaves the counters
// alone.
class CounterForms {
 public:
  void clear() { words_.assign(1, 1); }
  void begin_counter(std::int64_t constant);
  void add_term(std::int64_t position, std::int64_t factor);

  const Measures& words() const { return words_; }
  bool changes_nothing() const;  // as each counter is the source's at the same position

 private:
  Measures words_{1};  // one more than the counters; then each one's constant, number of terms, and terms
  std::size_t terms_at_ = 0;
};

// What one outcome of such a graph is to become.
struct Ending {
  Terminal terminal;
  // For each measure, the factors of the last counters. With none, the measures do not matter here.
  std::vector<Measures> factors{};
};

// An ordinary graph of the same play, and for each of its states the one that it was.
struct Projection {
  Graph graph;
  std::vector<StateId> sources;
  std::vector<Measures> first_worths;  // for each measure, of the counters at the start, which count as 0
};

// `counted` need not be arranged, and has an entry of `endings` for each outcome. There is no projection if
// the ways from some state disagree on what its counters are worth, as when a streak may or may not be reset.
std::optional<Projection> project(const Graph& counted, StateId start, std::span<const Ending> endings,
                                  const Limits& limits, Monitor monitor, bool skips_certain_steps = true);

}  // namespace oddsmith
