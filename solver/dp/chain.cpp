#include "solver/dp/chain.hpp"

#include <map>
#include <set>

#include "solver/game/explore.hpp"

namespace oddsmith {
namespace {

// A simultaneous state becomes two draws, the row and then the column. One draw of the pair would have a
// weight of its own on every edge.
class Followed final : public Explorable {
 public:
  Followed(const Graph& graph, const StateSpace& space, const Policy& policy)
      : graph_(graph), space_(space), policy_(policy), numbers_(graph.size(), none) {}

  std::size_t size() const override { return places_.size(); }
  bool has_alternatives() const { return has_alternatives_; }

  StateId number(StateId state) {
    // A choice that counts nothing needs no state of its own, unless such choices could form a ring.
    while (graph_.is_choice(state) && graph_.cycles().empty() && graph_.measures(chosen(state)).empty()) {
      state = take(state).target;
    }
    if (numbers_[state] == none) numbers_[state] = add({state, none});
    return numbers_[state];
  }

  void describe(StateId id, Graph& chain) override {
    const auto [state, row] = places_[id];
    if (graph_.kind(state) == Kind::terminal) return chain.set(id, graph_.terminal(state));
    if (graph_.kind(state) == Kind::simultaneous) {
      row == none ? draw_row(state, chain) : draw_column(state, row, {}, chain);
    } else if (graph_.is_choice(state)) {
      copy(take(state), chain);
    } else {
      for (const Edge edge : graph_.edges(state)) copy(edge, chain);
    }
    chain.set(id, Kind::chance);
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Place {
    StateId state;
    std::uint32_t row;  // already drawn
  };

  StateId add(Place place) {
    places_.push_back(place);
    return static_cast<StateId>(places_.size() - 1);
  }

  Edge chosen(StateId state) const { return graph_.edges(state)[policy_.moves[state]]; }

  Edge take(StateId state) {
    if (policy_.tied[state]) has_alternatives_ = true;
    return chosen(state);
  }

  void copy(Edge edge, Graph& chain) {
    chain.add_edge(number(edge.target), graph_.weight(edge), graph_.measures(edge));
  }

  void draw_row(StateId state, Graph& chain) {
    const Simultaneous& moves = graph_.simultaneous(state);
    if (moves.rows > 1 || moves.columns > 1) has_alternatives_ = true;
    const Mix& rows = policy_.play(state).row;
    if (rows.size() == 1) return draw_column(state, rows[0].move, moves.measures, chain);
    for (const auto& [row, weight] : rows) chain.add_edge(add({state, row}), weight, moves.measures);
  }

  void draw_column(StateId state, std::uint32_t row, const Measures& measures, Graph& chain) {
    const Mix& columns = policy_.play(state).column;
    row_.resize(columns.back().move + 1);
    space_.row(state, static_cast<int>(row), row_);
    if (!is_worth_merging(columns)) {
      for (const auto& [column, weight] : columns) chain.add_edge(number(row_[column]), weight, measures);
      return;
    }
    std::map<StateId, Integer> sums;
    for (const auto& [column, weight] : columns) {
      Integer& sum = sums[row_[column]];
      weight.is_small() ? sum += weight.small() : sum += weight.big();
    }
    for (auto& [next, sum] : sums) chain.add_edge(number(next), std::move(sum), measures);
  }

  // A wide mix has long weights, and in a tournament all its columns lead to the same three states.
  bool is_worth_merging(const Mix& columns) const {
    constexpr std::size_t wide = 64;
    if (columns.size() < wide) return false;
    std::set<StateId> successors;
    for (const WeightedMove& column : columns) {
      successors.insert(row_[column.move]);
      if (4 * successors.size() > columns.size()) return false;
    }
    return true;
  }

  const Graph& graph_;
  const StateSpace& space_;
  const Policy& policy_;
  std::vector<StateId> numbers_;
  std::vector<Place> places_;
  std::vector<StateId> row_;
  bool has_alternatives_ = false;
};

}  // namespace

Chain follow(const Graph& graph, const StateSpace& space, const Policy& policy, const Query& query) {
  Followed followed(graph, space, policy);
  std::vector<StateId> roots;
  for (const StateId root : graph.roots()) roots.push_back(followed.number(root));
  // The draws of a row are not states of the game, and the game itself was within the limit.
  Limits limits = query.limits;
  limits.max_states = std::max(limits.max_states, Limits().max_states);
  Graph chain = explore(followed, std::move(roots), limits);
  return {std::move(chain), followed.has_alternatives()};
}

}  // namespace oddsmith
