// Tail probabilities. Each is exact or an upper bound at every number of trials: none is asymptotic, so a
// test built on them never raises more false alarms than it promises.
#pragma once

#include <cstdint>
#include <span>

#include "solver/stats/sample.hpp"

namespace oddsmith {

using ChanceRange = Between<double>;

// Twice the smaller binomial tail, for the count and the chance in these ranges that agree best.
double binomial_p_value(std::uint64_t trials, CountRange count, ChanceRange chance);

// The least change of `chance`, either way, at which binomial_p_value falls to `level` nine times in ten.
// It is 1 if the trials are too few for that.
double detectable_shift(std::uint64_t trials, double chance, double level);

// Clopper and Pearson's interval, which covers the true chance at least `confidence` of the time.
ChanceRange confidence_interval(std::uint64_t trials, std::uint64_t count, double confidence);

struct Atom {
  long double value = 0;
  long double chance = 0;
};

long double mean_of(std::span<const Atom> distribution);

// Chernoff's bound, doubled, on a mean of trials lying as far out as the nearest point of `mean`.
double mean_p_value(std::uint64_t trials, RealRange mean, std::span<const Atom> distribution);

// The same, where all that is known of the distribution is its support and its mean (Hoeffding, 1963, theorem
// 1).
double bounded_mean_p_value(std::uint64_t trials, RealRange mean, RealRange support, RealRange true_mean);

// The least change of the mean, as a share of the support, that the two tests above are sure to catch nine
// times in ten.
double detectable_mean_shift(std::uint64_t trials, double level);

// For many small deviations at once, where one would use chi-squared if its error were bounded.
// Each atom's value is the count of a cell.
double scatter_p_value(std::uint64_t trials, std::span<const Atom> cells);

}  // namespace oddsmith
