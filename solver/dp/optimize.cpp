#include "solver/dp/optimize.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "solver/dp/arithmetic.hpp"
#include "solver/dp/cycles/strategies.hpp"
#include "solver/dp/layered.hpp"
#include "solver/dp/readers.hpp"
#include "solver/dp/simultaneous.hpp"

namespace oddsmith {
namespace {

// How a candidate move compares with the best so far, for a player who wants more (sign 1) or less (-1).
// Each overload leaves the value of choosing between the two in `best`.
enum class Comparison { worse, tied, better, perhaps_worse, perhaps_better };

template <class Number>
Comparison keep_if(int advantage, Number& best, Number& candidate) {
  if (advantage > 0) best = std::move(candidate);
  if (advantage == 0) return Comparison::tied;
  return advantage > 0 ? Comparison::better : Comparison::worse;
}

Comparison choose(int sign, Rational& best, Rational& candidate) {
  return keep_if(sign * candidate.compare(best), best, candidate);
}

// Both are over the same denominator.
Comparison choose(int sign, Layered::Number& best, Layered::Number& candidate) {
  return keep_if(sign * candidate.numerator.compare(best.numerator), best, candidate);
}

// The move to keep is the one that proves the chooser's own bound.
Comparison choose(int sign, Interval<double>& best, Interval<double>& candidate) {
  const auto at_worst = [sign](const Interval<double>& x) { return sign > 0 ? x.lower : -x.upper; };
  const auto at_best = [sign](const Interval<double>& x) { return sign > 0 ? x.upper : -x.lower; };
  if (at_worst(candidate) > at_best(best)) return keep_if(1, best, candidate);
  if (at_best(candidate) < at_worst(best)) return Comparison::worse;
  if (best.is_point() && candidate.is_point()) return Comparison::tied;
  const Comparison verdict =
      at_worst(candidate) > at_worst(best) ? Comparison::perhaps_better : Comparison::perhaps_worse;
  const double surest = std::max(at_worst(best), at_worst(candidate));
  const double highest = std::max(at_best(best), at_best(candidate));
  best = sign > 0 ? Interval<double>{surest, highest} : Interval<double>{-highest, -surest};
  return verdict;
}

template <class Numbers>
class Optimizer {
 public:
  using Number = typename Numbers::Number;

  Optimizer(const Graph& graph, const StateSpace& space, const Schema& schema, Numbers numbers,
            const Query& query)
      : graph_(graph),
        space_(space),
        schema_(schema),
        query_(query),
        numbers_(std::move(numbers)),
        values_(graph.size()),
        readers_(graph),
        budget_(query.limits) {
    policy_.moves.resize(graph.size());
    policy_.tied.resize(graph.size());
    policy_.plays.reserve(graph.simultaneous_count());
  }

  Optimum run() && {
    for (std::size_t height = 0; height < graph_.layer_count(); ++height) {
      if (height > 0) numbers_.enter(height);
      const Layer layer = graph_.layer(height);
      if constexpr (!std::same_as<Numbers, Layered>) {
        play_simultaneous(layer.states);
        for (const Cycle& cycle : layer.cycles) solve(cycle);
      }
      graph_.visit_layer(height, values_, [&](StateId state) {
        evaluate(state);
        finish(state);
      });
    }
    std::vector<Number> at_roots;
    for (const StateId root : graph_.roots()) at_roots.push_back(values_[root]);
    return {std::move(policy_), [numbers = std::move(numbers_), at_roots = std::move(at_roots)](
                                    std::size_t root) { return numbers.value(at_roots[root]); }};
  }

 private:
  void evaluate(StateId state) {
    if (graph_.kind(state) == Kind::terminal) {
      values_[state] = numbers_.constant(graph_.terminal(state).payoff);
    } else if (graph_.kind(state) == Kind::chance) {
      for (const Edge edge : graph_.edges(state)) {
        const auto share = numbers_.share(graph_.weight(edge), graph_.total_weight(state));
        numbers_.add(values_[state], share, values_[edge.target]);
      }
    } else if (graph_.is_choice(state)) {
      choose_move(state);
    }
  }

