// What each sweep adds to x is a term of a series, and follows from the term before without a subtraction.
// So even the least results are accurate. Once play has forgotten where it began, the terms shrink by one
// ratio at all places, and the rest of the series is geometric (Aitken, 1926). The sweeps that this takes do
// not depend on how seldom play leaves the cycle.
#include "solver/dp/cycles/iteration.hpp"

#include <algorithm>
#include <numeric>

#include "solver/number/interval.hpp"

namespace oddsmith {

Iteration::Iteration(const Component& component) : starts_(component.size() + 1), stays_(component.size()) {
  component.visit_steps({}, [&](const Component::Step& step) {
    if (step.target == step.source) return;
    const auto probability = quotient<double>(step.weight, step.total);
    stays_[step.source] += probability;
    if (step.target == Component::outside) return;
    ++starts_[step.source + 1];
    targets_.push_back(step.target);
    probabilities_.push_back(probability);
  });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (double& moves_on : stays_) moves_on = 1 / moves_on;
}

// Most steps lead to an earlier place, so values are swept upward and visits downward.
void Iteration::pull(Numbers& inputs, Numbers& terms) const {
  for (std::size_t place = 0; place < terms.size(); ++place) {
    double sum = std::exchange(inputs[place], 0);
    for (std::size_t step = starts_[place]; step < starts_[place + 1]; ++step)
      sum += probabilities_[step] * terms[targets_[step]];
    terms[place] = sum * stays_[place];
  }
}

void Iteration::push(Numbers& inputs, Numbers& terms) const {
  for (std::size_t place = terms.size(); place-- > 0;) {
    const double visits = terms[place] = std::exchange(inputs[place], 0) * stays_[place];
    for (std::size_t step = starts_[place]; step < starts_[place + 1]; ++step)
      inputs[targets_[step]] += probabilities_[step] * visits;
  }
}

// For a b whose entries are from 0 to 1.
bool Iteration::sum_series(Numbers& b, bool transposed,
                           const std::function<bool(std::size_t)>& goes_on) const {
  constexpr double least_sum = 1e-280;  // less is left to the elimination, whose numbers reach lower
  if (std::ranges::max(b) == 0) return true;
  Numbers sums(b.size());
  Numbers terms(b.size());
  Numbers last;
  double last_total = 0;
  for (std::size_t sweeps = 1;; ++sweeps) {
    last = terms;
    transposed ? push(b, terms) : pull(b, terms);
    std::ranges::transform(sums, terms, sums.begin(), std::plus());
    const double total = std::reduce(terms.begin(), terms.end());
    const double ratio = total == 0 ? 0 : total / std::exchange(last_total, total);
    const double rest = ratio / (1 - ratio);  // of the series, in latest terms
    const double tolerance = std::max(1e-11, 64 * epsilon<double> * rest) / (1 + rest) / (1 + rest);
    bool is_geometric = ratio < 1 && rest < 0x1p-16 / epsilon<double>;
    for (std::size_t place = 0; is_geometric && place < b.size(); ++place) {
      const double sum = sums[place] + rest * terms[place];
      is_geometric = sum > least_sum && std::abs(terms[place] - ratio * last[place]) <= tolerance * sum;
    }
    if (is_geometric) {
      std::ranges::transform(sums, terms, b.begin(), [&](auto sum, auto term) { return sum + rest * term; });
      return true;
    }
    if (!goes_on(sweeps)) return false;
  }
}

bool Iteration::solve(std::span<long double> b, bool transposed,
                      const std::function<bool(std::size_t)>& goes_on) const {
  long double scale = negligible<long double>;
  for (const long double x : b) scale = std::max(scale, std::abs(x));
  Numbers gains;
  Numbers losses;
  for (const long double x : b) {
    gains.push_back(static_cast<double>(std::max(x, 0.0L) / scale));
    losses.push_back(static_cast<double>(std::max(-x, 0.0L) / scale));
  }
  if (!sum_series(gains, transposed, goes_on) || !sum_series(losses, transposed, goes_on)) return false;
  std::ranges::transform(gains, losses, b.begin(),
                         [&](long double gain, long double loss) { return (gain - loss) * scale; });
  return true;
}

}  // namespace oddsmith
