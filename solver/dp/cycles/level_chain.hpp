// A chain as it looks within one level of a measure that goes only one way on cycles.
//
// A play's level is the least that `sign` times its total can still come to. No step lowers it (Johnson,
// 1977), and at an ending it is that total. The steps that keep the level are the links here, with their
// cycles reduced exactly, or kept whole.
#pragma once

#include <memory>
#include <vector>

#include "solver/dp/cycles/proposer.hpp"
#include "solver/dp/cycles/survey.hpp"
#include "solver/dp/query.hpp"

namespace oddsmith {

struct LevelChain {
  enum class Fate : std::uint8_t {
    flows_on,
    circles,   // on the kept cycle `target`; its links are those that leave the cycle
    climbs,    // to the node `target`, `rise` levels up
    ends,      // with `outcome`
    for_ever,  // likewise, on a closed cycle that counts the measure
    dropped,   // it can no longer meet the condition
  };

  struct Node {
    Fate fate = Fate::flows_on;
    int outcome = 0;
    std::uint32_t target = 0;
    std::int64_t rise = 0;
    std::size_t first_link = 0;
    std::size_t end_link = 0;
    Weight total{};
  };

  struct Link {
    std::uint32_t target;  // a later node
    Weight weight;
  };

  // Its places are consecutive nodes.
  struct KeptCycle {
    std::uint32_t first_node;
    Component component;
    std::unique_ptr<Proposer> proposer;
  };

  std::unique_ptr<const Graph> graph;  // that of the kept cycles
  std::vector<KeptCycle> cycles;
  std::vector<Node> nodes;
  std::vector<Link> links;
  std::uint32_t start = 0;
  std::int64_t start_level = 0;
  int sign = 1;
};

// With `may_keep_cycles`, it keeps those that are slow to reduce, and that floating point can solve.
LevelChain level_chain(const CyclicChain& chain, std::size_t measure, const GivenOutcome& condition,
                       bool may_keep_cycles, const Query& query);

}  // namespace oddsmith
