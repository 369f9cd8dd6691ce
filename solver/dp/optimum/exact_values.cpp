#include "solver/dp/optimum/exact_values.hpp"

#include <numeric>
#include <unordered_map>

#include "solver/dp/cycles/newton.hpp"
#include "solver/dp/cycles/pace.hpp"
#include "solver/dp/cycles/reduction.hpp"
#include "solver/dp/cycles/strategies.hpp"
#include "solver/dp/flat_chain.hpp"
#include "solver/dp/optimum/simultaneous.hpp"
#include "solver/dp/readers.hpp"
#include "solver/dp/shared_denominator.hpp"
#include "solver/game/explore.hpp"

namespace oddsmith {
namespace {

int compare(const Fractions& /*numbers*/, const Rational& a, const Rational& b) { return a.compare(b); }

int compare(const CommonDenominator& numbers, const CommonDenominator::Number& a,
            const CommonDenominator::Number& b) {
  return numbers.numerator_of(a).compare(numbers.numerator_of(b));
}

// Which values a pass leaves behind, beside the roots'.
struct Retention {
  std::size_t bytes = 0;       // up to this many, those that it no longer needs
  bool inside_cycles = false;  // whether it also works out those that it never needs
};

template <class Numbers>
class ExactPass {
 public:
  using Number = typename Numbers::Number;

  ExactPass(const Graph& graph, const StateSpace& space, const Scoring& scoring, Numbers& numbers,
            const Query& query, Retention retention, Policy& policy)
      : graph_(graph),
        space_(space),
        scoring_(scoring),
        numbers_(numbers),
        query_(query),
        retention_(retention),
        policy_(policy),
        values_(graph.size()),
        has_value_(graph.size()),
        readers_(graph),
        budget_(query.limits) {
    if (!graph.cycles().empty() && graph.simultaneous_count() == 0)
      entries_ = entries_of(graph, graph.roots());
  }

  // For a terminal state, in place of its payoff.
  void preset(StateId state, Number value) { keep(state, std::move(value)); }

  void run() {
    Pace pace(graph_, graph_.layer_count(), query_.monitor());
    for (std::size_t height = 0; height < graph_.layer_count(); ++height) {
      if constexpr (std::same_as<Numbers, Fractions>) play_matrices(height);
      for (const StrongComponent& cycle : graph_.layer(height).cycles) {
        pace.solve(cycle, [&] { solve(Component(graph_, cycle)); });
        for (const StateId state : cycle) finish(state);
      }
      graph_.visit_layer(height, values_, [&](StateId state) {
        if (!has_value_[state] && !scoring_.is_infinite(state)) keep(state, value_of(state));
        finish(state);
      });
    }
  }

  bool has_value(StateId state) const { return has_value_[state]; }
  std::vector<Number>& values() { return values_; }

 private:
  Number value_of(StateId state) {
    if (graph_.kind(state) == Kind::terminal)
      return numbers_.constant(scoring_.payoff(graph_.terminal(state)));
    if (graph_.kind(state) == Kind::simultaneous) return std::move(values_[state]);
    if (graph_.is_choice(state)) return choose_move(state);
    Number mean{};
    for (const Edge edge : graph_.edges(state)) add_edge(mean, edge, graph_.total_weight(state));
    numbers_.divide(mean, graph_.total_weight(state));
    return mean;
  }

  void add_edge(Number& sum, Edge edge, const Weight& total) {
    const auto share = numbers_.share(graph_.weight(edge), total);
    numbers_.add(sum, share, values_[edge.target]);
    const std::int64_t reward = scoring_.reward(graph_, edge);
    if (reward != 0) numbers_.add(sum, share, one_, reward);
  }

