#include "api/ask/quantities.hpp"
#include "api/write/answer_views.hpp"
#include "api/write/choice_grid.hpp"
#include "api/write/information_sets.hpp"
#include "api/write/matrix_views.hpp"
#include "api/write/reading_json.hpp"

namespace oddsmith::api {
namespace {

void write_distributions(JsonWriter& json, const Answer& answer) {
  json.key("distributions").begin_object();
  for (std::size_t m = 0; m < answer.distributions.size(); ++m) {
    const Distribution& distribution = answer.distributions[m];
    json.key(answer.schema.measures[m]).begin_object();
    for (const auto& [amount, probability] : distribution.values)
      json.key(std::to_string(amount)).number(probability);
    if (distribution.more) json.key("more").number(*distribution.more);
    json.end();
  }
  json.end();
}

// Keyed by the state, by the player, or by one within the other. The players of one state are adjacent.
void write_strategies(JsonWriter& json, const std::vector<Strategy>& strategies) {
  json.key("strategies").begin_object();
  for (auto strategy = strategies.begin(); strategy != strategies.end(); ++strategy) {
    const bool nested = !strategy->state.empty() && !strategy->player.empty();
    if (nested && (strategy == strategies.begin() || strategy[-1].state != strategy->state)) {
      json.key(strategy->state).begin_object();
    }
    json.key(strategy->player.empty() ? strategy->state : strategy->player).begin_object();
    for (const auto& [move, probability] : strategy->moves) json.key(move).number(probability);
    json.end();
    if (nested && (strategy + 1 == strategies.end() || strategy[1].state != strategy->state)) json.end();
  }
  json.end();
}

void write_moves(JsonWriter& json, const std::vector<RatedMove>& moves) {
  json.key("moves").begin_object();
  for (const auto& [name, worth] : moves) {
    json.key(name);
    worth.infinite == 0 ? json.number(worth.value)
                        : json.begin_object(Spacing::one_line).key("infinite").integer(worth.infinite).end();
  }
  json.end();
}

void write_outcomes(JsonWriter& json, const Answer& answer) {
  json.key("outcomes").begin_object();
  for (std::size_t o = 0; o < answer.outcomes.size(); ++o)
    json.key(answer.schema.outcomes[o]).number(answer.outcomes[o]);
  json.end();
}

}  // namespace

void write_quantities(JsonWriter& json, const Answer& answer) {
  if (!answer.depends_on_strategies) write_outcomes(json, answer);
  json.key("expectations").begin_object();
  if (answer.payoff) json.key("payoff").number(*answer.payoff);
  for (std::size_t m = 0; m < answer.means.size(); ++m) {
    if (answer.means[m]) json.key(answer.schema.measures[m]).number(*answer.means[m]);
  }
  json.end();
  if (answer.depends_on_strategies) write_outcomes(json.key(strategies_key).boolean(true), answer);
}

void write_answer(JsonWriter& json, const Setup& setup, const Report& report) {
  json.parameters(setup.parameters);
  if (!report.answer.given.empty()) json.key("given").string(report.answer.given);
  write_quantities(json, report.answer);
  if (!report.answer.moves.empty()) write_moves(json, report.answer.moves);
  if (!report.taken.empty()) {
    json.key("taken").begin_array();
    for (const Value& chance : report.taken) json.number(chance);
    json.end();
  }
  if (report.with_distributions) write_distributions(json, report.answer);
  if (report.choices) {
    write_json(json, *report.choices);
  } else if (!report.answer.strategies.empty()) {
    write_strategies(json, report.answer.strategies);
  }
  write_json(json, report.answer.information_sets);
  if (report.matrix) write_json(json, *report.matrix);
  if (setup.reading) write_reading(json, "read", *setup.reading);
}

}  // namespace oddsmith::api
