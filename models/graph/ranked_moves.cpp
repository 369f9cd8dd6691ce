#include "models/graph/ranked_moves.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace oddsmith::graph {

std::vector<RatedMove> ranked_moves(Evaluation& evaluation, const Graph& graph,
                                    const std::vector<std::string>& names) {
  const StateId start = graph.roots().front();
  std::vector<Worth> worths = evaluation.move_values(start);
  std::vector<std::uint32_t> order(worths.size());
  std::iota(order.begin(), order.end(), 0);
  const int sign = graph.kind(start) == Kind::max_choice ? -1 : 1;
  std::ranges::stable_sort(order, {}, [&](std::uint32_t move) {
    return std::tuple(move != evaluation.policy().moves[start], sign * worths[move].infinite,
                      sign * worths[move].value.middle());
  });
  std::vector<RatedMove> moves;
  for (const std::uint32_t move : order) moves.push_back({names[move], std::move(worths[move])});
  return moves;
}

}  // namespace oddsmith::graph