  Number choose_move(StateId state) {
    const int sign = graph_.kind(state) == Kind::max_choice ? 1 : -1;
    const auto edges = graph_.edges(state);
    const auto ruled_out = policy_.ruled_out.begin() + static_cast<std::ptrdiff_t>(graph_.first_edge(state));
    std::optional<Number> best;
    for (std::uint32_t move = 0; move < edges.size(); ++move) {
      if (scoring_.is_infinite(edges[move].target)) continue;
      Number candidate{};
      add_edge(candidate, edges[move], 1);
      const int advantage = best ? sign * compare(numbers_, candidate, *best) : 1;
      if (advantage >= 0) policy_.tied[state] = advantage == 0;
      ruled_out[move] = advantage < 0;
      if (advantage <= 0) continue;
      std::fill(ruled_out + (best ? policy_.moves[state] : 0), ruled_out + move, true);
      policy_.moves[state] = move;
      best = std::move(candidate);
    }
    return std::move(*best);
  }

  void play_matrices(std::size_t height) {
    const std::function keep_value = [this](StateId state, Rational value) {
      numbers_.admit(value);
      values_[state] = std::move(value += scoring_.reward(graph_.simultaneous(state).measures));
    };
    budget_.hold(play_layer<Rational>(graph_, space_, height, values_, policy_, query_, keep_value));
  }

  void solve(const Component& component) {
    if (!entries_.empty() && !component.has_choices() && !component.is_closed()) {
      const auto reduced =
          reduce_cycle(component, {.entries = entries_, .all_eliminated = retention_.inside_cycles}, query_);
      if (reduced) return substitute_back(*reduced);
    }
    const auto rounded = [this](StateId state) {
      const double value = std::clamp(Numbers::approx(values_[state]), -1e90, 1e90);
      return Interval<double>{value, value};
    };
    std::vector<std::uint32_t> guess(component.size());
    if (component.has_choices()) guess = enclose_values(component, scoring_, rounded, query_.monitor()).moves;
    const auto beyond = [this](StateId state) -> Rational { return Numbers::exact(values_[state]); };
    const ExactPlay play = improve_strategies(component, scoring_, beyond, std::move(guess), query_);
    auto next_edge = play.ruled_out.begin();
    for (std::uint32_t place = 0; place < component.size(); ++place) {
      const StateId state = component.state(place);
      const auto own_edges = std::exchange(next_edge, next_edge + std::ssize(graph_.edges(state)));
      if (scoring_.is_infinite(state)) continue;
      if constexpr (std::same_as<Numbers, Fractions>) numbers_.admit(play.values[place]);
      if (entries_.empty() || entries_[state] || retention_.inside_cycles)
        keep(state, numbers_.constant(play.values[place]));
      policy_.moves[state] = play.moves[place];
      policy_.tied[state] = graph_.is_choice(state) && std::count(own_edges, next_edge, false) > 1;
      std::copy(own_edges, next_edge,
                policy_.ruled_out.begin() + static_cast<std::ptrdiff_t>(graph_.first_edge(state)));
    }
  }

  void substitute_back(const std::vector<ReducedState>& reduced) {
    for (std::size_t i = reduced.size(); i-- > 0;) {
      const ReducedState& from = reduced[i];
      query_.monitor().poll();
      Number mean{};
      for (const auto& [target, weight] : from.ways)
        numbers_.add(mean, numbers_.share(weight, from.total), values_[target]);
      for (const auto& [measure, sign, weight] : from.counts) {
        if (measure == scoring_.objective) numbers_.add(mean, numbers_.share(weight, from.total), one_, sign);
      }
      numbers_.divide(mean, from.total);
      keep(from.state, std::move(mean));
    }
  }

  void keep(StateId state, Number value) {
    budget_.hold(Numbers::bytes(value));
    values_[state] = std::move(value);
    has_value_[state] = true;
  }

  void finish(StateId state) {
    readers_.finish(state, [&](StateId unread) {
      if (budget_.held() <= retention_.bytes) return;
      budget_.release(Numbers::bytes(std::exchange(values_[unread], Number{})));
      has_value_[unread] = false;
    });
    query_.monitor().report("comparing moves exactly", ++finished_, graph_.size());
  }

