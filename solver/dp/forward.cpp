// A state remembers what was counted on the first way to it. Where another way has counted more or less, the
// difference goes straight into the mean. So where the counts follow from the state, as the armies lost in a
// battle do, measures cost no arithmetic until play ends.
#include "solver/dp/forward.hpp"

#include <algorithm>
#include <numeric>

#include "solver/dp/cycles/linear_system.hpp"
#include "solver/dp/cycles/pace.hpp"
#include "solver/dp/cycles/reduction.hpp"
#include "solver/dp/number_systems.hpp"
#include "solver/dp/totals.hpp"
#include "solver/linear/like_fractions.hpp"

namespace oddsmith {
namespace {

template <class Numbers>
class ForwardPass {
 public:
  using Number = typename Numbers::Number;
  using Share = typename Numbers::Share;

  ForwardPass(const Chain& chain, const Schema& schema, const ForwardPlan& plan, Numbers numbers,
              const Query& query)
      : chain_(chain),
        graph_(chain.graph()),
        schema_(schema),
        plan_(plan),
        query_(query),
        numbers_(std::move(numbers)),
        budget_(query.limits),
        totals_(schema, plan, query, numbers_, budget_),
        width_(plan.measures.size()),
        // There can be too many endings to hold. But the cells of matrices come to a few, over and over.
        holds_endings_(width_ == 0 && graph_.simultaneous_count() > 0),
        slots_(graph_.size(), no_slot),
        slot_lists_(plan.apart ? graph_.size() : 0),
        from_(width_),
        counted_(width_) {}

  Forwarded run(StateId start) && {
    if (Numbers::can.exact && !graph_.cycles().empty()) entries_ = entries_of(graph_, {&start, 1});
    numbers_.enter(0);
    arrive(start, {}, numbers_.share(1, 1), numbers_.constant(1));
    std::size_t finished = 0;
    std::vector<StateId> reached;
    Pace pace(graph_, graph_.height(start), query_.monitor());
    for (std::size_t height = graph_.height(start); height > 0; --height) {
      numbers_.enter(height);
      const std::span<const StateId> layer = graph_.layer(height).states;
      // The states that play comes to lie scattered in memory, so they are all fetched before any is needed.
      reached.clear();
      for (const StateId state : layer) {
        if (slots_[state] == no_slot) continue;
        reached.push_back(state);
        __builtin_prefetch(graph_.edges(state).data());
      }
      for (const StateId state : reached) {
        query_.monitor().poll();
        flow_from(state);
      }
      query_.monitor().report("adding up the odds", finished += layer.size(), graph_.size());
      if constexpr (Numbers::can.cycles) {
        for (const StrongComponent& cycle : graph_.layer(height).cycles) {
          pace.solve(cycle, [&] { flow_through(cycle); });
          query_.monitor().report("adding up the odds", finished += cycle.size(), graph_.size());
        }
      }
    }
    numbers_.enter(0);
    for (const StateId end : graph_.layer(0).states) {
      if (holds_endings_ && slots_[end] != no_slot)
        totals_.end(graph_.terminal(end), {}, numbers_.share(1, 1), masses_[slots_[end]]);
    }
    return std::move(totals_).finish();
  }

 private:
  static constexpr std::uint32_t no_slot = UINT32_MAX;

  // A slot holds the probability of coming to a state with certain counts. Slots are used again and again, so
  // that long numbers are seldom allocated.
  std::span<std::int64_t> counts_in(std::uint32_t slot) { return {counts_.data() + slot * width_, width_}; }
  std::size_t slot_bytes() const { return sizeof(Number) + width_ * sizeof(std::int64_t); }

  std::uint32_t new_slot() {
    budget_.hold(slot_bytes());
    if (free_slots_.empty()) {
      free_slots_.push_back(static_cast<std::uint32_t>(masses_.size()));
      masses_.emplace_back();
      counts_.resize(counts_.size() + width_);
    }
    const std::uint32_t slot = free_slots_.back();
    free_slots_.pop_back();
    for (std::size_t i = 0; i < width_; ++i) counts_[slot * width_ + i] = counted_[i];
    return slot;
  }

  // Moves a slot's contents to mass_ and from_.
  void take(std::uint32_t slot) {
    budget_.release(slot_bytes() + Numbers::bytes(masses_[slot]));
    std::swap(mass_, masses_[slot]);
    Numbers::clear(masses_[slot]);
    for (std::size_t i = 0; i < width_; ++i) from_[i] = counts_[slot * width_ + i];
    free_slots_.push_back(slot);
  }

