#include "solver/stats/fit.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <stdexcept>

#include "solver/error.hpp"
#include "solver/stats/families.hpp"

namespace oddsmith {
namespace {

bool counts_outcomes(const Frequencies& histogram) {
  return std::ranges::count(histogram.columns, outcome_column) > 0;
}

std::vector<Family> families_of_joint(const Sample& sample, const Answer& answer) {
  std::vector<Family> families;
  for (const Frequencies& histogram : sample.histograms) {
    const Bins bins(histogram, sample.trials, answer.schema, answer.joint);
    std::ranges::move(families_of(bins, sample.trials, answer), std::back_inserter(families));
  }
  if (!sample.payoffs.empty() && std::ranges::none_of(sample.histograms, counts_outcomes)) {
    if (const std::optional<Frequencies> outcomes = outcomes_told_by(sample.payoffs, answer)) {
      const Bins bins(*outcomes, sample.trials, answer.schema, answer.joint);
      std::ranges::move(families_of(bins, sample.trials, answer), std::back_inserter(families));
    }
  }
  for (const auto& [column, mean] : sample.means) {
    families.push_back(column == payoff_column ? family_of_payoff(mean, sample.trials, answer)
                                               : family_of_mean(column, mean, sample.trials, answer));
  }
  return families;
}

// Where the joint distribution has only its marginals: the outcomes, and then the outcome with each measure.
std::vector<Family> families_of_marginals(const Sample& sample, const Answer& answer) {
  std::vector<Family> families = families_of_joint(marginal_of(sample, outcome_column), answer);
  for (Column measure = 0; measure < answer.joint.marginals.size(); ++measure) {
    Answer part{.schema = answer.schema, .joint = answer.joint.marginals[measure]};
    if (part.joint.results.empty()) continue;
    part.joint.payoffs = answer.joint.payoffs;
    std::ranges::move(families_of_joint(marginal_of(sample, measure), part), std::back_inserter(families));
  }
  return families;
}

std::vector<Family> families_of_value(const Sample& sample, const Answer& answer) {
  std::vector<Family> families;
  if (const auto mean = sample.means.find(payoff_column); mean != sample.means.end()) {
    families.push_back(family_of_payoff(mean->second, sample.trials, answer));
  }
  if (const auto outcomes = std::ranges::find_if(sample.histograms, counts_outcomes);
      outcomes != sample.histograms.end()) {
    Family by_outcomes = family_of_payoff(*outcomes, sample.trials, answer);
    if (families.empty() || by_outcomes.impossible) families.push_back(std::move(by_outcomes));
  }
  if (families.empty()) {
    throw InputError(
        "several strategies may be optimal here, so only the mean payoff can be tested; "
        "give the outcomes or the payoff");
  }
  if (!answer.schema.objective.empty() && families.front().cells.empty() && !families.back().impossible) {
    throw InputError(
        message("several strategies may be optimal here, so only the mean payoff can be tested, and no "
                "test of it is sound while '{}' can grow without bound",
                answer.schema.objective),
        {"leave each choice only the move that the simulator makes"});
  }
  return families;
}

// The family that says most about the outcomes: that of the outcomes themselves, else the first.
const Family* most_telling(const std::vector<Family>& families) {
  const Family* first = nullptr;
  for (const Family& family : families) {
    if (!family.reach || family.tests == 0) continue;
    if (family.cells.front().kind == Fit::Cell::Kind::outcome) return &family;
    if (first == nullptr) first = &family;
  }
  return first;
}

}  // namespace

Query query_to_test(const Sample& sample, const Schema& schema, Query query) {
  query.joint = true;
  for (Column measure = 0; measure < schema.measures.size(); ++measure) {
    const auto has_it = [&](const Frequencies& histogram) {
      return std::ranges::count(histogram.columns, measure) > 0;
    };
    if (!sample.means.contains(measure) && std::ranges::none_of(sample.histograms, has_it))
      query.joint_ignores.push_back(measure);
  }
  return query;
}

Fit test_fit(const Sample& sample, const Answer& answer, Play play) {
  if (answer.joint.results.empty())
    throw std::logic_error("the query did not ask for the joint distribution");
  if (sample.trials == 0) throw InputError("there are no trials to test");
  Fit fit{.trials = sample.trials, .payoff_only = answer.joint.other_optima && play == Play::optimally};
  const auto families_of_all = answer.joint.marginals.empty() ? families_of_joint : families_of_marginals;
  const std::vector<Family> families =
      (fit.payoff_only ? families_of_value : families_of_all)(sample, answer);

  for (const PayoffSeen& seen : sample.payoffs) {
    if (!fit.impossible) fit.impossible = impossible_payoff(seen, answer);
  }
  const auto shares = static_cast<double>(
      std::ranges::count_if(families, [](const Family& family) { return family.tests > 0; }));
  for (const Family& family : families) {
    if (!fit.impossible) fit.impossible = family.impossible;
    for (const Fit::Cell& cell : family.cells) {
      if (family.tests > 0) fit.p_value = std::min(fit.p_value, cell.p_value * family.tests * shares);
      const auto repeats = [&](const Fit::Cell& kept) {
        return kept.name == cell.name && kept.kind == cell.kind && kept.p_value == cell.p_value;
      };
      const bool may_repeat = &family != families.data();
      if (!may_repeat || std::ranges::none_of(fit.cells, repeats)) fit.cells.push_back(cell);
    }
  }
  if (fit.impossible) fit.p_value = 0;
  if (const Family* family = most_telling(families)) {
    fit.reach = family->reach;
    fit.reach->tests = family->tests * shares;
  }
  return fit;
}

Fit cross_check(const Simulator& simulator, const Answer& answer, const TrialPlan& plan, Play play) {
  return test_fit(sample_of(run_trials(simulator, plan), answer.schema), answer, play);
}

double detectable_bias(const Fit& fit, double alpha) {
  // Where only one result is possible, a single other one is enough.
  if (!fit.reach) return fit.cells.empty() ? 1 : -std::expm1(std::log(0.1) / static_cast<double>(fit.trials));
  const double level = alpha / fit.reach->tests;
  std::vector<double> chances = fit.reach->chances;
  double shift = chances.empty() ? detectable_mean_shift(fit.trials, level) : 0;
  // The cells nearest one half are the noisiest.
  std::ranges::sort(chances, {}, [](double chance) { return std::abs(chance - 0.5); });
  chances.resize(std::min<std::size_t>(chances.size(), 4));
  for (const double chance : chances) shift = std::max(shift, detectable_shift(fit.trials, chance, level));
  return std::min(1.0, shift + fit.reach->blur);
}

}  // namespace oddsmith
