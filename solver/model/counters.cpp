#include "solver/model/counters.hpp"

#include <algorithm>
#include <numeric>

#include "solver/error.hpp"
#include "solver/game/explore.hpp"

namespace oddsmith {
namespace {

constexpr std::uint32_t none = UINT32_MAX;
constexpr std::int64_t most_worth = std::int64_t{1} << 40;

std::int64_t plus_product(std::int64_t sum, std::int64_t a, std::int64_t b) {
  std::int64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product) || std::abs(product) > most_worth)
    throw LimitError(message("a counter grows by more than {} in one step", most_worth));
  return sum + product;
}

// What each counter of a state adds to one measure in the end. Zeros at the end are left off.
struct Worths {
  Measures factors;

  explicit Worths(Measures all) : factors(std::move(all)) {
    while (!factors.empty() && factors.back() == 0) factors.pop_back();
  }
  bool operator==(const Worths& other) const { return factors == other.factors; }
  std::uint64_t hash() const { return hash_of_measures(factors); }
};

// The worths before an edge, given those after it, and what the edge itself adds.
std::pair<Worths, std::int64_t> across(const Measures& words, const Worths& after) {
  if (words.empty()) return {after, 0};
  Measures before;
  std::int64_t added = 0;
  const std::int64_t* word = words.data() + 1;
  for (const std::int64_t worth : after.factors) {
    added = plus_product(added, worth, *word++);
    for (std::int64_t terms = *word++; terms > 0; --terms, word += 2) {
      before.resize(std::max<std::size_t>(before.size(), word[0] + 1));
      before[word[0]] = plus_product(before[word[0]], worth, word[1]);
    }
  }
  return {Worths(std::move(before)), added};
}