  std::uint32_t slot_apart(StateId state) {
    constexpr std::size_t most_combinations = 1 << 16;
    std::vector<std::uint32_t>& slots = slot_lists_[state];
    const auto at = std::ranges::partition_point(slots, [&](std::uint32_t slot) {
      return std::ranges::lexicographical_compare(counts_in(slot), counted_);
    });
    if (at != slots.end() && std::ranges::equal(counts_in(*at), counted_)) return *at;
    if (width_ > 1 && (slots.size() >= most_combinations || totals_.result_count() >= 4 * most_combinations))
      throw TooManyCombinations();
    return slots_[state] = *slots.insert(at, new_slot());
  }

  void arrive(StateId state, const Measures& step, const Share& share, const Number& mass) {
    for (std::size_t i = 0; i < width_; ++i) counted_[i] = from_[i] + measure_of(step, plan_.measures[i]);
    while (graph_.is_choice(state)) {  // which needs no number of its own
      const Edge taken = chain_.edges(state).front();
      for (std::size_t i = 0; i < width_; ++i)
        counted_[i] += measure_of(graph_.measures(taken), plan_.measures[i]);
      state = taken.target;
    }
    if (!holds_endings_ && graph_.kind(state) == Kind::terminal)
      return totals_.end(graph_.terminal(state), counted_, share, mass);
    std::uint32_t slot = slots_[state];
    if (plan_.apart) {
      slot = slot_apart(state);
    } else if (slot == no_slot) {
      slot = slots_[state] = new_slot();
    } else {
      for (std::size_t i = 0; i < width_; ++i) {
        const std::int64_t excess = counted_[i] - counts_[slot * width_ + i];
        if (excess != 0) totals_.add_to_mean(i, share, mass, excess);
      }
    }
    totals_.add(masses_[slot], share, mass);
  }

  void flow_from(StateId state) {
    if (!plan_.apart) return flow_from(state, slots_[state]);
    for (const std::uint32_t slot : std::exchange(slot_lists_[state], {})) flow_from(state, slot);
  }

  void flow_from(StateId state, std::uint32_t slot) {
    take(slot);
    if (graph_.kind(state) == Kind::simultaneous) return flow_through_cells(state);
    const Weight& total = chain_.total_weight(state);
    numbers_.divide(mass_, total);
    for (const Edge edge : chain_.edges(state))
      arrive(edge.target, graph_.measures(edge), numbers_.share(graph_.weight(edge), total), mass_);
  }

  void flow_through_cells(StateId state) {
    if constexpr (Numbers::can.matrices) {
      const auto& [rows, columns] = chain_.play(state);
      const std::vector<Share> row_shares = shares_of(rows, numbers_);
      const std::vector<Share> column_shares = shares_of(columns, numbers_);
      const Measures& step = graph_.simultaneous(state).measures;
      std::vector<StateId> next;
      for (std::size_t r = 0; r < rows.size(); ++r) {
        chain_.successors(state, rows[r].move, next);
        Number mass{};
        numbers_.add(mass, row_shares[r], mass_);
        for (std::size_t c = 0; c < columns.size(); ++c) {
          const std::uint32_t slot = slots_[next[columns[c].move]];
          if (holds_endings_ && slot != no_slot) {
            totals_.add(masses_[slot], column_shares[c], mass);
          } else {
            arrive(next[columns[c].move], step, column_shares[c], mass);
          }
        }
      }
    }
  }

  void flow_through(const StrongComponent& cycle) {
    const auto entries =
        std::ranges::count_if(cycle, [&](StateId state) { return slots_[state] != no_slot; });
    if (entries == 0) return;
    const Component component(graph_, cycle);
    if (component.is_closed()) return end_in(cycle);
    if constexpr (Numbers::can.exact) {
      // Each reduced entry has a denominator of its own, which a shared one would keep for ever.
      constexpr std::ptrdiff_t most_exact_entries = 16;
      const auto reduced = entries <= most_exact_entries
                               ? reduce_cycle(component, {.entries = entries_}, query_)
                               : std::nullopt;
      if (reduced) {
        for (const ReducedState& from : *reduced) flow_from(from);
        return;
      }
    }
    flow_by_visits(component);
  }

  void end_in(const StrongComponent& closed) {
    const Terminal endless{static_cast<int>(outcome_named(never_ends, schema_))};
    for (const StateId state : closed) {
      for (const Edge edge : graph_.edges(state)) {
        for (std::size_t i = 0; i < width_; ++i) {
          if (measure_of(graph_.measures(edge), plan_.measures[i]) != 0) totals_.merge(i);
        }
      }
      if (slots_[state] == no_slot) continue;
      take(slots_[state]);
      totals_.end(endless, from_, numbers_.share(1, 1), mass_);
    }
  }

