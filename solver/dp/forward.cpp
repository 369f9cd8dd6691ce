#include "solver/dp/forward.hpp"

#include <algorithm>
#include <map>

#include "solver/dp/arithmetic.hpp"
#include "solver/dp/layered.hpp"
#include "solver/dp/opening.hpp"

namespace oddsmith {
namespace {

template <class Numbers>
class ForwardPass {
 public:
  using Number = typename Numbers::Number;
  using Share = typename Numbers::Share;

  ForwardPass(const Chain& chain, const Schema& schema, Numbers numbers, const Query& query, Waves* waves)
      : chain_(chain),
        graph_(chain.graph()),
        schema_(schema),
        query_(query),
        waves_(waves),
        numbers_(std::move(numbers)),
        arrivals_(schema.measures.empty() ? 0 : graph_.size()),
        masses_(schema.measures.empty() ? graph_.size() : 0),
        outcomes_(schema.outcomes.size()),
        means_(schema.measures.size()),
        distributions_(query.distributions ? schema.measures.size() : 0),
        budget_(query.limits) {}

  Answer run(StateId start) && {
    numbers_.enter(0);
    arrive(start, nothing_, numbers_.share(1, 1), numbers_.constant(1));
    std::size_t finished = 0;
    for (std::size_t height = graph_.height(start); height > 0; --height) {
      numbers_.enter(height);
      graph_.visit_layer(height, arrivals_, [&](StateId state) {
        graph_.kind(state) == Kind::wave ? break_wave(state) : flow_from(state);
        query_.monitor().report("adding up the odds", ++finished, graph_.size());
      });
    }
    numbers_.enter(0);
    for (const StateId state : graph_.layer(0).states) {
      if (!masses_.empty() && masses_[state] != Number{})
        end(state, nothing_, numbers_.share(1, 1), masses_[state]);
    }
    return answer();
  }

 private:
  // The probability of reaching a state with these measures counted.
  struct Arrival {
    Measures counted;
    Number mass{};
  };

  // The result lasts until the next call.
  const Measures& after(const Measures& counted, const Measures& step) {
    if (step.empty()) return counted;
    for (std::size_t m = 0; m < counted.size(); ++m) counted_[m] = counted[m] + measure_of(step, m);
    return counted_;
  }

  std::vector<Arrival> take_arrivals(StateId state) {
    if (masses_.empty()) return std::move(arrivals_[state]);
    if (masses_[state] == Number{}) return {};
    budget_.hold(sizeof(Arrival));
    return {{nothing_, std::exchange(masses_[state], Number{})}};
  }

  void flow_from(StateId state) {
    const std::vector<Arrival> arrivals = take_arrivals(state);
    if (arrivals.empty()) return;
    if constexpr (!std::same_as<Numbers, Layered>) {
      if (graph_.kind(state) == Kind::simultaneous) flow_through_cells(state, arrivals);
    }
    for (const Edge edge : chain_.edges(state)) {
      const Share share = numbers_.share(graph_.weight(edge), chain_.total_weight(state));
      for (const Arrival& arrival : arrivals) {
        arrive(edge.target, after(arrival.counted, graph_.measures(edge)), share, arrival.mass);
      }
    }
    for (const Arrival& arrival : arrivals) budget_.release(sizeof(Arrival) + numbers_.bytes(arrival.mass));
  }

  void flow_through_cells(StateId state, const std::vector<Arrival>& arrivals) {
    const auto& [rows, columns] = chain_.play(state);
    const std::vector<Share> row_shares = shares_of(rows, numbers_);
    const std::vector<Share> column_shares = shares_of(columns, numbers_);
    std::vector<StateId> next;
    for (std::size_t r = 0; r < rows.size(); ++r) {
      chain_.successors(state, rows[r].move, next);
      for (const Arrival& arrival : arrivals) {
        const Measures& counted = after(arrival.counted, graph_.simultaneous(state).measures);
        Number mass{};
        numbers_.add(mass, row_shares[r], arrival.mass);
        for (std::size_t c = 0; c < columns.size(); ++c)
          arrive(next[columns[c].move], counted, column_shares[c], mass);
      }
    }
  }

  // The opening is told how much the denominator has grown, beyond its own total, since its last wave. Its
  // numerators then fit the current layer as they come, with no product of two long numbers.
  void break_wave(StateId state) {
    if constexpr (std::same_as<Numbers, Layered>) {
      const auto edges = chain_.edges(state);
      const Weight growth = numbers_.growth_since(last_wave_);
      Integer scale = exact_quotient(growth, chain_.total_weight(state)).integer();
      if (state == graph_.roots().front()) scale *= last_wave_.numerator;  // the 1 that play starts with
      waves_->advance(scale, [&](std::size_t entry, const Integer& numerator) {
        arrive(edges[entry].target, after(nothing_, graph_.measures(edges[entry])), 1,
               numbers_.unscaled(numerator));
      });
      last_wave_ = numbers_.milestone();
    }
  }

  void add(Number& sum, const Share& share, const Number& mass, std::int64_t times = 1) {
    budget_.release(numbers_.bytes(sum));
    numbers_.add(sum, share, mass, times);
    budget_.hold(numbers_.bytes(sum));
  }

