#include "solver/dp/cycles/levels.hpp"

#include <fmt/format.h>

#include <bit>
#include <map>

#include "solver/dp/cycles/level_chain.hpp"
#include "solver/dp/cycles/linear_system.hpp"
#include "solver/dp/number_systems.hpp"
#include "solver/error.hpp"

namespace oddsmith {
namespace {

using Fate = LevelChain::Fate;

// Plain floating point, for a joint distribution and for foreseeing the work.
struct Estimates {
  static constexpr Abilities can{.cycles = true};
  using Number = double;
  using Share = double;

  static constexpr double least = 1e-280;  // what is smaller counts as this, since underflows are slow

  static double constant(double x) { return x; }
  static double share(const Weight& weight, const Weight& total) { return quotient<double>(weight, total); }
  static void add(double& sum, double share, double x) { sum += share * x; }
  static void divide(double& x, const Weight& /*total*/) { x = std::max(x, least); }
  static void clear(double& x) { x = 0; }
};

// Replaces what enters a kept cycle by the visits to its places.
template <class Number>
using CountVisits = std::function<void(std::vector<Number>&)>;

CountVisits<double> visit_counter(const Estimates& /*numbers*/, const LevelChain::KeptCycle& cycle,
                                  const Query& /*query*/) {
  return [&cycle](std::vector<double>& entering) {
    std::vector<long double> visits(entering.begin(), entering.end());
    cycle.proposer->solve(visits, true);
    entering.assign(visits.begin(), visits.end());
  };
}

template <class Float>
CountVisits<Interval<Float>> visit_counter(const Bounds<Float>& /*numbers*/,
                                           const LevelChain::KeptCycle& cycle, const Query& query) {
  return [system = std::make_shared<BoundedSystem<Float>>(cycle.component, query.limits, query.monitor())](
             auto& entering) { system->count_visits(entering); };
}

template <class Numbers>
class LevelPass {
 public:
  using Number = typename Numbers::Number;

  LevelPass(const LevelChain& chain, Numbers& numbers, const Query& query)
      : chain_(chain),
        numbers_(numbers),
        masses_(chain.nodes.size()),
        active_((chain.nodes.size() + 63) / 64) {
    for (const LevelChain::Node& node : chain.nodes) {
      for (std::size_t link = node.first_link; link < node.end_link; ++link)
        shares_.push_back(numbers_.share(chain.links[link].weight, node.total));
    }
    if constexpr (!Numbers::can.exact) {
      for (const LevelChain::KeptCycle& cycle : chain.cycles)
        counters_.push_back(visit_counter(numbers_, cycle, query));
    }
    waiting_[chain.start_level].emplace_back(chain.start, numbers_.constant(1));
  }

  bool is_done() const { return waiting_.empty(); }
  std::int64_t next_total() const { return chain_.sign * waiting_.begin()->first; }
  std::size_t work() const { return work_; }

  // The probability that has yet to end.
  Number remainder() const {
    Number sum{};
    for (const auto& [level, arrivals] : waiting_) {
      for (const auto& [node, mass] : arrivals) numbers_.add(sum, whole_, mass);
    }
    return sum;
  }

  // Works through the lowest level, and calls `end` with each node at which some probability stops.
  template <class End>
  void advance(const End& end) {
    level_ = waiting_.begin()->first;
    spare_ = std::move(waiting_.begin()->second);
    waiting_.erase(waiting_.begin());
    for (auto& [node, mass] : spare_) {
      if (activate(node)) {
        masses_[node] = std::move(mass);
      } else {
        numbers_.add(masses_[node], whole_, mass);
      }
    }
    spare_.clear();
    last_rise_ = 0;
    for (std::size_t word = 0; word < active_.size(); ++word) {
      while (active_[word] != 0) {
        const std::size_t index = 64 * word + std::countr_zero(active_[word]);
        active_[word] &= active_[word] - 1;
        visit(chain_.nodes[index], masses_[index], end);
        Numbers::clear(masses_[index]);
      }
    }
    work_ += active_.size() / 16;
  }

 private:
  using Arrivals = std::vector<std::pair<std::uint32_t, Number>>;