  const Graph& graph_;
  const StateSpace& space_;
  const Scoring& scoring_;
  Numbers& numbers_;
  const Query& query_;
  Retention retention_;
  Policy& policy_;
  Number one_ = numbers_.constant(1);
  std::vector<Number> values_;
  std::vector<bool> has_value_;
  std::vector<bool> entries_;  // empty where simultaneous states hide some
  Readers readers_;
  Budget budget_;
  std::size_t finished_ = 0;
};

// The part of a game that is still to be solved: its open choices keep the moves that are not ruled out, its
// other choices only their own, and play ends wherever the value is known.
class Subgame final : public Explorable {
 public:
  Subgame(const Graph& graph, const Policy& policy, const OpenChoices& open,
          std::function<bool(StateId)> is_known)
      : graph_(graph), policy_(policy), open_(open), is_known_(std::move(is_known)) {}

  std::size_t size() const override { return origins_.size(); }
  StateId origin(StateId id) const { return origins_[id]; }

  StateId number(StateId state) {
    while (graph_.is_choice(state) && !open_.states[state] && can_be_skipped(graph_, state, taken(state)))
      state = taken(state).target;
    return origins_.number(state);
  }

  void describe(StateId id, Graph& subgraph) override {
    const StateId state = origins_[id];
    if (is_known_(state)) return subgraph.set(id, Terminal{});
    if (graph_.kind(state) == Kind::terminal) return subgraph.set(id, graph_.terminal(state));
    const auto edges = graph_.edges(state);
    for (std::uint32_t e = 0; e < edges.size(); ++e) {
      if (keeps(state, e))
        subgraph.add_edge(number(edges[e].target), graph_.weight(edges[e]), graph_.measures(edges[e]));
    }
    subgraph.set(id, open_.states[state] ? graph_.kind(state) : Kind::chance);
  }

  // The moves of a choice that the subgame has.
  std::vector<std::uint32_t> kept_moves(StateId state) const {
    std::vector<std::uint32_t> moves;
    for (std::uint32_t e = 0; e < graph_.edges(state).size(); ++e) {
      if (keeps(state, e)) moves.push_back(e);
    }
    return moves;
  }

 private:
  Edge taken(StateId state) const { return graph_.edges(state)[policy_.moves[state]]; }

  bool keeps(StateId state, std::uint32_t e) const {
    if (!graph_.is_choice(state)) return true;
    return open_.states[state] ? !policy_.ruled_out[graph_.first_edge(state) + e] : e == policy_.moves[state];
  }

  const Graph& graph_;
  const Policy& policy_;
  const OpenChoices& open_;
  std::function<bool(StateId)> is_known_;
  Numbering<StateId> origins_;
};

// Roughly the multiplications of machine words that an exact pass over the graph takes.
double exact_work(const Graph& graph) {
  const auto bits_of = [&](StateId state) {
    return graph.kind(state) == Kind::chance ? static_cast<double>(bit_length(graph.total_weight(state)) - 1)
                                             : 0;
  };
  double work = 0;
  double words = 1;  // of the longest denominator so far
  for (std::size_t height = 1; height < graph.layer_count(); ++height) {
    const Layer layer = graph.layer(height);
    double most_bits = 0;
    double steps = 0;
    for (const StateId state : layer.states) {
      most_bits = std::max(most_bits, bits_of(state));
      steps += static_cast<double>(graph.edges(state).size());
    }
    for (const StrongComponent& cycle : layer.cycles) {
      most_bits =
          std::max(most_bits, std::transform_reduce(cycle.begin(), cycle.end(), 0.0, std::plus(), bits_of));
      steps += static_cast<double>(cycle.size() * cycle.size());
    }
    words += most_bits / 64;
    work += steps * words;
  }
  return work;
}

template <class Numbers>
class ValuesOnDemand final : public ExactValues {
 public:
  ValuesOnDemand(const Graph& graph, const StateSpace& space, const Scoring& scoring, const Query& query,
                 Policy& policy, OpenChoices& open)
      : graph_(graph),
        space_(space),
        scoring_{scoring.objective, scoring.sign},
        query_(query),
        policy_(policy),
        open_(open),
        numbers_(query.monitor()) {}

  void settle_open_choices() override { settle(HUGE_VAL); }

  void try_to_settle_open_choices() override {
    try {
      settle(query_.settling_work);
    } catch (const LimitError&) {  // the bounds are an answer without it
    }
  }

