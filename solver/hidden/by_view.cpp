#include "solver/hidden/by_view.hpp"

#include <algorithm>
#include <map>

#include "solver/error.hpp"
#include "solver/game/explore.hpp"

namespace oddsmith::hidden {
namespace {

constexpr StateId none = UINT32_MAX;

// The game in which one player's choices are left to his mixes.
class OnePlayerFixed final : public Explorable, public StateSpace {
 public:
  OnePlayerFixed(const Graph& graph, Kind fixed, std::span<const ViewId> views, std::span<const Mix> mixes)
      : graph_(graph), fixed_(fixed), views_(views), mixes_(mixes) {
    states_.number(graph.roots().front());
  }

  std::size_t size() const override { return states_.size(); }
  std::string name(StateId state) const override { return std::to_string(states_[state]); }

  void describe(StateId state, Graph& graph) override {
    const StateId source = states_[state];
    const Kind kind = graph_.kind(source);
    if (kind == Kind::terminal) return graph.set(state, graph_.terminal(source));
    const auto add = [&](Edge edge, const Weight& weight) {
      graph.add_edge(states_.number(edge.target), weight, graph_.measures(edge));
    };
    if (kind == fixed_) {
      for (const auto& [move, weight] : mixes_[views_[source]]) add(graph_.edges(source)[move], weight);
    } else {
      for (const Edge edge : graph_.edges(source)) add(edge, graph_.weight(edge));
    }
    graph.set(state, kind == fixed_ ? Kind::chance : kind);
  }

 private:
  const Graph& graph_;
  Kind fixed_;
  std::span<const ViewId> views_;
  std::span<const Mix> mixes_;
  Numbering<StateId> states_;
};

class Finder {
 public:
  Finder(Evaluation& open, std::span<const ViewId> views, const Schema& schema, const Query& query)
      : open_(open), graph_(open.played().graph()), views_(views), schema_(schema), query_(query) {}

  MixesByView run() && {
    for (const Kind player : {Kind::max_choice, Kind::min_choice}) {
      const std::map<ViewId, std::vector<StateId>> disputed = adopt_policy(player);
      if (disputed.empty()) continue;
      const std::vector<bool> reached = reached_by_policy(player);
      bool holds = false;
      for (const bool spreads : {false, true}) {
        if (holds) break;
        for (const auto& [view, states] : disputed) found_.mixes[view] = compromise(states, reached, spreads);
        holds = guarantees_the_value(player);
      }
      if (!holds) return {{}, found_.confused};
    }
    return {std::move(found_.mixes), {}};
  }

 private:
  // Takes the policy's move for each of the player's views, and returns those whose states differ in it.
  std::map<ViewId, std::vector<StateId>> adopt_policy(Kind player) {
    std::map<ViewId, std::vector<StateId>> disputed;
    std::vector<StateId> firsts;
    const std::vector<std::uint32_t>& moves = open_.policy().moves;
    for (StateId state = 0; state < graph_.size(); ++state) {
      if (graph_.kind(state) != player) continue;
      const ViewId view = views_[state];
      firsts.resize(std::max<std::size_t>(firsts.size(), view + 1), none);
      found_.mixes.resize(std::max(found_.mixes.size(), firsts.size()));
      if (firsts[view] == none) {
        firsts[view] = state;
        found_.mixes[view] = {{moves[state], 1}};
      } else if (moves[state] != moves[firsts[view]]) {
        disputed[view];
        found_.confused = {firsts[view], state};
      }
    }
    for (StateId state = 0; state < graph_.size() && !disputed.empty(); ++state) {
      if (graph_.kind(state) == player && disputed.contains(views_[state]))
        disputed[views_[state]].push_back(state);
    }
    return disputed;
  }

  // Whatever the other player does.
  std::vector<bool> reached_by_policy(Kind player) const {
    std::vector<bool> reached(graph_.size());
    for (std::vector<StateId> waiting = graph_.roots(); !waiting.empty();) {
      const StateId state = waiting.back();
      waiting.pop_back();
      if (reached[state]) continue;
      reached[state] = true;
      for (const Edge edge : graph_.kind(state) == player ? open_.played().edges(state) : graph_.edges(state))
        waiting.push_back(edge.target);
    }
    return reached;
  }

  // The move that is best in most of the states, counting first those that are reached. If it `spreads`, it
  // is an even mix of all that are best in some, which in a cycle comes to the right one at last.
  Mix compromise(const std::vector<StateId>& states, const std::vector<bool>& reached, bool spreads) {
    std::vector<std::size_t> votes(graph_.edges(states.front()).size());
    for (const StateId state : states) {
      const std::size_t weight = reached[state] ? 2 * states.size() * states.size() : 2 * states.size();
      for (const std::uint32_t move : open_.best_moves(state)) votes[move] += weight;
      ++votes[open_.policy().moves[state]];
    }
    if (!spreads) return {{static_cast<std::uint32_t>(std::ranges::max_element(votes) - votes.begin()), 1}};
    Mix mix;
    for (std::uint32_t move = 0; move < votes.size(); ++move) {
      if (votes[move] > 0) mix.push_back({move, 1});
    }
    return mix;
  }

  bool guarantees_the_value(Kind player) {
    OnePlayerFixed space(graph_, player, views_, found_.mixes);
    const Graph graph = explore_derived(space, {0}, query_.limits, query_.monitor());
    try {
      const Worth guaranteed = Evaluation(graph, space, schema_, query_).value(0);
      return guaranteed.value.is_exact() && guaranteed == open_.value(graph_.roots().front());
    } catch (const InputError&) {  // the other player gains without end
      return false;
    }
  }

  Evaluation& open_;
  const Graph& graph_;
  std::span<const ViewId> views_;
  const Schema& schema_;
  const Query& query_;
  MixesByView found_;
};

}  // namespace

MixesByView mixes_by_view(Evaluation& open, std::span<const ViewId> views, const Schema& schema,
                          const Query& query) {
  return Finder(open, views, schema, query).run();
}

}  // namespace oddsmith::hidden
