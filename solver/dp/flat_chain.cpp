#include "solver/dp/flat_chain.hpp"

#include "solver/game/explore.hpp"

namespace oddsmith {
namespace {

// A simultaneous state becomes two draws, the row and then the column, so that no weights are multiplied.
class Flattened final : public Explorable {
 public:
  explicit Flattened(const Chain& chain) : chain_(chain), numbers_(chain.graph().size(), none) {}

  std::size_t size() const override { return places_.size(); }

  StateId number(StateId state) {
    const Graph& graph = chain_.graph();
    while (graph.is_choice(state) && can_be_skipped(graph, state, chain_.edges(state).front()))
      state = chain_.edges(state).front().target;
    if (numbers_[state] == none) numbers_[state] = add({state, none});
    return numbers_[state];
  }

  void describe(StateId id, Graph& flat) override {
    const Graph& graph = chain_.graph();
    const auto [state, row] = places_[id];
    if (graph.kind(state) == Kind::terminal) return flat.set(id, graph.terminal(state));
    if (graph.kind(state) != Kind::simultaneous) {
      for (const Edge edge : chain_.edges(state))
        flat.add_edge(number(edge.target), graph.weight(edge), graph.measures(edge));
    } else if (row == none) {
      for (const auto& [move, weight] : chain_.play(state).row)
        flat.add_edge(add({state, move}), weight, graph.simultaneous(state).measures);
    } else {
      draw_column(state, row, flat);
    }
    flat.set(id, Kind::chance);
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

  // Columns that lead to the same state become one edge: in a tournament, hundreds lead to just three.
  void draw_column(StateId state, std::uint32_t row, Graph& flat) {
    chain_.successors(state, row, row_);
    Numbering<StateId> successors;
    std::vector<Integer> sums;
    for (const auto& [column, weight] : chain_.play(state).column) {
      const std::uint32_t place = successors.number(row_[column]);
      sums.resize(successors.size());
      weight.is_small() ? sums[place] += weight.small() : sums[place] += weight.big();
    }
    for (std::uint32_t place = 0; place < sums.size(); ++place)
      flat.add_edge(number(successors[place]), std::move(sums[place]), {});
  }

  const Chain& chain_;
  std::vector<StateId> numbers_;
  std::vector<Place> places_;
  std::vector<StateId> row_;
};

}  // namespace

bool can_be_skipped(const Graph& graph, StateId choice, Edge taken) {
  const bool may_circle = graph.is_choice(taken.target) && graph.height(taken.target) == graph.height(choice);
  return !may_circle &&
         std::ranges::all_of(graph.measures(taken), [](std::int64_t amount) { return amount == 0; });
}

Graph flatten(const Chain& chain, const Query& query) {
  Flattened flattened(chain);
  std::vector<StateId> roots;
  for (const StateId root : chain.graph().roots()) roots.push_back(flattened.number(root));
  return explore_derived(flattened, std::move(roots), query.limits, query.monitor());
}

}  // namespace oddsmith