  std::vector<Rational> at(std::span<const StateId> states) override {
    const std::size_t room = query_.limits.max_bytes / 8;
    if (known_bytes_ > 2 * room) {
      known_.clear();
      known_bytes_ = 0;
    }
    Subgame subgame(graph_, policy_, open_, [this](StateId state) { return known_.contains(state); });
    std::vector<StateId> roots;
    for (const StateId state : states) roots.push_back(subgame.number(state));
    const Graph subgraph = explore_derived(subgame, roots, query_.limits, query_.monitor());
    Policy found(subgraph);
    // Who asks again and again is likely to ask about all of a cycle.
    ExactPass pass(subgraph, space_, scoring_, numbers_, query_, {room, ++questions_ > 2}, found);
    for (const StateId end : subgraph.layer(0).states) {
      const auto entry = known_.extract(subgame.origin(end));
      if (!entry) continue;
      known_bytes_ -= Numbers::bytes(entry.mapped());
      pass.preset(end, std::move(entry.mapped()));
    }
    pass.run();
    std::vector<Rational> values;
    for (const StateId root : roots) values.push_back(Numbers::exact(pass.values()[root]));
    for (StateId id = 0; id < subgraph.size(); ++id) {
      if (!pass.has_value(id)) continue;
      known_bytes_ += Numbers::bytes(pass.values()[id]);
      known_.emplace(subgame.origin(id), std::move(pass.values()[id]));
    }
    return values;
  }

 private:
  void settle(double most_work) {
    constexpr double work_per_state = 256;  // to explore it and keep its number
    Subgame subgame(graph_, policy_, open_, [](StateId /*state*/) { return false; });
    std::vector<StateId> choices;
    for (StateId state = 0; state < graph_.size(); ++state) {
      if (open_.states[state]) choices.push_back(subgame.number(state));
    }
    const double most_states = std::min<double>(most_work / work_per_state, most_states_ever);
    Graph subgraph = explore(subgame, choices, {.max_states = static_cast<std::size_t>(most_states)},
                             {.stop = &query_.stop});
    if (exact_work(subgraph) > most_work) return;
    subgraph.set_roots({});  // their moves are wanted, and not their values
    Policy found(subgraph);
    Numbers numbers(query_.monitor());
    ExactPass(subgraph, space_, scoring_, numbers, query_, {}, found).run();
    for (const StateId id : choices) {
      const StateId state = subgame.origin(id);
      const std::vector<std::uint32_t> moves = subgame.kept_moves(state);
      for (std::size_t kept = 0; kept < moves.size(); ++kept)
        policy_.ruled_out[graph_.first_edge(state) + moves[kept]] =
            found.ruled_out[subgraph.first_edge(id) + kept];
      policy_.moves[state] = moves[found.moves[id]];
      policy_.tied[state] = found.tied[id];
      open_.states[state] = false;
    }
  }

  const Graph& graph_;
  const StateSpace& space_;
  Scoring scoring_;  // a subgame has no infinite values
  const Query& query_;
  Policy& policy_;
  OpenChoices& open_;
  Numbers numbers_;
  std::unordered_map<StateId, typename Numbers::Number> known_;
  std::size_t known_bytes_ = 0;
  std::size_t questions_ = 0;
};

}  // namespace

std::vector<Rational> all_values(const Graph& graph, const StateSpace& space, const Scoring& scoring,
                                 Fractions numbers, const Query& query, Policy& policy) {
  ExactPass pass(graph, space, scoring, numbers, query, {SIZE_MAX, true}, policy);
  pass.run();
  return std::move(pass.values());
}

std::unique_ptr<ExactValues> ExactValues::of(const Graph& graph, const StateSpace& space,
                                             const Scoring& scoring, const Query& query, Policy& policy,
                                             OpenChoices& open) {
  if (SharedDenominator::suits(graph))
    return std::make_unique<ValuesOnDemand<CommonDenominator>>(graph, space, scoring, query, policy, open);
  return std::make_unique<ValuesOnDemand<Fractions>>(graph, space, scoring, query, policy, open);
}

}  // namespace oddsmith
