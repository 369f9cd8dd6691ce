#include "solver/dp/optimum/fixed_mixes.hpp"

#include <numeric>

#include "solver/game/explore.hpp"

namespace oddsmith {

FixedMixes::FixedMixes(const Graph& game, const StateSpace& space, const Policy& policy, Player fixed,
                       const Query& query)
    : game_(game), space_(space), policy_(policy), fixes_rows_(fixed == Player::maximizer) {
  std::vector<StateId> all(game.size());
  std::iota(all.begin(), all.end(), 0);
  graph_ = explore_derived(*this, std::move(all), query.limits, query.monitor());
  graph_.set_roots(game.roots());
}

void FixedMixes::describe(StateId id, Graph& graph) {
  if (id >= game_.size()) return draw_move(id, graph);
  if (game_.kind(id) == Kind::terminal) return graph.set(id, game_.terminal(id));
  if (game_.kind(id) != Kind::simultaneous) {
    for (const Edge edge : game_.edges(id))
      graph.add_edge(edge.target, game_.weight(edge), game_.measures(edge));
    return graph.set(id, game_.kind(id));
  }
  const Simultaneous& moves = game_.simultaneous(id);
  for (std::uint32_t reply = 0; reply < (fixes_rows_ ? moves.columns : moves.rows); ++reply) {
    graph.add_edge(static_cast<StateId>(size()), 1, moves.measures);
    replies_.emplace_back(id, static_cast<int>(reply));
  }
  graph.set(id, fixes_rows_ ? Kind::min_choice : Kind::max_choice);
}

void FixedMixes::draw_move(StateId id, Graph& graph) const {
  const auto [state, reply] = replies_[id - game_.size()];
  const Mix& mix = fixes_rows_ ? policy_.play(state).row : policy_.play(state).column;
  std::vector<StateId> successors(mix.back().move + 1);
  fixes_rows_ ? space_.column(state, reply, successors) : space_.row(state, reply, successors);
  for (const auto& [move, weight] : mix) graph.add_edge(successors[move], weight, {});
  graph.set(id, Kind::chance);
}

}  // namespace oddsmith