  // Whether it was idle.
  bool activate(std::uint32_t node) {
    const std::uint64_t bit = std::uint64_t{1} << (node % 64);
    return (std::exchange(active_[node / 64], active_[node / 64] | bit) & bit) == 0;
  }

  void flow_on(const LevelChain::Node& node, Number& mass) {
    numbers_.divide(mass, node.total);
    for (std::size_t link = node.first_link; link < node.end_link; ++link) {
      activate(chain_.links[link].target);
      numbers_.add(masses_[chain_.links[link].target], shares_[link], mass);
    }
    work_ += node.end_link - node.first_link;
  }

  void flow_through(std::uint32_t cycle) {
    const std::uint32_t first = chain_.cycles[cycle].first_node;
    const Component& component = chain_.cycles[cycle].component;
    std::vector<Number> visits;
    for (std::uint32_t node = first; node < first + component.size(); ++node) {
      visits.push_back(std::exchange(masses_[node], Number{}));
      active_[node / 64] &= ~(std::uint64_t{1} << (node % 64));
    }
    counters_.at(cycle)(visits);
    for (std::uint32_t place = 0; place < component.size(); ++place)
      flow_on(chain_.nodes[first + place], visits[place]);
    work_ += component.edge_count();
  }

  template <class End>
  void visit(const LevelChain::Node& node, Number& mass, const End& end) {
    if (node.fate == Fate::flows_on) {
      flow_on(node, mass);
    } else if (node.fate == Fate::circles) {
      flow_through(node.target);
    } else if (node.fate == Fate::climbs) {
      if (node.rise != last_rise_)
        last_arrivals_ = &waiting_.try_emplace(level_ + node.rise, std::move(spare_)).first->second;
      last_rise_ = node.rise;
      last_arrivals_->emplace_back(node.target, std::exchange(mass, Number{}));
    } else {
      end(node, mass);
    }
  }

  const LevelChain& chain_;
  Numbers& numbers_;
  typename Numbers::Share whole_ = numbers_.share(1, 1);
  std::vector<typename Numbers::Share> shares_;  // by link
  std::vector<CountVisits<Number>> counters_;    // by kept cycle
  std::map<std::int64_t, Arrivals> waiting_;     // by level
  std::int64_t level_ = 0;
  std::vector<Number> masses_;         // by node, in this level
  std::vector<std::uint64_t> active_;  // a bit for each that has some
  Arrivals spare_;                     // empty, with memory for the next level
  std::int64_t last_rise_ = 0;
  Arrivals* last_arrivals_ = nullptr;
  std::size_t work_ = 0;
};

// Refuses a distribution that has too many values, or takes too many steps to work out. Sooner or later its
// tail shrinks at a steady rate, which tells that long before.
class Forecast {
 public:
  Forecast(const LevelChain& chain, double tail, const Limits& limits, std::string measure, Message way_out)
      : tail_(tail),
        max_states_(std::min(limits.max_states, most_states_ever)),
        measure_(std::move(measure)),
        way_out_(std::move(way_out)),
        first_forecast_(std::max<std::size_t>(1024, 32 * chain.nodes.size())) {}

  void check(std::size_t levels, std::size_t work, double remainder) {
    require(static_cast<double>(levels), static_cast<double>(work), 1);
    if (!std::has_single_bit(levels)) return;
    const auto done = static_cast<double>(levels);
    const double rate = std::log(std::exchange(last_remainder_, remainder) / remainder) / (done / 2);
    const bool is_steady = rate > 0 && std::abs(rate - std::exchange(last_rate_, rate)) < rate / 50;
    if (levels < first_forecast_ || !is_steady) return;
    const double expected = done + std::log(remainder / tail_) / rate;
    require(expected, static_cast<double>(work) * expected / done, 1.05);
  }

 private:
  void require(double values, double steps, double allowance) const {
    const auto states = static_cast<double>(max_states_);
    const bool has_too_many = values > allowance * states / 2;
    if (!has_too_many && steps <= allowance * 64 * states) return;
    std::vector<Message> ways_out{way_out_, use_simulate()};
    if (allowance > 1 && std::max(2 * values, steps / 64) < most_states_ever)
      ways_out.push_back(message("raise {max-states}"));
    const std::string size =
        fmt::format("{} {:.2g}", allowance > 1 ? "about" : "over", has_too_many ? values : steps);
    throw LimitError(
        has_too_many
            ? message("the distribution of '{}' has {} values, past the limit of {}, half of {max-states}",
                      measure_, size, max_states_ / 2)
            : message("the distribution of '{}' takes {} steps, past the limit of {}, 64 times {max-states}",
                      measure_, size, 64 * max_states_),
        ways_out);
  }