  void choose_move(StateId state) {
    const int sign = graph_.kind(state) == Kind::max_choice ? 1 : -1;
    const auto edges = graph_.edges(state);
    const auto whole = numbers_.share(1, 1);
    numbers_.add(values_[state], whole, values_[edges[0].target]);
    for (std::uint32_t move = 1; move < edges.size(); ++move) {
      Number candidate{};
      numbers_.add(candidate, whole, values_[edges[move].target]);
      const Comparison verdict = choose(sign, values_[state], candidate);
      const bool open = verdict == Comparison::perhaps_better || verdict == Comparison::perhaps_worse;
      if (open && schema_.rules_break_ties) throw Outgrown();  // only exact numbers can keep that promise
      if (verdict == Comparison::better || verdict == Comparison::perhaps_better) policy_.moves[state] = move;
      if (verdict != Comparison::worse) policy_.tied[state] = verdict != Comparison::better;
    }
  }

  // The states of a layer do not depend on each other, so their matrix games are solved side by side.
  void play_simultaneous(std::span<const StateId> layer) {
    std::vector<StateId> states;
    for (const StateId state : layer) {
      if (graph_.kind(state) != Kind::simultaneous) continue;
      states.push_back(state);
      policy_.moves[state] = static_cast<std::uint32_t>(policy_.plays.size());
      policy_.plays.emplace_back();
    }
    const auto play = [&](std::size_t i) {
      const StateId state = states[i];
      auto played = play_matrix({graph_, space_, policy_, state}, std::span<const Number>(values_), query_);
      if constexpr (std::same_as<Numbers, Fractions>) numbers_.admit(played.value);
      values_[state] = std::move(played.value);
      policy_.plays[policy_.moves[state]] = std::move(played.play);
    };
    if (states.size() == 1) play(0);
    if (states.size() > 1) tbb::parallel_for(std::size_t{0}, states.size(), play);
    for (const StateId state : states) budget_.hold(bytes_of(policy_.play(state)));
  }

  static std::size_t bytes_of(const MixedPlay& play) {
    std::size_t bytes = 0;
    for (const Mix* mix : {&play.row, &play.column}) {
      for (const WeightedMove& entry : *mix)
        bytes += entry.weight.is_small() ? 0 : bit_length(entry.weight.big()) / 8;
    }
    return bytes;
  }

  void solve(const Cycle& cycle) {
    optimize_cycle(Component(graph_, cycle), query_.limits, values_, policy_);
    for (const StateId state : cycle) {
      if constexpr (std::same_as<Numbers, Fractions>) numbers_.admit(values_[state]);
      budget_.hold(numbers_.bytes(values_[state]));
    }
    for (const StateId state : cycle) release_successors(state);
  }

  void finish(StateId state) {
    budget_.hold(numbers_.bytes(values_[state]));
    release_successors(state);
  }

  void release_successors(StateId state) {
    readers_.finish(state, [&](StateId unread) {
      budget_.release(numbers_.bytes(values_[unread]));
      values_[unread] = Number{};
    });
    query_.monitor().report("finding the best play", ++finished_, graph_.size());
  }

  const Graph& graph_;
  const StateSpace& space_;
  const Schema& schema_;
  const Query& query_;
  Numbers numbers_;
  std::vector<Number> values_;
  Policy policy_;
  Readers readers_;
  Budget budget_;
  std::size_t finished_ = 0;
};

}  // namespace

template <class Numbers>
Optimum optimize(const Graph& graph, const StateSpace& space, const Schema& schema, Numbers numbers,
                 const Query& query) {
  return Optimizer<Numbers>(graph, space, schema, std::move(numbers), query).run();
}

template Optimum optimize(const Graph&, const StateSpace&, const Schema&, Layered, const Query&);
template Optimum optimize(const Graph&, const StateSpace&, const Schema&, Fractions, const Query&);
template Optimum optimize(const Graph&, const StateSpace&, const Schema&, Bounds<double>, const Query&);

}  // namespace oddsmith
