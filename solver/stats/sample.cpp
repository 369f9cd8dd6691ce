#include "solver/stats/sample.hpp"

#include <algorithm>

namespace oddsmith {
namespace {

Frequencies marginal_of(const Frequencies& histogram, std::uint64_t trials, Column column) {
  Frequencies marginal;
  const auto is_kept = [column](Column other) { return other == column || other == outcome_column; };
  std::ranges::copy_if(histogram.columns, std::back_inserter(marginal.columns), is_kept);
  if (marginal.columns == histogram.columns) return histogram;
  std::uint64_t unlisted = trials;
  for (const auto& [key, entry] : histogram.entries) {
    Measures kept;
    for (std::size_t i = 0; i < key.size(); ++i) {
      if (is_kept(histogram.columns[i])) kept.push_back(key[i]);
    }
    Frequencies::Entry& sum =
        marginal.entries.try_emplace(kept, Frequencies::Entry{{}, entry.line}).first->second;
    sum.count += entry.count;
    sum.line = std::min(sum.line, entry.line);
    unlisted -= std::min(unlisted, entry.count.least);
  }
  for (auto& [key, sum] : marginal.entries) sum.count.most += unlisted;
  return marginal;
}

}  // namespace

Sample marginal_of(const Sample& sample, Column column) {
  Sample marginal{.trials = sample.trials};
  for (const Frequencies& histogram : sample.histograms) {
    if (std::ranges::count(histogram.columns, column) > 0)
      marginal.histograms.push_back(marginal_of(histogram, sample.trials, column));
  }
  const auto mean = sample.means.find(column == outcome_column ? payoff_column : column);
  if (mean != sample.means.end()) marginal.means.insert(*mean);
  if (column == outcome_column) marginal.payoffs = sample.payoffs;
  return marginal;
}

Sample sample_of(const Tally& tally, const Schema& schema) {
  Frequencies joint{.columns = {outcome_column}};
  for (Column measure = 0; measure < schema.measures.size(); ++measure) joint.columns.push_back(measure);
  long double payoff = 0;
  for (const auto& [trial, count] : tally.entries) {
    Measures key = trial.measures;
    key.resize(schema.measures.size());
    key.insert(key.begin(), trial.outcome);
    joint.entries[key].count += {count, count};
    payoff += static_cast<long double>(trial.payoff) * count / tally.trials;
  }
  Sample sample{.trials = tally.trials};
  sample.histograms.push_back(std::move(joint));
  if (schema.has_payoff) sample.means[payoff_column] = {payoff, payoff};
  return sample;
}

}  // namespace oddsmith
