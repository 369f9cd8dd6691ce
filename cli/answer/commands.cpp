#include "cli/answer/commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/answer/answer_chart.hpp"
#include "cli/answer/answer_json.hpp"
#include "cli/answer/answer_text.hpp"
#include "cli/answer/quantities.hpp"
#include "cli/answer/table_views.hpp"
#include "cli/write/figures.hpp"
#include "solver/error.hpp"

namespace oddsmith::cli {
namespace {

std::vector<std::string> warnings_about(const Answer& answer, const Query& query) {
  std::vector<std::string> warnings;
  if (query.arithmetic == Arithmetic::automatic && !answer.is_exact()) {
    warnings.push_back(fmt::format(
        "a denominator passed {} bits, so the answer has proven bounds; --arithmetic exact would go on",
        automatic_bits));
  }
  for (std::size_t m = 0; m < answer.means.size(); ++m) {
    if (answer.means[m]) continue;
    warnings.push_back(
        fmt::format("the mean of '{}' is left out: play can go on counting it for ever, so it is infinite",
                    answer.schema.measures[m]));
  }
  return warnings;
}

bool gets_found_rule(const Setup& setup, const Console& console) {
  return !console.wants_plot() && std::ranges::count(setup.found, console.wanted().get.value_or("")) > 0;
}

// The average of a table's rows. A measure that some row lacks is left out; an outcome counts as 0 there.
class Average {
 public:
  void add(const Answer& answer) {
    if (rows_++ == 0) {
      sum_ = {answer.schema, answer.outcomes, answer.means, answer.payoff};
      return;
    }
    for (std::size_t o = 0; o < answer.outcomes.size(); ++o) {
      std::vector<std::string>& names = sum_.schema.outcomes;
      const std::size_t at = std::ranges::find(names, answer.schema.outcomes[o]) - names.begin();
      if (at == names.size()) names.push_back(answer.schema.outcomes[o]);
      sum_.outcomes.resize(names.size());
      sum_.outcomes[at] = sum_.outcomes[at] + answer.outcomes[o];
    }
    for (std::size_t m = 0; m < sum_.means.size(); ++m)
      add_mean(sum_.means[m], sum_.schema.measures[m], answer);
    add_mean(sum_.payoff, "payoff", answer);
  }

  Answer result() const {
    Answer mean = sum_;
    const Rational share = ratio(1, rows_);
    for (Value& outcome : mean.outcomes) outcome = outcome * share;
    for (std::optional<Value>& value : mean.means) {
      if (value) value = *value * share;
    }
    if (mean.payoff) mean.payoff = *mean.payoff * share;
    return mean;
  }

 private:
  static void add_mean(std::optional<Value>& sum, const std::string& name, const Answer& answer) {
    const Value* value = Quantity{name, false}.in(answer);
    sum = sum && value != nullptr ? std::optional(*sum + *value) : std::nullopt;
  }

  Answer sum_;
  std::size_t rows_ = 0;
};

}  // namespace

Setup set_up_answer(const Invocation& invocation, Console& console) {
  if (console.wanted().get && console.format() != Format::text && !console.wants_plot()) {
    throw InputError("--get prints one number alone, so it does not go with --json, --csv or --markdown");
  }
  Setup setup = invocation.game(invocation.rules, invocation.query);
  if (console.wanted().get && !gets_found_rule(setup, console))
    pick(quantities_of(setup.schema), *console.wanted().get);
  for (const std::string& warning : setup.warnings) console.warn(warning);
  return setup;
}

void show_answer(const Invocation& invocation, const Setup& setup, const Report& report, Console& console) {
  const Presentation& wanted = console.wanted();
  for (const std::string& warning : warnings_about(report.answer, invocation.query)) console.warn(warning);
  if (console.wants_plot()) console.plot(chart_of(setup, report.answer, wanted));
  if (!report.document.empty()) {
    if (wanted.format != Format::text || wanted.get) {
      throw InputError("give one form of output: --dot does not go with --json, --csv, --markdown or --get");
    }
    console.out().write(report.document);
  } else if (wanted.format == Format::json) {
    JsonWriter json(console.out());
    write_answer(json.begin_document(invocation.game.name), setup, report, invocation.query.distributions);
    json.end();
  } else if (wanted.format != Format::text) {
    write_grid(console, setup, report);
  } else if (gets_found_rule(setup, console)) {
    console.line(to_text(setup.parameters.at(*wanted.get)));
  } else if (wanted.get) {
    const Value* value = pick(quantities_of(setup.schema), *wanted.get).in(report.answer);
    if (value == nullptr) throw InputError(fmt::format("--get: '{}' has no finite mean", *wanted.get));
    console.line(as_got(*value, wanted.digits));
  } else {
    write_text(console, setup, report);
  }
}

ExitCode run_answer(const Invocation& invocation, Console& console) {
  const Setup setup = set_up_answer(invocation, console);
  show_answer(invocation, setup, setup.solve(invocation.query), console);
  return exit_done;
}

ExitCode run_table(const Invocation& invocation, Console& console) {
  const GameCommand& game = invocation.game;
  const Query& query = invocation.query;
  if (console.format() == Format::json && console.wanted().get && !console.wants_plot()) {
    throw InputError("--get picks a column of text, CSV, Markdown or a plot, so it does not go with --json");
  }
  if (query.distributions && console.format() != Format::json) {
    throw InputError("a table has room for --distributions only with --json");
  }
  const Layout table = lay_out_table(game, invocation.rules, query);
  if (!table.left_out.empty()) console.warn(table.left_out);
  const auto views = views_of(game, table, query, console);
  const Reports reports = game.solve_together ? game.solve_together(table.rows, query)
                                              : [&](std::size_t row) { return table.rows[row].solve(query); };
  std::set<std::string> said;
  const auto warn_once = [&](const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
      if (said.insert(warning).second) console.warn(warning);
    }
  };
  Average average;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const Report result = reports(row);
    if (!result.document.empty()) throw InputError("--dot draws one game, not a table");
    warn_once(table.rows[row].warnings);
    warn_once(warnings_about(result.answer, query));
    for (const auto& view : views) view->row(row, result);
    if (invocation.mean) average.add(result.answer);
    query.monitor().report("writing rows", row + 1, table.rows.size());
  }
  const std::optional<Answer> mean = invocation.mean ? std::optional(average.result()) : std::nullopt;
  for (const auto& view : views) view->finish(mean ? &*mean : nullptr);
  return exit_done;
}

}  // namespace oddsmith::cli
