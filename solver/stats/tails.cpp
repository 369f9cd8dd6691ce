#include "solver/stats/tails.hpp"

#include <algorithm>
#include <array>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>
#include <numeric>
#include <optional>
#include <vector>

namespace oddsmith {
namespace {

constexpr double wanted_power = 0.9;

// P(X >= count) for X binomial.
double chance_of_at_least(std::uint64_t count, std::uint64_t trials, double chance) {
  if (count == 0) return 1;
  if (count > trials) return 0;
  return boost::math::ibeta(static_cast<double>(count), static_cast<double>(trials - count + 1),
                            std::clamp(chance, 0.0, 1.0));
}

double chance_of_at_most(std::uint64_t count, std::uint64_t trials, double chance) {
  if (count >= trials) return 1;
  return boost::math::ibetac(static_cast<double>(count + 1), static_cast<double>(trials - count),
                             std::clamp(chance, 0.0, 1.0));
}

// The point between `no` and `yes` from which `holds` is true, approached from the side of `yes`.
template <class Number, class Predicate>
Number boundary_of(Number no, Number yes, Predicate holds) {
  for (int step = 0; step < 64; ++step) {
    const Number middle = std::midpoint(no, yes);
    if (middle == no || middle == yes) break;
    (holds(middle) ? yes : no) = middle;
  }
  return yes;
}

// Nothing if not even certainty would be caught.
std::optional<double> detectable_rise(std::uint64_t trials, double chance, double level) {
  const auto fails = [&](std::uint64_t count) {
    return 2 * chance_of_at_least(count, trials, chance) <= level;
  };
  if (!fails(trials)) return std::nullopt;
  const auto critical = boundary_of<std::uint64_t>(0, trials, fails);
  // By Cantelli's inequality the answer is no further out, and bisection then stays clear of slow cases.
  const auto n = static_cast<double>(trials);
  const double far = std::min(1.0, static_cast<double>(critical) / n + 2 / std::sqrt(n));
  const auto caught = [&](double p) { return chance_of_at_least(critical, trials, p) >= wanted_power; };
  return boundary_of(chance, far, caught) - chance;
}

long double total_chance(std::span<const Atom> atoms) {
  long double total = 0;
  for (const Atom& atom : atoms) total += atom.chance;
  return total;
}

}  // namespace

double binomial_p_value(std::uint64_t trials, CountRange count, ChanceRange chance) {
  // A chance is a rounded sum, which matters where it rounds to 1.
  constexpr double rounding = 1e-13;
  chance = {chance.least * (1 - rounding), chance.most * (1 + rounding)};
  const auto n = static_cast<double>(trials);
  double tail = 1;
  if (static_cast<double>(count.least) > n * chance.most)
    tail = chance_of_at_least(count.least, trials, chance.most);
  if (static_cast<double>(count.most) < n * chance.least)
    tail = chance_of_at_most(count.most, trials, chance.least);
  return std::min(1.0, 2 * tail);
}

double detectable_shift(std::uint64_t trials, double chance, double level) {
  const std::optional<double> rise = detectable_rise(trials, chance, level);
  const std::optional<double> fall = detectable_rise(trials, 1 - chance, level);
  const double shift = std::max(rise.value_or(0), fall.value_or(0));
  // A direction in which nothing is caught does no harm if there is no room for such a shift.
  return (rise || shift > 1 - chance) && (fall || shift > chance) ? shift : 1;
}

ChanceRange confidence_interval(std::uint64_t trials, std::uint64_t count, double confidence) {
  const double tail = (1 - confidence) / 2;
  const double rate = static_cast<double>(count) / static_cast<double>(trials);
  return {boundary_of(rate, 0.0, [&](double p) { return chance_of_at_least(count, trials, p) <= tail; }),
          boundary_of(rate, 1.0, [&](double p) { return chance_of_at_most(count, trials, p) <= tail; })};
}

long double mean_of(std::span<const Atom> distribution) {
  long double sum = 0;
  for (const Atom& atom : distribution) sum += atom.value * atom.chance;
  return sum / total_chance(distribution);
}

// P(mean >= x) <= (E exp(t (X - x)))^trials for every t >= 0, so a rough search for the best t is safe.
double mean_p_value(std::uint64_t trials, RealRange mean, std::span<const Atom> distribution) {
  const long double expected = mean_of(distribution);
  const long double nearest = std::clamp(expected, mean.least, mean.most);
  if (nearest == expected) return 1;
  const long double side = nearest > expected ? 1 : -1;
  std::vector<Atom> gaps;
  for (const Atom& atom : distribution) {
    if (atom.chance > 0) gaps.push_back({side * (atom.value - nearest), atom.chance});
  }
  const auto is_rising = [&](float log_t) {
    const long double t = std::exp(log_t);
    long double slope = 0;
    for (const Atom& gap : gaps) slope += gap.chance * gap.value * std::exp(t * gap.value);
    return slope > 0;
  };
  const long double t = std::exp(boundary_of(-70.0F, 7.0F, is_rising));
  long double excess = 0;
  for (const Atom& gap : gaps) excess += gap.chance * std::expm1(t * gap.value);
  const long double per_trial = std::log1p(std::max(excess / total_chance(gaps), -1.0L));
  return static_cast<double>(std::min(1.0L, 2 * std::exp(per_trial * trials)));
}

// Of all distributions with that support and mean, the one on the two ends has the largest Chernoff bound.
double bounded_mean_p_value(std::uint64_t trials, RealRange mean, RealRange support, RealRange true_mean) {
  if (mean.least <= true_mean.most && true_mean.least <= mean.most) return 1;
  if (mean.least > support.most || mean.most < support.least) return 0;
  const auto share = [&](long double x) { return (x - support.least) / (support.most - support.least); };
  const long double high =
      std::clamp(share(std::clamp(mean.least, true_mean.least, true_mean.most)), 0.0L, 1.0L);
  const std::array<Atom, 2> ends = {{{0, 1 - high}, {1, high}}};
  return mean_p_value(trials, {share(mean.least), share(mean.most)}, ends);
}

double detectable_mean_shift(std::uint64_t trials, double level) {
  const auto deviation = [&](double tail) {
    return std::sqrt(-std::log(tail) / (2 * static_cast<double>(trials)));
  };
  return deviation(level / 2) + deviation(1 - wanted_power);
}

// Draw the cells' chances from a Dirichlet distribution centred on the true ones. The likelihood of the
// counts under that mixture, over their true likelihood, has mean 1; so by Markov's inequality its inverse is
// a p-value. The average over several concentrations has mean 1 too, and serves deviations large and small.
double scatter_p_value(std::uint64_t trials, std::span<const Atom> cells) {
  constexpr std::array<long double, 6> concentrations = {1.0L / 64, 1.0L / 8, 1.0L / 2, 2, 8, 32};
  const auto log_rising = [](long double from, long double steps) {
    return std::lgamma(from + steps) - std::lgamma(from);
  };
  const long double total = total_chance(cells);
  long double ratios = 0;
  for (const long double per_trial : concentrations) {
    const long double weight = per_trial * trials;
    long double log_ratio = -log_rising(weight, trials);
    for (const Atom& cell : cells) {
      if (cell.value == 0) continue;
      if (cell.chance == 0) return 0;
      const long double chance = cell.chance / total;
      log_ratio += log_rising(weight * chance, cell.value) - cell.value * std::log(chance);
    }
    ratios += std::exp(log_ratio);
  }
  return static_cast<double>(std::min(1.0L, concentrations.size() / ratios));
}

}  // namespace oddsmith