  void flow_from(const ReducedState& from) {
    if (slots_[from.state] == no_slot) return;
    take(slots_[from.state]);
    numbers_.divide(mass_, from.total);
    for (const auto& [target, weight] : from.ways) {
      query_.monitor().poll();
      arrive(target, {}, numbers_.share(weight, from.total), mass_);
    }
    for (const auto& [measure, sign, weight] : from.counts) {
      const auto i =
          static_cast<std::size_t>(std::ranges::find(plan_.measures, measure) - plan_.measures.begin());
      if (i < width_) totals_.add_to_mean(i, numbers_.share(weight, from.total), mass_, sign);
    }
  }

  void flow_by_visits(const Component& component) {
    // All that enters is taken to have counted what the first did.
    std::vector<Number> visits(component.size());
    std::optional<std::vector<std::int64_t>> first;
    for (std::uint32_t place = 0; place < component.size(); ++place) {
      if (slots_[component.state(place)] == no_slot) continue;
      take(slots_[component.state(place)]);
      if (!first) first = from_;
      for (std::size_t i = 0; i < width_; ++i) {
        if (from_[i] != (*first)[i])
          totals_.add_to_mean(i, numbers_.share(1, 1), mass_, from_[i] - (*first)[i]);
      }
      visits[place] = mass_;
    }
    from_ = *first;
    count_visits(component, visits);
    for (std::uint32_t place = 0; place < component.size(); ++place) {
      query_.monitor().poll();
      flow_out(component, place, std::move(visits[place]));
    }
  }

  void count_visits(const Component& component, std::vector<Number>& entering) {
    LinearSystem<Numbers> system(component, query_.limits, query_.monitor());
    if constexpr (std::same_as<Numbers, CommonDenominator>) {
      std::vector<Rational> numerators;
      for (const Number& mass : entering) numerators.emplace_back(numbers_.numerator_of(mass));
      system.count_visits(numerators);
      LikeFractions visits = over_one_denominator(numerators);
      entering = numbers_.over(std::move(visits.numerators), visits.denominator);
    } else {
      system.count_visits(entering);
    }
  }

  void flow_out(const Component& component, std::uint32_t place, Number visits) {
    const Weight& total = graph_.total_weight(component.state(place));
    numbers_.divide(visits, total);
    const auto edges = component.edges(place);
    for (std::size_t e = 0; e < edges.size(); ++e) {
      const Measures& step = graph_.measures(edges[e]);
      const Share share = numbers_.share(graph_.weight(edges[e]), total);
      if (component.targets(place)[e] == Component::outside) {
        arrive(edges[e].target, step, share, visits);
        continue;
      }
      for (std::size_t i = 0; i < width_; ++i) {
        const std::int64_t amount = measure_of(step, plan_.measures[i]);
        if (amount != 0) totals_.add_to_mean(i, share, visits, amount);
      }
    }
  }

  Chain chain_;
  const Graph& graph_;
  const Schema& schema_;
  const ForwardPlan& plan_;
  const Query& query_;
  Numbers numbers_;
  Budget budget_;
  Totals<Numbers> totals_;
  std::size_t width_;
  bool holds_endings_;
  std::vector<bool> entries_;

  std::vector<std::uint32_t> slots_;  // by state
  // Where ways are kept apart: all of a state's slots, by rising counts.
  std::vector<std::vector<std::uint32_t>> slot_lists_;
  std::vector<Number> masses_;
  std::vector<std::int64_t> counts_;
  std::vector<std::uint32_t> free_slots_;

  Number mass_{};                      // of what is flowing now
  std::vector<std::int64_t> from_;     // what it had counted
  std::vector<std::int64_t> counted_;  // and with the step that it is taking
};

}  // namespace

Forwarded forward(const Chain& chain, StateId start, const Schema& schema, const ForwardPlan& plan,
                  NumberSystem system, const Query& query) {
  Forwarded result = with_number_system(system, chain.graph(), query, [&](auto make) {
    return ForwardPass(chain, schema, plan, make(), query).run(start);
  });
  result.answer.number_system = system;
  return result;
}

std::vector<std::size_t> all_measures(const Schema& schema) {
  std::vector<std::size_t> measures(schema.measures.size());
  std::iota(measures.begin(), measures.end(), 0);
  return measures;
}

}  // namespace oddsmith