  double tail_;
  std::size_t max_states_;
  std::string measure_;
  Message way_out_;
  std::size_t first_forecast_;
  double last_remainder_ = 1;
  double last_rate_ = 0;
};

struct Estimated {
  std::size_t levels = 0;
  double remainder = 0;
  std::int64_t next_total = 0;  // where any remains
};

// Goes on until less than `tail` remains, calling `end` with each total, node and probability.
template <class End>
Estimated estimate(const LevelChain& chain, double tail, Forecast forecast, const Query& query,
                   const End& end) {
  Estimates numbers;
  LevelPass pass(chain, numbers, query);
  std::size_t levels = 0;
  double remainder = 1;
  // Subtraction is cheap, and good enough until half is gone.
  for (double last_sum = 1; !pass.is_done() && remainder >= tail;
       forecast.check(++levels, pass.work(), remainder)) {
    query.monitor().report("unrolling the cycles", levels, 0);
    const std::int64_t total = pass.next_total();
    pass.advance([&](const LevelChain::Node& node, double mass) {
      remainder -= mass;
      end(total, node, mass);
    });
    if (remainder < std::max(last_sum / 2, tail)) remainder = last_sum = pass.remainder();
  }
  if (pass.is_done()) return {levels};
  return {levels, std::max(remainder, Estimates::least), pass.next_total()};
}

// Exact probabilities are copied and written out as digits, which takes many times their own size.
class ListBudget {
 public:
  ListBudget(const Limits& limits, std::string measure)
      : limit_(limits.max_bytes / 16), measure_(std::move(measure)) {}

  // The numbers grow as the list does, so `share_done` of it takes the square of that share of the memory.
  void hold(std::size_t bytes, std::optional<double> share_done) {
    held_ += 2 * bytes;  // with the denominator
    const double foreseen = share_done ? static_cast<double>(held_) / (*share_done * *share_done) : 0;
    if (held_ <= limit_ && foreseen <= 4 * static_cast<double>(limit_)) return;
    throw LongFractionsError(
        message(
            "the exact distribution of '{}' needs more than the limit of {} MiB, a sixteenth of {max-memory}",
            measure_, limit_ >> 20),
        {message("use {arithmetic=bounds}")});
  }

