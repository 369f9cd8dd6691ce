#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "solver/stats/families.hpp"

namespace oddsmith {
namespace {

using CellKind = Fit::Cell::Kind;
using Marginal = std::map<std::int64_t, Event>;

// The tests of one histogram.
class CountTests {
 public:
  CountTests(const Bins& bins, std::uint64_t trials, const Answer& answer)
      : bins_(bins), trials_(trials), schema_(answer.schema), unlisted_(answer.joint.unlisted) {}

  Family each_value(Column column, const Marginal& marginal) const {
    if (column != outcome_column && bins_.columns().size() == 1) return each_of({column}, bins_.all());
    std::vector<Bins::Bin> values;
    values.reserve(marginal.size());
    for (const auto& [value, event] : marginal) values.push_back({{value}, event});
    return each_of({column}, values);
  }

  Family each_of(const std::vector<Column>& columns, const std::vector<Bins::Bin>& bins) const {
    const bool of_outcomes = columns == std::vector{outcome_column};
    // Of two cells, each is the other's test.
    Family family{.tests =
                      static_cast<double>(bins.size() > 2 || unlisted_ > 0 ? bins.size() : bins.size() - 1)};
    Fit::Reach& reach = family.reach.emplace(Fit::Reach{});
    std::vector<std::pair<double, const Bins::Bin*>> ranked;
    for (const Bins::Bin& bin : bins) {
      const CountRange count = bins_.count_of(bin.event);
      ranked.emplace_back(p_value_of(bin.event), &bin);
      if (!bin.event.given && !count.is_point()) continue;
      reach.chances.push_back(static_cast<double>(bin.event.chance));
      reach.blur =
          std::max(reach.blur, static_cast<double>(count.most - count.least) / static_cast<double>(trials_));
    }
    if (!of_outcomes && ranked.size() > cells_kept) {
      std::ranges::sort(ranked);
      ranked.resize(cells_kept);
      std::ranges::sort(ranked, {}, [](const auto& pair) { return pair.second; });
    }
    for (const auto& [p_value, bin] : ranked) {
      family.cells.push_back(cell_of(name_of(columns, bin->key, schema_), bin->event));
      if (of_outcomes) family.cells.back().kind = CellKind::outcome;
    }
    return family;
  }

  // The counts up to each value, which show a change of spread or of shape.
  Family running_totals(Column measure, const Marginal& marginal) const {
    Family family{.cells = {{.p_value = 2}}, .tests = static_cast<double>(marginal.size())};
    Event so_far;
    for (const auto& [value, event] : marginal) {
      so_far += event;
      if (p_value_of(so_far) >= family.cells[0].p_value) continue;
      family.cells[0] = cell_of(fmt::format("{}<={}", schema_.measures[measure], value), so_far);
    }
    return family;
  }

  Family beyond_the_cut() const { return {.cells = {cell_of("results too rare to list", bins_.beyond())}}; }

  // All cells at once: by their scatter if every count is known, else by what those not given leave.
  Family whole() const {
    std::vector<Atom> counts;
    Event rest;
    for (const Bins::Bin& bin : bins_.all()) {
      const CountRange count = bins_.count_of(bin.event);
      if (count.is_point()) counts.push_back({static_cast<long double>(count.least), bin.event.chance});
      if (!bin.event.given) rest += bin.event;
    }
    if (counts.size() < bins_.all().size()) {
      if (bins_.count_of(rest).least == 0) return {};
      // The cells given may have been picked for their counts, so this pays for every possible pick.
      return {.cells = {cell_of("all others", rest)},
              .tests = std::exp2(std::min<std::size_t>(bins_.all().size() - 1, 1000))};
    }
    if (bins_.impossible() || bins_.beyond().count.most > 0) return {};
    const double p_value = scatter_p_value(trials_, counts) + unlisted_ * static_cast<double>(trials_);
    return {
        .cells = {
            {.kind = CellKind::scatter, .name = "all cells together", .p_value = std::min(1.0, p_value)}}};
  }

  // Nothing if some trials took a value that the joint distribution does not list.
  std::optional<RealRange> mean(const Marginal& marginal) const {
    if (bins_.beyond().count.least > 0) return std::nullopt;
    std::vector<Pile> piles;
    for (const auto& [value, event] : marginal)
      piles.push_back({static_cast<long double>(value), bins_.count_of(event)});
    return mean_range(std::move(piles), trials_);
  }

 private:
  double p_value_of(const Event& event) const {
    const auto chance = static_cast<double>(event.chance);
    return binomial_p_value(trials_, bins_.count_of(event), {chance, chance + unlisted_});
  }

  Fit::Cell cell_of(std::string name, const Event& event) const {
    const CountRange count = bins_.count_of(event);
    return {.name = std::move(name),
            .observed = {static_cast<long double>(count.least), static_cast<long double>(count.most)},
            .expected = static_cast<double>(event.chance * trials_),
            .p_value = p_value_of(event),
            .is_open = !event.given && count.least == 0 && count.most > 0};
  }

  const Bins& bins_;
  std::uint64_t trials_;
  const Schema& schema_;
  double unlisted_;
};

// Equal for two columns that tell the same, as armies lost and armies left do.
std::vector<std::size_t> grouping_by(const Bins& bins, std::size_t position) {
  std::map<std::int64_t, std::size_t> groups;
  std::vector<std::size_t> grouping;
  for (const Bins::Bin& bin : bins.all()) {
    grouping.push_back(groups.try_emplace(bin.key[position], groups.size()).first->second);
  }
  return grouping;
}

}  // namespace

std::vector<Family> families_of(const Bins& bins, std::uint64_t trials, const Answer& answer) {
  const CountTests tests(bins, trials, answer);
  const std::vector<Column>& columns = bins.columns();
  std::vector<Family> families;
  std::set<std::vector<std::size_t>> counted;
  std::set<std::vector<std::size_t>> averaged;
  std::size_t finest = 0;

  std::vector<std::size_t> positions(columns.size());
  std::iota(positions.begin(), positions.end(), 0);
  std::stable_partition(positions.begin(), positions.end(),
                        [&](std::size_t at) { return columns[at] == outcome_column; });
  for (const std::size_t at : positions) {
    const Marginal marginal = bins.marginal(at);
    const std::vector<std::size_t> grouping = grouping_by(bins, at);
    finest = std::max(finest, marginal.size());
    if (counted.insert(grouping).second) families.push_back(tests.each_value(columns[at], marginal));
    if (columns[at] == outcome_column || marginal.size() < 3 || !averaged.insert(grouping).second) continue;
    const std::optional<RealRange> mean = tests.mean(marginal);
    families.push_back(mean ? family_of_mean(columns[at], *mean, trials, answer) : Family{});
    if (marginal.size() > 3) families.push_back(tests.running_totals(columns[at], marginal));
  }
  if (bins.all().size() > finest) families.push_back(tests.each_of(columns, bins.all()));
  if (bins.all().size() > 3) families.push_back(tests.whole());
  if (answer.joint.unlisted > 0) families.push_back(tests.beyond_the_cut());
  families.front().impossible = bins.impossible();
  return families;
}

}  // namespace oddsmith
