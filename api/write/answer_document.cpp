#include "api/forms/quantities.hpp"
#include "api/write/answer_views.hpp"
#include "api/write/information_sets.hpp"
#include "api/write/reading_document.hpp"
#include "api/write/verdict_views.hpp"
#include "api/write/views.hpp"

namespace oddsmith::api {
namespace {

void write_distributions(Document& document, const Answer& answer) {
  document.key("distributions").begin_object();
  for (std::size_t m = 0; m < answer.distributions.size(); ++m) {
    const Distribution& distribution = answer.distributions[m];
    document.key(answer.schema.measures[m]).begin_object();
    for (const auto& [amount, probability] : distribution.values)
      document.key(std::to_string(amount)).number(probability);
    if (distribution.more) document.key("more").number(*distribution.more);
    document.end();
  }
  document.end();
}

// Keyed by the state, by the player, or by one within the other. The players of one state are adjacent.
void write_strategies(Document& document, const std::vector<Strategy>& strategies) {
  document.key("strategies").begin_object();
  for (auto strategy = strategies.begin(); strategy != strategies.end(); ++strategy) {
    const bool nested = !strategy->state.empty() && !strategy->player.empty();
    if (nested && (strategy == strategies.begin() || strategy[-1].state != strategy->state)) {
      document.key(strategy->state).begin_object();
    }
    document.key(strategy->player.empty() ? strategy->state : strategy->player).begin_object();
    for (const auto& [move, probability] : strategy->moves) document.key(move).number(probability);
    document.end();
    if (nested && (strategy + 1 == strategies.end() || strategy[1].state != strategy->state)) document.end();
  }
  document.end();
}

void write_moves(Document& document, const std::vector<RatedMove>& moves) {
  document.key("moves").begin_object();
  for (const auto& [name, worth] : moves) {
    document.key(name);
    worth.infinite == 0
        ? document.number(worth.value)
        : document.begin_object(Spacing::one_line).key("infinite").integer(worth.infinite).end();
  }
  document.end();
}

void write_outcomes(Document& document, const Answer& answer) {
  document.key("outcomes").begin_object();
  for (std::size_t o = 0; o < answer.outcomes.size(); ++o)
    document.key(answer.schema.outcomes[o]).number(answer.outcomes[o]);
  document.end();
}

}  // namespace

void write_quantities(Document& document, const Answer& answer) {
  if (!answer.depends_on_strategies) write_outcomes(document, answer);
  document.key("expectations").begin_object();
  if (answer.payoff) document.key("payoff").number(*answer.payoff);
  for (std::size_t m = 0; m < answer.means.size(); ++m) {
    if (answer.means[m]) document.key(answer.schema.measures[m]).number(*answer.means[m]);
  }
  document.end();
  if (answer.depends_on_strategies) write_outcomes(document.key(strategies_key).boolean(true), answer);
}

void write_answer(Document& document, const Setup& setup, const Report& report) {
  document.parameters(setup.parameters);
  if (!report.answer.given.empty()) document.key("given").string(report.answer.given);
  write_quantities(document, report.answer);
  if (!report.answer.moves.empty()) write_moves(document, report.answer.moves);
  if (!report.events.chances.empty()) {
    document.key(report.events.key).begin_array();
    for (const auto& [name, chance] : report.events.chances) document.number(chance);
    document.end();
  }
  if (report.with_distributions && document.wants("distributions"))
    write_distributions(document, report.answer);
  if (report.with_strategies && !report.answer.strategies.empty())
    write_strategies(document, report.answer.strategies);
  describe(document, report.answer.information_sets);
  if (report.section) report.section->describe(document);
  if (setup.reading) write_reading(document, "read", *setup.reading);
}

void describe(Document& document, const Solved& solved) {
  write_answer(document, solved.setup, solved.report);
  if (solved.cross_check) describe(document, *solved.cross_check);
}

}  // namespace oddsmith::api