  void arrive(StateId state, const Measures& counted, const Share& share, const Number& mass) {
    if (!masses_.empty()) return add(masses_[state], share, mass);
    graph_.kind(state) == Kind::terminal ? end(state, counted, share, mass)
                                         : add(mass_at(state, counted), share, mass);
  }

  Number& mass_at(StateId state, const Measures& counted) {
    std::vector<Arrival>& arrivals = arrivals_[state];
    if (arrivals.size() == 1 && arrivals[0].counted == counted) return arrivals[0].mass;
    auto at = std::ranges::lower_bound(arrivals, counted, std::less(), &Arrival::counted);
    if (at == arrivals.end() || at->counted != counted) {
      at = arrivals.insert(at, {counted});
      budget_.hold(sizeof(Arrival));
    }
    return at->mass;
  }

  // Where measures are counted, endings are totalled as they are reached: there can be too many to hold.
  void end(StateId state, Measures counted, const Share& share, const Number& mass) {
    const Terminal& terminal = graph_.terminal(state);
    add_to(counted, terminal.measures);
    add(outcomes_[terminal.outcome], share, mass);
    if (schema_.has_payoff && terminal.payoff != 0) add(paid_[state], share, mass);
    for (std::size_t m = 0; m < means_.size(); ++m) {
      if (counted[m] != 0) add(means_[m], share, mass, counted[m]);
      if (query_.distributions) add(distributions_[m][counted[m]], share, mass);
    }
    if (query_.law) {
      Number part{};
      numbers_.add(part, share, mass);
      law_[{terminal.outcome, std::move(counted)}] += numbers_.approx(part);
    }
  }

  Value mean_payoff() const {
    Value mean = numbers_.value(Number{});
    for (const auto& [state, mass] : paid_)
      mean = mean + numbers_.value(mass) * graph_.terminal(state).payoff;
    if (mean.upper() - mean.lower() <= max_bound_width) return mean;
    if constexpr (std::same_as<Numbers, Layered>) {  // its rounding was too coarse for payoffs this large
      Rational exact;
      for (const auto& [state, mass] : paid_) exact += Layered::exact(mass) * graph_.terminal(state).payoff;
      return exact;
    }
    throw Outgrown();
  }

  Answer answer() {
    Answer answer{schema_};
    for (const Number& outcome : outcomes_) answer.outcomes.push_back(numbers_.value(outcome));
    for (const Number& mean : means_) answer.means.emplace_back(numbers_.value(mean));
    if (schema_.has_payoff) answer.payoff = mean_payoff();
    for (auto& masses : distributions_) {
      Distribution& distribution = answer.distributions.emplace_back();
      for (auto& [amount, mass] : masses) {
        query_.monitor().report("writing out distributions", distribution.values.size(), masses.size());
        distribution.values.emplace(amount, numbers_.value(std::exchange(mass, Number{})));
      }
    }
    for (const auto& [result, probability] : law_) {
      answer.law.results.push_back({result.first, result.second, probability});
    }
    return answer;
  }

  Chain chain_;
  const Graph& graph_;
  const Schema& schema_;
  const Query& query_;
  Waves* waves_;
  Numbers numbers_;
  Number last_wave_ = numbers_.constant(1);
  std::vector<std::vector<Arrival>> arrivals_;  // each state's, sorted
  std::vector<Number> masses_;                  // instead, where nothing is counted
  Measures nothing_ = Measures(schema_.measures.size());
  Measures counted_ = nothing_;
  std::vector<Number> outcomes_;
  std::vector<Number> means_;
  std::map<StateId, Number> paid_;
  std::vector<std::map<std::int64_t, Number>> distributions_;
  std::map<std::pair<int, Measures>, double> law_;
  Budget budget_;
};

}  // namespace

template <class Numbers>
Answer forward(const Chain& chain, StateId start, const Schema& schema, Numbers numbers, const Query& query,
               Waves* waves) {
  return ForwardPass<Numbers>(chain, schema, std::move(numbers), query, waves).run(start);
}

template Answer forward(const Chain&, StateId, const Schema&, Layered, const Query&, Waves*);
template Answer forward(const Chain&, StateId, const Schema&, Fractions, const Query&, Waves*);
template Answer forward(const Chain&, StateId, const Schema&, Bounds<double>, const Query&, Waves*);
template Answer forward(const Chain&, StateId, const Schema&, Bounds<long double>, const Query&, Waves*);

// Compares linear fingerprints of the measures. A collision would cost time, not correctness.
bool measures_follow_from_state(const Chain& chain) {
  const Graph& graph = chain.graph();
  if (graph.most_measures() == 0) return true;
  if (graph.simultaneous_count() > 0) return false;
  constexpr std::uint64_t unseen = 0;
  std::vector<std::uint64_t> fingerprints(graph.size(), unseen);
  fingerprints.front() = 1;
  // Each state was numbered by one before it. Moves that are not played count too, which does no harm.
  for (StateId state = 0; state < graph.size(); ++state) {
    for (const Edge edge : graph.edges(state)) {
      std::uint64_t fingerprint = fingerprints[state];
      std::uint64_t measure = 0;
      for (const std::int64_t amount : graph.measures(edge)) fingerprint += mix_hash(0, ++measure) * amount;
      const std::uint64_t before = std::exchange(fingerprints[edge.target], fingerprint);
      if (before != unseen && before != fingerprint && graph.kind(edge.target) != Kind::terminal)
        return false;
    }
  }
  return true;
}

}  // namespace oddsmith
