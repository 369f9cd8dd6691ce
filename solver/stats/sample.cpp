#include "solver/stats/sample.hpp"

namespace oddsmith {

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
