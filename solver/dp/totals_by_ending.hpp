#pragma once

#include <vector>

#include "solver/dp/answer.hpp"
#include "solver/game/graph.hpp"

namespace oddsmith {

// The answer of a game of pure chance whose outcomes and measures have only numbers. Endless play is the
// outcome after the last.
Answer answer_of_chain(const Graph& chain, std::size_t outcomes, const Query& query);

// The probability of each outcome together with the totals of all the measures.
struct TotalsByEnding {
  struct Entry {
    int outcome;
    Measures totals;
    Value probability;
  };

  std::vector<Entry> entries;
  // Where cycles count, play is cut once less than Query::tail remains. If a measure goes both ways, that
  // play may yet come to an entry, whose probability is then only a lower bound.
  bool is_cut = false;
  bool are_lower_bounds = false;
};

TotalsByEnding totals_by_ending(const Graph& chain, const Query& query);

}  // namespace oddsmith