 private:
  std::size_t limit_;
  std::string measure_;
  std::size_t held_ = 0;
};

// The pass stops by all that has yet to end, but only some of that would have been listed.
void cut_tail(Distribution& distribution, int sign, const Rational& tail, Value& cut) {
  for (auto& values = distribution.values; !values.empty();) {
    const auto last = sign > 0 ? std::prev(values.end()) : values.begin();
    Value longer_cut = cut + last->second;
    if (longer_cut.upper() >= tail) return;
    cut = std::move(longer_cut);
    values.erase(last);
  }
}

// Nothing until the levels have settled to their usual size.
std::optional<double> share_done(std::size_t done, std::size_t levels, const LevelChain& chain) {
  if (done <= 1024 + 2 * chain.nodes.size() || done >= levels) return std::nullopt;
  return static_cast<double>(done) / static_cast<double>(levels);
}

template <class Numbers>
Distribution list_values(const LevelChain& chain, Numbers numbers, std::size_t levels,
                         const GivenOutcome& condition, ListBudget budget, const Query& query) {
  using Number = typename Numbers::Number;
  const Rational tail = condition.probability.lower() * from_float(query.tail);
  const auto whole = numbers.share(1, 1);
  LevelPass pass(chain, numbers, query);
  Distribution distribution;
  Number ended{};
  std::optional<Number> for_ever;
  const auto goes_on = [&](std::size_t done) {
    if (query.last_total) return chain.sign * pass.next_total() <= chain.sign * *query.last_total;
    return done < levels || numbers.value(pass.remainder()).upper() >= tail;
  };
  const double spent_before = query.monitor().spent();
  for (std::size_t done = 0; !pass.is_done() && goes_on(done); ++done) {
    if (done < levels) {  // later levels have longer numbers, and so cost no less
      query.monitor().guess((query.monitor().spent() - spent_before) * static_cast<double>(levels - done) /
                            static_cast<double>(done + 1));
    }
    query.monitor().report("writing out distributions", done, levels);
    const std::int64_t total = pass.next_total();
    std::optional<Number> here;
    pass.advance([&](const LevelChain::Node& node, const Number& mass) {
      if (node.fate == Fate::dropped) return;
      std::optional<Number>& sum = node.fate == Fate::ends ? here : for_ever;
      numbers.add(sum ? *sum : sum.emplace(), whole, mass);
      if (condition.outcome) numbers.add(ended, whole, mass);
    });
    if (!here) continue;
    budget.hold(Numbers::bytes(*here), share_done(done, levels, chain));
    distribution.values.emplace(total, numbers.value(*here));
  }
  if (for_ever) distribution.more = numbers.value(*for_ever);
  if (pass.is_done()) return distribution;
  Value cut =
      condition.outcome ? condition.probability + numbers.value(ended) * -1 : numbers.value(pass.remainder());
  if (!query.last_total) cut_tail(distribution, chain.sign, tail, cut);
  distribution.more = distribution.more.value_or(Value()) + cut;
  return distribution;
}

}  // namespace

Distribution distribution_by_levels(const CyclicChain& chain, std::size_t measure,
                                    const GivenOutcome& condition, const Query& query) {
  const std::string& name = chain.schema.measures[measure];
  LevelChain one_level = level_chain(chain, measure, condition, true, query);
  const double tail = std::max(query.tail * condition.probability.approx(), 1e-250);
  const Forecast forecast(one_level, tail, query.limits, name, message("leave out {distributions}"));
  const std::size_t levels =
      query.last_total ? 0 : estimate(one_level, tail, forecast, query, [](auto&&...) {}).levels;

  const ListBudget budget(query.limits, name);
  const bool as_bounds = query.arithmetic == Arithmetic::bounds;
  std::vector<NumberSystem> systems{NumberSystem::common_denominator};
  // Floats are cut off near the least double, and so cannot show that less than a smaller tail remains.
  if (as_bounds && tail > 1e-250)
    systems.insert(systems.begin(), {NumberSystem::long_doubles, NumberSystem::quads});
  return try_in_turn(systems, query.arithmetic, [&](NumberSystem system) {
    if (system == NumberSystem::long_doubles)
      return list_values(one_level, Bounds<long double>(), levels, condition, budget, query);
    if (system == NumberSystem::quads)
      return list_values(one_level, Bounds<Quad>(), levels, condition, budget, query);
    if (!one_level.cycles.empty()) one_level = level_chain(chain, measure, condition, false, query);
    return list_values(one_level, CommonDenominator(query.monitor(), as_bounds), levels, condition, budget,
                       query);
  });
}

JointDistribution joint_by_levels(const CyclicChain& chain, std::size_t measure, const Query& query) {
  const std::string& name = chain.schema.measures[measure];
  const LevelChain one_level = level_chain(chain, measure, {}, true, query);
  const Forecast forecast(one_level, endless_joint_tail, query.limits, name,
                          message("check results without '{}'", name));
  JointDistribution joint;
  std::map<int, std::size_t> result_of;  // where each outcome was last listed
  const auto list = [&](std::int64_t total, const LevelChain::Node& node, double mass) {
    const auto [last, is_new] = result_of.try_emplace(node.outcome);
    if (is_new || joint.results[last->second].measures[measure] != total) {
      last->second = joint.results.size();
      joint.results.push_back({node.outcome, Measures(chain.schema.measures.size())});
      joint.results.back().measures[measure] = total;
    }
    joint.results[last->second].probability += mass;
  };
  const Estimated estimated = estimate(one_level, endless_joint_tail, forecast, query, list);
  joint.unlisted = estimated.remainder;
  joint.unlisted_ranges.resize(chain.schema.measures.size());
  constexpr std::int64_t endless = INT64_MAX;
  joint.unlisted_ranges[measure] = one_level.sign > 0 ? std::pair(estimated.next_total, endless)
                                                      : std::pair(-endless, estimated.next_total);
  return joint;
}

}  // namespace oddsmith
