#include <algorithm>
#include <cmath>

#include "api/ask/quantities.hpp"
#include "api/text/typeset.hpp"
#include "api/write/views.hpp"

namespace oddsmith::api {
namespace {

// Tails too thin to see are left off, and gaps between values are kept where there is room.
void show_distribution(const Distribution& distribution, Chart& chart) {
  std::map<std::int64_t, double> heights;
  double tallest = 0;
  for (const auto& [amount, probability] : distribution.values)
    tallest = std::max(tallest, heights[amount] = probability.approx());
  if (heights.size() > 40)
    std::erase_if(heights, [&](const auto& entry) { return entry.second < tallest / 2000; });
  if (!heights.empty() && heights.rbegin()->first - heights.begin()->first <= 2000) {
    for (std::int64_t amount = heights.begin()->first; amount < heights.rbegin()->first; ++amount)
      heights[amount];
  }
  Series& series = chart.series.emplace_back();
  for (const auto& [amount, height] : heights) {
    chart.categories.push_back(std::to_string(amount));
    series.values.push_back(height);
  }
  if (distribution.more && distribution.more->approx() >= tallest / 2000) {
    chart.categories.emplace_back("more");
    series.values.push_back(distribution.more->approx());
  }
}

void show_strategies(const std::vector<Strategy>& strategies, Chart& chart) {
  std::map<std::string, std::size_t> places;
  for (const Strategy& strategy : strategies) {
    Series& series = chart.series.emplace_back(Series{strategy.player});
    for (const auto& [move, probability] : strategy.moves) {
      const auto [place, is_new] = places.emplace(move, places.size());
      if (is_new) chart.categories.push_back(move);
      series.values.resize(places.size(), NAN);
      series.values[place->second] = to_double(probability);
    }
  }
  for (Series& series : chart.series) series.values.resize(places.size(), NAN);
  chart.category_label = "optimal play";
}

}  // namespace

Chart chart_of(const Result& result, const Solved& solved) {
  const Answer& answer = solved.report.answer;
  Chart chart{.title = solved.setup.title, .value_label = "probability"};
  if (!answer.given.empty()) chart.title += ", measures given " + spaced(answer.given);
  std::vector<Quantity> shown = quantities_of(answer.schema);
  const std::vector<std::string>& measures = answer.schema.measures;
  if (result.get) shown = {pick(shown, *result.get)};
  const std::size_t measure = result.get ? std::ranges::find(measures, shown[0].name) - measures.begin() : 0;
  if (measure < answer.distributions.size()) {
    chart.category_label = spaced(measures[measure]);
    show_distribution(answer.distributions[measure], chart);
  } else if (!result.get && !answer.strategies.empty() && answer.strategies.front().state.empty()) {
    show_strategies(answer.strategies, chart);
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
  return chart;
}

}  // namespace oddsmith::api
