#include "solver/dp/totals_by_ending.hpp"

#include <algorithm>

#include "solver/dp/chain_answers.hpp"
#include "solver/game/explore.hpp"

namespace oddsmith {
namespace {

// The chain with the totals in its states. Each ending with its totals is an outcome of its own, from 1 on.
// Outcome 0 is play whose totals have together gone past the horizon.
class WithTotals final : public Explorable {
 public:
  struct State {
    StateId at;
    Measures totals;

    bool operator==(const State&) const = default;
    std::uint64_t hash() const { return hash_of_measures(totals, mix_hash(0, at)); }
  };

  WithTotals(const Graph& chain, std::int64_t horizon) : chain_(chain), horizon_(horizon) {
    states_.number({chain.roots().front(), Measures(chain.most_measures())});
  }

  std::size_t size() const override { return states_.size(); }
  const std::vector<TotalsByEnding::Entry>& endings() const { return endings_; }

  void describe(StateId id, Graph& graph) override {
    State state = states_[id];
    std::int64_t distance = 0;
    for (const std::int64_t total : state.totals) distance += std::abs(total);
    if (distance > horizon_) return graph.set(id, Terminal{0});
    if (chain_.kind(state.at) == Kind::terminal) {
      add_to(state.totals, chain_.terminal(state.at).measures);
      endings_.push_back({chain_.terminal(state.at).outcome, std::move(state.totals), {}});
      return graph.set(id, Terminal{static_cast<int>(endings_.size())});
    }
    for (const Edge edge : chain_.edges(state.at)) {
      State next{edge.target, state.totals};
      add_to(next.totals, chain_.measures(edge));
      graph.add_edge(states_.number(next), chain_.weight(edge), {});
    }
    graph.set(id, Kind::chance);
  }

 private:
  const Graph& chain_;
  std::int64_t horizon_;
  Numbering<State> states_;
  std::vector<TotalsByEnding::Entry> endings_;
};

bool has_two_way_measure(const Graph& chain) {
  Measures signs(chain.most_measures());
  for (StateId state = 0; state < chain.size(); ++state) {
    for (const Edge edge : chain.edges(state)) {
      for (std::size_t m = 0; m < chain.measures(edge).size(); ++m) {
        const std::int64_t step = chain.measures(edge)[m];
        signs[m] |= step > 0 ? 1 : step < 0 ? 2 : 0;
      }
    }
  }
  return std::ranges::count(signs, 3) > 0;
}

}  // namespace

Answer answer_of_chain(const Graph& chain, std::size_t outcomes, const Query& query) {
  Schema schema{{}, std::vector<std::string>(chain.most_measures(), "a counter")};
  for (std::size_t outcome = 0; outcome < outcomes; ++outcome)
    schema.outcomes.push_back(std::to_string(outcome));
  schema.outcomes.emplace_back(never_ends);
  const Chain view(chain);
  Answer answer = ChainAnswers(view, std::move(schema), query).at(0);
  if (query.arithmetic == Arithmetic::bounds) convert_to_bounds(answer);
  return answer;
}

TotalsByEnding totals_by_ending(const Graph& chain, const Query& query) {
  Query rough = query;
  rough.arithmetic = Arithmetic::bounds;
  for (std::int64_t horizon = chain.cycles().empty() ? INT64_MAX : 16;; horizon += horizon / 2) {
    WithTotals space(chain, horizon);
    const Graph graph = explore(space, {0}, query.limits, query.monitor());
    const std::size_t outcomes = space.endings().size() + 1;
    const bool is_cut = graph.terminals().size() >= outcomes;
    if (is_cut && answer_of_chain(graph, outcomes, rough).outcomes[0].upper() > from_float(query.tail))
      continue;
    TotalsByEnding listed{space.endings(), is_cut, is_cut && has_two_way_measure(chain)};
    Answer answer = answer_of_chain(graph, outcomes, listed.are_lower_bounds ? rough : query);
    for (std::size_t entry = 0; entry < listed.entries.size(); ++entry)
      listed.entries[entry].probability = std::move(answer.outcomes[entry + 1]);
    return listed;
  }
}

}  // namespace oddsmith
