#include <algorithm>
#include <cmath>
#include <span>

#include "api/forms/figures.hpp"
#include "api/forms/quantities.hpp"
#include "api/text/typeset.hpp"
#include "api/write/answer_views.hpp"
#include "api/write/titles.hpp"
#include "api/write/views.hpp"

namespace oddsmith::api {
namespace {

// Tails too thin to see are left off. What lies past the cut of an endless distribution stands apart.
void show_distribution(const Distribution& distribution, Chart& chart) {
  std::map<std::int64_t, double> heights;
  double tallest = 0;
  for (const auto& [amount, probability] : distribution.values)
    tallest = std::max(tallest, heights[amount] = probability.approx());
  if (heights.size() > 40)
    std::erase_if(heights, [&](const auto& entry) { return entry.second < tallest / 2000; });
  Series& series = chart.series.emplace_back();
  for (const auto& [amount, height] : heights) {
    chart.categories.push_back(std::to_string(amount));
    chart.positions.push_back(static_cast<double>(amount));
    series.values.push_back(height);
  }
  chart.round_tics =
      heights.size() > 8 || (heights.size() > 1 && chart.positions.back() - chart.positions.front() > 16);
  if (distribution.more && !heights.empty() && distribution.more->approx() >= tallest / 2000) {
    chart.positions.push_back(chart.positions.back() +
                              std::max(1.0, (chart.positions.back() - chart.positions.front()) / 12));
    chart.categories.emplace_back("more");
    series.values.push_back(distribution.more->approx());
  }
}

void show_strategies(const std::vector<Strategy>& strategies, Chart& chart) {
  std::map<std::string, std::size_t> places;
  const bool alike = strategies.size() == 2 && play_alike(strategies[0], strategies[1]);
  for (const Strategy& strategy : std::span(strategies).first(alike ? 1 : strategies.size())) {
    Series& series = chart.series.emplace_back(Series{strategy.player});
    for (const auto& [move, probability] : strategy.moves) {
      const auto [place, is_new] = places.emplace(move, places.size());
      if (is_new) chart.categories.push_back(move);
      series.values.resize(places.size(), NAN);
      series.values[place->second] = to_double(probability);
    }
  }
  for (Series& series : chart.series) series.values.resize(places.size(), NAN);
  chart.category_label = alike ? "optimal play, the same for both players" : "optimal play";
}

}  // namespace

Chart chart_of(const Result& result, const Solved& solved) {
  const Answer& answer = solved.report.answer;
  Chart chart{.title = title_of(result, solved.setup), .value_label = "probability"};
  if (!answer.given.empty() && !result.title) chart.title += ", measures given " + spaced(answer.given);
  std::vector<Quantity> shown = quantities_of(answer.schema);
  const std::vector<std::string>& measures = answer.schema.measures;
  if (result.get) shown = {pick(shown, *result.get)};
  const std::size_t measure = result.get ? std::ranges::find(measures, shown[0].name) - measures.begin() : 0;
  if (measure < answer.distributions.size()) {
    chart.category_label = spaced(measures[measure]);
    show_distribution(answer.distributions[measure], chart);
  } else if (!result.get && !answer.strategies.empty() && answer.strategies.front().state.empty()) {
    show_strategies(answer.strategies, chart);
    return chart;
  } else {
    if (!result.get) std::erase_if(shown, [](const Quantity& quantity) { return !quantity.is_outcome; });
    chart.probabilities = shown[0].is_outcome;
    if (!chart.probabilities) chart.value_label = "mean";
    Series& series = chart.series.emplace_back();
    for (const Quantity& quantity : shown) {
      const Value* value = quantity.in(answer);
      chart.categories.push_back(quantity.label());
      series.values.push_back(value == nullptr ? NAN : value->approx());
    }
  }
  if (answer.depends_on_strategies && result.get != "payoff") {
    chart.value_label += " under the strategies found";
    if (answer.payoff && !result.title) chart.title += ": worth " + as_short_decimal(*answer.payoff, 2);
  }
  return chart;
}

}  // namespace oddsmith::api
