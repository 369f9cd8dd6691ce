#include "solver/dp/opening.hpp"

#include <algorithm>

#include "solver/dp/forward.hpp"
#include "solver/dp/layered.hpp"

namespace oddsmith {

Answer solve_opened(Graph graph, std::vector<std::vector<Move<StateId>>> entries, Waves& waves,
                    const Schema& schema, const Query& query) {
  if (graph.has_decisions() || !graph.cycles().empty()) {
    throw std::invalid_argument("an opening needs a game of pure chance without cycles");
  }
  // Each wave becomes a state just above its entries and the next wave. It is then produced as late as
  // possible, and what it emits is soon consumed.
  std::vector<std::uint32_t> heights;
  for (StateId state = 0; state < graph.size(); ++state) heights.push_back(graph.height(state));
  std::uint32_t height = 0;
  for (; !entries.empty(); entries.pop_back()) {
    for (auto& [state, counted] : entries.back()) {
      height = std::max(height, heights[state]);
      graph.add_edge(state, 1, std::move(counted));
    }
    graph.set_wave(static_cast<StateId>(heights.size()), waves.total());
    heights.push_back(++height);
  }
  const auto first_wave = static_cast<StateId>(heights.size() - 1);
  graph.arrange({first_wave}, std::move(heights), {});
  return forward(Chain(graph), first_wave, schema, Layered(graph, query.arithmetic == Arithmetic::bounds),
                 query, &waves);
}

}  // namespace oddsmith
