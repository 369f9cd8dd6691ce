#include "api/write/answer_views.hpp"

#include <fmt/format.h>

#include "api/forms/figures.hpp"
#include "api/forms/grid.hpp"
#include "api/write/information_sets.hpp"
#include "api/write/views.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

// As CSV or Markdown: a row for each number.
void write_rows(Printer& printer, const Setup& setup, const Report& report) {
  const Answer& answer = report.answer;
  Grid grid(printer, {"kind", "name", "key", "decimal", "exact"});
  const auto row = [&](const char* kind, std::string_view name, std::string_view key, const Value& value) {
    grid.figure(kind).name(name).name(key).number(&value).end_row();
  };
  if (setup.found != nullptr)
    row("rule", setup.found->key(), "", Value(setup.parameters[Handle<int>{setup.found}]));
  for (const Quantity& quantity : quantities_of(answer)) {
    if (const Value* value = quantity.in(answer))
      row(quantity.is_outcome ? "outcome" : "expectation", quantity.name, "", *value);
  }
  if (answer.depends_on_strategies) row("note", strategies_key, "", Value(1));
  for (std::size_t m = 0; m < answer.distributions.size(); ++m) {
    const auto& [values, more] = answer.distributions[m];
    for (const auto& [amount, probability] : values) {
      row("distribution", answer.schema.measures[m], std::to_string(amount), probability);
    }
    if (more) row("distribution", answer.schema.measures[m], "more", *more);
  }
  for (const auto& [state, player, moves, is_reached] : answer.strategies) {
    const std::string name = fmt::format("{}{}{}", state, state.empty() || player.empty() ? "" : "/", player);
    for (const auto& [move, probability] : moves) row("strategy", name, move, probability);
  }
  write_grid(grid, answer.information_sets);
  if (report.section) report.section->tabulate(grid);
}

std::string alone(const Solved& solved, const std::string& name, std::optional<int> digits) {
  const Setup& setup = solved.setup;
  if (setup.found != nullptr && setup.found->name == name) return to_text(setup.parameters.at(setup.found));
  const Value* value = pick(quantities_of(setup.schema), name).in(solved.report.answer);
  if (value == nullptr) throw InputError(message("{get}: '{}' has no finite mean that can be proven", name));
  return as_got(*value, digits);
}

}  // namespace

void show(Printer& printer, const Result& result, const Solved& solved) {
  if (printer.format() != Format::text) {
    write_rows(printer, solved.setup, solved.report);
  } else if (result.get) {
    printer.line(alone(solved, *result.get, printer.digits()));
  } else if (solved.report.other_text) {
    printer.out().write(solved.report.other_text());
  } else {
    write_text(printer, solved);
  }
}

}  // namespace oddsmith::api
