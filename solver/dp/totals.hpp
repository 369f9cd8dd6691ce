#pragma once

#include <map>
#include <span>
#include <utility>
#include <vector>

#include "solver/dp/arithmetic.hpp"
#include "solver/dp/forward.hpp"

namespace oddsmith {

// What a forward pass adds up at the endings.
template <class Numbers>
class Totals {
 public:
  using Number = typename Numbers::Number;
  using Share = typename Numbers::Share;

  Totals(const Schema& schema, const ForwardPlan& plan, const Query& query, Numbers& numbers, Budget& budget)
      : schema_(schema),
        plan_(plan),
        query_(query),
        numbers_(numbers),
        budget_(budget),
        outcomes_(schema.outcomes.size()),
        means_(plan.measures.size()),
        distributions_(plan.measures.size()),
        merged_(schema.measures.size()),
        is_in_joint_(schema.measures.size(), true),
        has_joint_(plan.joint) {
    for (const std::size_t ignored : query.joint_ignores) {
      if (ignored < is_in_joint_.size()) is_in_joint_[ignored] = false;
    }
  }

  void add(Number& sum, const Share& share, const Number& mass, std::int64_t times = 1) {
    budget_.release(Numbers::bytes(sum));
    numbers_.add(sum, share, mass, times);
    budget_.hold(Numbers::bytes(sum));
  }

  // These take a measure by its position in the plan.
  void merge(std::size_t i) {
    merged_[plan_.measures[i]] = true;
    if (is_in_joint_[plan_.measures[i]]) has_joint_ = false;
  }

  void add_to_mean(std::size_t i, const Share& share, const Number& mass, std::int64_t amount) {
    merge(i);
    if (!plan_.given) add(means_[i], share, mass, amount);
  }

  void end(const Terminal& terminal, std::span<const std::int64_t> counted, const Share& share,
           const Number& mass) {
    add(outcomes_[terminal.outcome], share, mass);
    if (schema_.has_payoff && terminal.payoff != 0) add(paid_[terminal.payoff], share, mass);
    const auto total = [&](std::size_t i) {
      return counted[i] + measure_of(terminal.measures, plan_.measures[i]);
    };
    for (std::size_t i = 0; i < counted.size() && plan_.given.value_or(terminal.outcome) == terminal.outcome;
         ++i) {
      if (!centres_means() && total(i) != 0) add(means_[i], share, mass, total(i));
      if (centres_means() || (plan_.distributions && !merged_[plan_.measures[i]]))
        add(distributions_[i][total(i)], share, mass);
    }
    if (!has_joint_) return;
    Measures result(schema_.measures.size());
    for (std::size_t i = 0; i < counted.size(); ++i) {
      if (is_in_joint_[plan_.measures[i]]) result[plan_.measures[i]] = total(i);
    }
    Number part{};
    numbers_.add(part, share, mass);
    joint_[{terminal.outcome, std::move(result)}] += Numbers::approx(part);
  }

  std::size_t result_count() const { return joint_.size(); }

  Forwarded finish() && {
    Answer answer{schema_};
    for (const Number& outcome : outcomes_) {
      query_.monitor().poll();
      answer.outcomes.push_back(numbers_.value(outcome));
    }
    if (schema_.has_payoff) answer.payoff = mean_payoff();
    answer.means.resize(schema_.measures.size());
    answer.distributions.resize(plan_.distributions ? schema_.measures.size() : 0);
    for (std::size_t i = 0; i < plan_.measures.size(); ++i) {
      const std::size_t m = plan_.measures[i];
      answer.means[m] = centres_means() ? centred_mean(i) : numbers_.value(means_[i]);
      if (plan_.distributions && !merged_[m]) answer.distributions[m] = distribution_of(distributions_[i]);
    }
    if (!has_joint_) joint_.clear();
    for (const auto& [result, probability] : joint_)
      answer.joint.results.push_back({result.first, result.second, probability});
    return {std::move(answer), std::move(merged_)};
  }

 private:
  // The probabilities of the totals sum to exactly 1. So their errors need count only by how far each total
  // is from the mean, which in a long game is far less than the total.
  bool centres_means() const { return !Numbers::can.exact && !plan_.given; }

  Value centred_mean(std::size_t i) {
    double near = 0;
    for (const auto& [total, mass] : distributions_[i])
      near += static_cast<double>(total) * Numbers::approx(mass);
    const auto centre = static_cast<std::int64_t>(near);
    for (const auto& [total, mass] : distributions_[i]) {
      if (total != centre) add(means_[i], numbers_.share(1, 1), mass, total - centre);
    }
    return numbers_.value(means_[i]) + Value(centre);
  }

  Value mean_payoff() const {
    Value mean = numbers_.value(Number{});
    for (const auto& [payoff, mass] : paid_) mean = mean + numbers_.value(mass) * payoff;
    if (mean.is_narrow()) return mean;
    if constexpr (Numbers::can.exact) {  // its rounding was too coarse for payoffs this large
      Rational exact;
      for (const auto& [payoff, mass] : paid_) exact += Numbers::exact(mass) * payoff;
      return exact;
    }
    throw Outgrown();
  }

  Distribution distribution_of(std::map<std::int64_t, Number>& masses) const {
    Distribution distribution;
    for (auto& [amount, mass] : masses) {
      query_.monitor().report("writing out distributions", distribution.values.size(), masses.size());
      distribution.values.emplace(amount, numbers_.value(std::exchange(mass, Number{})));
    }
    return distribution;
  }

  const Schema& schema_;
  const ForwardPlan& plan_;
  const Query& query_;
  Numbers& numbers_;
  Budget& budget_;
  std::vector<Number> outcomes_;
  std::vector<Number> means_;
  std::map<Rational, Number> paid_;
  std::vector<std::map<std::int64_t, Number>> distributions_;
  std::map<std::pair<int, Measures>, double> joint_;
  std::vector<bool> merged_;
  std::vector<bool> is_in_joint_;
  bool has_joint_;
};

}  // namespace oddsmith
