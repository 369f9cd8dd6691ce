#include "api/write/histogram.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace oddsmith::api {
namespace {

// Sums are taken in bounds, as those of long fractions are slow, and exactly only where bounds cannot tell.
std::optional<std::int64_t> quantile(const Distribution& distribution, const Rational& share) {
  Value running;
  for (auto at = distribution.values.begin(); at != distribution.values.end(); ++at) {
    running = running + at->second.as_bounds();
    if (running.upper() < share) continue;
    if (running.lower() >= share) return at->first;
    Value exactly;
    std::for_each(distribution.values.begin(), std::next(at),
                  [&](const auto& entry) { exactly = exactly + entry.second; });
    if (exactly.upper() >= share) return at->first;
  }
  return std::nullopt;
}

std::string quantile_name(const Distribution& distribution, int percent) {
  const auto amount = quantile(distribution, ratio(percent, 100));
  return amount ? std::to_string(*amount) : "infinite";
}

// The likely values in bins of equal width, and each tail in one.
void group(const Distribution& distribution, Histogram& histogram) {
  constexpr std::int64_t most_bins = 32;
  const std::int64_t first =
      quantile(distribution, ratio(1, 1000)).value_or(distribution.values.begin()->first);
  const std::int64_t last =
      quantile(distribution, ratio(999, 1000)).value_or(distribution.values.rbegin()->first);
  const std::int64_t width = (last - first) / most_bins + 1;
  const auto bin_of = [&](std::int64_t amount) {
    return amount < first ? -1 : std::min(amount - first, last - first + width) / width;
  };
  for (auto at = distribution.values.begin(); at != distribution.values.end();) {
    const std::int64_t from = at->first;
    std::int64_t to = from;
    Value sum;
    for (; at != distribution.values.end() && bin_of(at->first) == bin_of(from); ++at) {
      to = at->first;
      sum = sum + at->second.as_bounds();
    }
    histogram.bins.emplace_back(from == to ? std::to_string(from) : fmt::format("{}..{}", from, to), sum);
  }
}

}  // namespace

Histogram histogram_of(const Distribution& distribution) {
  constexpr std::size_t most_values = 32;
  Histogram histogram{.grouped = distribution.values.size() > most_values,
                      .low = quantile_name(distribution, 5),
                      .median = quantile_name(distribution, 50),
                      .high = quantile_name(distribution, 95)};
  if (histogram.grouped) {
    group(distribution, histogram);
  } else {
    for (const auto& [amount, probability] : distribution.values) {
      histogram.bins.emplace_back(std::to_string(amount), probability);
    }
  }
  if (distribution.more) histogram.bins.emplace_back("more", *distribution.more);
  return histogram;
}

}  // namespace oddsmith::api