// The edges that lead to each state.
class Predecessors {
 public:
  explicit Predecessors(const Graph& graph) : starts_(graph.size() + 2), edges_(graph.edge_count()) {
    for (StateId state = 0; state < graph.size(); ++state) {
      for (const Edge edge : graph.edges(state)) ++starts_[edge.target + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (StateId state = 0; state < graph.size(); ++state) {
      for (const Edge edge : graph.edges(state)) edges_[starts_[edge.target + 1]++] = {state, edge.label};
    }
  }

  // Each is turned round, so that its `target` is the predecessor.
  std::span<const Edge> of(StateId state) const {
    return std::span(edges_).subspan(starts_[state], starts_[state + 1] - starts_[state]);
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Edge> edges_;
};

// The worths of every state's counters for one measure, found backwards from the endings.
class Valuation {
 public:
  explicit Valuation(const Graph& graph) : graph_(graph), numbers_(graph.size(), none) {}

  // False if they are not the same by all ways.
  bool spread(std::span<const Ending> endings, std::size_t measure, const Predecessors& predecessors) {
    std::vector<StateId> waiting;
    for (StateId state = 0; state < graph_.size(); ++state) {
      if (graph_.kind(state) != Kind::terminal) continue;
      const std::vector<Measures>& factors = endings[graph_.terminal(state).outcome].factors;
      if (factors.empty()) continue;
      numbers_[state] = worths_.number(Worths(factors[measure]));
      waiting.push_back(state);
    }
    while (!waiting.empty()) {
      const StateId state = waiting.back();
      waiting.pop_back();
      for (const Edge back : predecessors.of(state)) {
        const std::uint32_t number = crossing({state, back.label}).worths_before;
        if (numbers_[back.target] == none) waiting.push_back(back.target);
        if (const auto old = std::exchange(numbers_[back.target], number); old != none && old != number)
          return false;
      }
    }
    return true;
  }

  Measures worths_at(StateId state) const {
    return numbers_[state] == none ? Measures() : worths_[numbers_[state]].factors;
  }
  std::int64_t added_by(Edge edge) { return numbers_[edge.target] == none ? 0 : crossing(edge).added; }

 private:
  struct Crossing {
    std::uint32_t worths_before;
    std::int64_t added;
  };

  // Most edges repeat a few labels and worths.
  Crossing crossing(Edge edge) {
    const std::uint32_t after = numbers_[edge.target];
    const std::uint32_t number = crossed_.number(std::uint64_t{edge.label} << 32 | after);
    if (number == crossings_.size()) {
      const auto [before, added] = across(graph_.measures(edge), worths_[after]);
      crossings_.push_back({worths_.number(before), added});
    }
    return crossings_[number];
  }

  const Graph& graph_;
  std::vector<std::uint32_t> numbers_;  // by state: of its worths, if it can come to an ending that matters
  Numbering<Worths> worths_;
  Numbering<std::uint64_t> crossed_;
  std::vector<Crossing> crossings_;
};

class Projector final : public Explorable {
 public:
  Projector(const Graph& counted, std::span<const Ending> endings, std::vector<Valuation> valuations,
            int most_hops)
      : counted_(counted),
        endings_(endings),
        valuations_(std::move(valuations)),
        most_hops_(most_hops),
        numbers_(counted.size(), none) {}

  std::size_t size() const override { return sources_.size(); }
  std::vector<StateId> take_sources() { return std::move(sources_); }

  StateId number(StateId source) {
    if (numbers_[source] == none) {
      numbers_[source] = sources_.size();
      sources_.push_back(source);
    }
    return numbers_[source];
  }

  void describe(StateId state, Graph& graph) override {
    const StateId source = sources_[state];
    if (counted_.kind(source) == Kind::terminal)
      return graph.set(state, endings_[counted_.terminal(source).outcome].terminal);
    for (const Edge edge : counted_.edges(source)) {
      Measures added(valuations_.size());
      const StateId target = follow(edge, added);
      graph.add_edge(number(target), counted_.weight(edge), added);
    }
    graph.set(state, counted_.kind(source));
  }

 private:
  // Goes on through a few states in which nothing is left to chance. They may form a ring.
  StateId follow(Edge edge, Measures& added) {
    for (int hops = most_hops_;; --hops) {
      for (std::size_t m = 0; m < added.size(); ++m) added[m] += valuations_[m].added_by(edge);
      const auto next = counted_.edges(edge.target);
      if (hops == 0 || next.size() != 1 || counted_.kind(edge.target) != Kind::chance) return edge.target;
      edge = next.front();
    }
  }

  const Graph& counted_;
  std::span<const Ending> endings_;
  std::vector<Valuation> valuations_;
  int most_hops_;
  std::vector<StateId> numbers_;
  std::vector<StateId> sources_;
};

}  // namespace

void CounterForms::begin_counter(std::int64_t constant) {
  ++words_.front();
  words_.push_back(constant);
  terms_at_ = words_.size();
  words_.push_back(0);
}

void CounterForms::add_term(std::int64_t position, std::int64_t factor) {
  ++words_[terms_at_];
  words_.push_back(position);
  words_.push_back(factor);
}

bool CounterForms::changes_nothing() const {
  for (std::size_t at = 1; at < words_.size(); at += 4) {
    if (words_[at] != 0 || words_[at + 1] != 1 || std::cmp_not_equal(words_[at + 2], at / 4) ||
        words_[at + 3] != 1)
      return false;
  }
  return true;
}

std::optional<Projection> project(const Graph& counted, StateId start, std::span<const Ending> endings,
                                  const Limits& limits, Monitor monitor, bool skips_certain_steps) {
  std::size_t measures = 0;
  for (const Ending& ending : endings) measures = std::max(measures, ending.factors.size());
  std::vector<Valuation> valuations;
  if (measures > 0) {
    const Predecessors predecessors(counted);
    for (std::size_t measure = 0; measure < measures; ++measure) {
      monitor.poll();
      if (!valuations.emplace_back(counted).spread(endings, measure, predecessors)) return std::nullopt;
    }
  }
  std::vector<Measures> first_worths;
  first_worths.reserve(valuations.size());
  for (const Valuation& valuation : valuations) first_worths.push_back(valuation.worths_at(start));
  Projector projector(counted, endings, std::move(valuations), skips_certain_steps ? 8 : 0);
  Graph graph = explore_derived(projector, {projector.number(start)}, limits, monitor);
  return Projection{std::move(graph), projector.take_sources(), std::move(first_worths)};
}

}  // namespace oddsmith
