#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "solver/stats/families.hpp"

namespace oddsmith {
namespace {

// A mean may have been added up in doubles, from terms as large as the ends of `support`.
RealRange with_slack(RealRange mean, RealRange support) {
  const long double slack = 1e-11L * std::max(std::abs(support.least), std::abs(support.most));
  return {mean.least - slack, mean.most + slack};
}

RealRange range_of(const Rational& least, const Rational& most) {
  return {to_double(least), to_double(most)};
}

Family family_with(Fit::Cell cell, RealRange support) {
  const long double width = support.most - support.least;
  const long double blur = width > 0 ? (cell.observed.most - cell.observed.least) / width : 0;
  return {.cells = {std::move(cell)}, .reach = Fit::Reach{.blur = static_cast<double>(blur)}};
}

void refuse_if_outside(RealRange support, Family& family) {
  const Fit::Cell& cell = family.cells.front();
  const RealRange mean = with_slack(cell.observed, support);
  if (mean.most >= support.least && mean.least <= support.most) return;
  const auto given = static_cast<double>((mean.least + mean.most) / 2);
  family.impossible = {.name = fmt::format("a mean {} of {:.6g}", cell.name, given)};
}

std::vector<int> outcomes_paying(const PayoffSeen& seen, const JointDistribution& joint) {
  std::vector<int> outcomes;
  for (int outcome = 0; outcome < std::ssize(joint.payoffs); ++outcome) {
    const auto& payoff = joint.payoffs[outcome];
    if (!payoff || seen.outcome.value_or(outcome) != outcome) continue;
    const RealRange allowed = range_of(payoff->least, payoff->most);
    const RealRange paid = with_slack(seen.payoff, allowed);
    if (paid.least <= allowed.most && paid.most >= allowed.least) outcomes.push_back(outcome);
  }
  return outcomes;
}

}  // namespace

Family family_of_mean(Column measure, RealRange mean, std::uint64_t trials, const Answer& answer) {
  std::map<std::int64_t, long double> chances;
  for (const JointDistribution::Result& result : answer.joint.results)
    chances[measure_of(result.measures, measure)] += result.probability;
  std::vector<Atom> joint;
  joint.reserve(chances.size());
  for (const auto& [value, chance] : chances) joint.push_back({static_cast<long double>(value), chance});
  const RealRange support{joint.front().value, joint.back().value};

  // One trial beyond the cut of an endless distribution could move the mean anywhere.
  const double p_value = mean_p_value(trials, with_slack(mean, support), joint) +
                         answer.joint.unlisted * static_cast<double>(trials);
  Family family = family_with({.kind = Fit::Cell::Kind::mean,
                               .name = answer.schema.measures[measure],
                               .observed = mean,
                               .expected = static_cast<double>(mean_of(joint)),
                               .p_value = std::min(1.0, p_value)},
                              support);
  if (answer.joint.unlisted == 0) refuse_if_outside(support, family);
  return family;
}

Family family_of_payoff(RealRange mean, std::uint64_t trials, const Answer& answer) {
  constexpr long double infinity = std::numeric_limits<long double>::infinity();
  RealRange support{infinity, -infinity};
  for (const auto& payoff : answer.joint.payoffs) {
    if (!payoff) continue;
    const RealRange range = range_of(payoff->least, payoff->most);
    support = {std::min(support.least, range.least), std::max(support.most, range.most)};
  }
  // Payoffs past the range of a double cannot be tested.
  if (!answer.payoff || !std::isfinite(support.most - support.least + mean.most - mean.least)) return {};

  const RealRange value = range_of(answer.payoff->lower(), answer.payoff->upper());
  Family family =
      family_with({.kind = Fit::Cell::Kind::mean,
                   .name = "payoff",
                   .observed = mean,
                   .expected = answer.payoff->approx(),
                   .p_value = bounded_mean_p_value(trials, with_slack(mean, support), support, value)},
                  support);
  refuse_if_outside(support, family);
  return family;
}

Family family_of_payoff(const Frequencies& with_outcomes, std::uint64_t trials, const Answer& answer) {
  const std::vector<Column>& columns = with_outcomes.columns;
  const std::size_t at = std::ranges::find(columns, outcome_column) - columns.begin();
  std::map<std::int64_t, CountRange> counts;
  for (const auto& [key, entry] : with_outcomes.entries) {
    const std::string& outcome = answer.schema.outcomes.at(key[at]);
    if (!answer.joint.payoffs.at(key[at]) && entry.count.least > 0) {
      return {.impossible = Impossible{outcome, entry.count.least, entry.line}};
    }
    counts[key[at]] += entry.count;
  }
  std::vector<Pile> lows;
  std::vector<Pile> highs;
  for (std::int64_t outcome = 0; outcome < std::ssize(answer.joint.payoffs); ++outcome) {
    const auto& payoff = answer.joint.payoffs[outcome];
    if (!payoff) continue;
    CountRange count = counts[outcome];
    // With measures beside it, an outcome that is given may still have a share of the trials left.
    if (columns.size() > 1 || !with_outcomes.entries.contains({outcome}))
      count.most = std::max(count.most, trials);
    lows.push_back({to_double(payoff->least), count});
    highs.push_back({to_double(payoff->most), count});
  }
  return family_of_payoff({mean_range(lows, trials).least, mean_range(highs, trials).most}, trials, answer);
}

std::optional<Impossible> impossible_payoff(const PayoffSeen& seen, const Answer& answer) {
  if (!outcomes_paying(seen, answer.joint).empty()) return std::nullopt;
  const std::string outcome = seen.outcome ? answer.schema.outcomes.at(*seen.outcome) + ", " : "";
  const auto paid = static_cast<double>((seen.payoff.least + seen.payoff.most) / 2);
  return Impossible{fmt::format("{}payoff={:.6g}", outcome, paid), 1, seen.line};
}

std::optional<Frequencies> outcomes_told_by(const std::vector<PayoffSeen>& payoffs, const Answer& answer) {
  std::set<Rational> amounts;
  for (const auto& payoff : answer.joint.payoffs) {
    if (payoff && (payoff->least != payoff->most || !amounts.insert(payoff->least).second))
      return std::nullopt;
  }
  Frequencies told{.columns = {outcome_column}};
  for (const PayoffSeen& seen : payoffs) {
    const std::vector<int> outcomes = outcomes_paying(seen, answer.joint);
    if (outcomes.size() > 1 || seen.count.most == 0) return Frequencies{.columns = {outcome_column}};
    if (outcomes.empty()) continue;
    const Measures key{outcomes.front()};
    told.entries[key].count += seen.count;
  }
  return told;
}

}  // namespace oddsmith
