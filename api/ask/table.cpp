#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/ask/job.hpp"
#include "api/text/suggest.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

void require_few_rows(double rows) {
  if (rows <= max_table_rows) return;
  throw LimitError(fmt::format("a table of {:.0f} rows is past the limit of {}", rows, max_table_rows),
                   {"split it by narrowing a range"});
}

const Option* rule_named(const std::string& name, const GameEntry& game) {
  const Option* option = find_option(game.options(), name);
  if (option != nullptr && option->is_rule()) return option;
  std::vector<std::string> rules;
  for (const Option* rule : game.options()) {
    if (rule->is_rule()) rules.push_back(rule->name);
  }
  throw InputError(message("{vary}: the rules of {} are {}, not '{}'{}", game.name(),
                           fmt::to_string(fmt::join(rules, ", ")), name, did_you_mean(name, rules)));
}

// Finds the combinations of the axes that are games.
class Combinations {
 public:
  Combinations(const Job& job, const std::vector<Axis>& axes) : job_(job), axes_(axes), place_(axes.size()) {
    for (const Axis& axis : axes) {
      const Option* rule = rule_named(axis.rule, job.game);
      if (find_setting(job.rules, rule) != nullptr || axis_of(rule) != nullptr)
        throw InputError(message("{vary}: the rule '{}' is given twice", rule->name));
      if (axis.values.empty()) throw InputError(message("{} has no values to vary", rule->mention()));
      require_few_rows(count_ *= static_cast<double>(axis.values.size()));
      Table::Heading& heading = table_.axes.emplace_back(Table::Heading{rule});
      std::ranges::transform(axis.values, std::back_inserter(heading.labels), to_text);
    }
  }

  Table set_up_rows() && {
    Message objection;
    do {
      job_.query.monitor().poll();
      try {
        table_.rows.push_back(set_up(job_.game, present_rules(), job_.query));
        table_.places.push_back(place_);
      } catch (const NoGameError& error) {
        objection = error.whole();
      }
    } while (advance());
    if (table_.rows.empty()) throw InputError("no row of this table is a game: " + objection);
    if (const auto all = static_cast<std::size_t>(count_); all > table_.rows.size())
      job_.warnings->add(
          message("left out {} of {} rows; of the last: {}", all - table_.rows.size(), all, objection));
    return std::move(table_);
  }

 private:
  const Axis* axis_of(const Option* rule) const {
    const auto found = std::ranges::find(table_.axes, rule, &Table::Heading::option);
    return found == table_.axes.end() ? nullptr : &axes_[found - table_.axes.begin()];
  }

  Given present_rules() const {
    Given all = job_.rules;
    for (std::size_t a = 0; a < axes_.size(); ++a)
      all.emplace_back(table_.axes[a].option, axes_[a].values[place_[a]]);
    Given rules = all;
    std::erase_if(rules, [&](const auto& rule) { return is_idle(*rule.first, rule.second, all); });
    return rules;
  }

  // Where the vote varies, `catch` goes to the rows of the constant vote and not to the others. A rule that
  // is itself an axis cannot be dropped, or the row would belie its label: the row is then no game.
  bool is_idle(const Option& rule, const Setting& setting, const Given& row) const {
    const Axis* axis = rule.needs ? axis_of(rule.needs->option) : nullptr;
    const auto meets = [&](const Setting& value) { return rule.needs->is_met_by(value); };
    if (axis == nullptr || std::ranges::none_of(axis->values, meets) ||
        meets(*find_setting(row, rule.needs->option)))
      return false;
    if (checked_setting(rule, setting) == Setting(false) || axis_of(&rule) == nullptr) return true;
    throw NoGameError(
        message("{} needs {}", rule.mention(), rule.needs->option->mention(rule.needs->choice)));
  }

  bool advance() {
    for (std::size_t a = axes_.size(); a-- > 0;) {
      if (++place_[a] < axes_[a].values.size()) return true;
      place_[a] = 0;
    }
    return false;
  }

  const Job& job_;
  const std::vector<Axis>& axes_;
  std::vector<std::size_t> place_;
  double count_ = 1;
  Table table_;
};

std::vector<Quantity> quantities_in(const std::vector<Setup>& rows) {
  std::vector<Quantity> all;
  const Schema* last = nullptr;
  for (const Setup& row : rows) {
    if (last != nullptr && *last == row.schema) continue;
    last = &row.schema;
    for (const Quantity& quantity : quantities_of(row.schema)) {
      if (std::ranges::count(all, quantity) == 0) all.push_back(quantity);
    }
  }
  std::ranges::stable_partition(all, &Quantity::is_outcome);
  return all;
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

std::vector<Setting> range(std::int64_t first, std::int64_t last) {
  require_few_rows(static_cast<double>(last) - static_cast<double>(first) + 1);
  std::vector<Setting> values;
  for (std::int64_t step = 0; first <= last && step <= last - first; ++step)
    values.emplace_back(first + step);
  return values;
}

std::optional<Answer> Table::each_row(const Visitor& visit) const {
  if (stream) return stream(visit);
  for (std::size_t row = 0; row < reports.size(); ++row) visit(row, reports[row]);
  return mean;
}

Table tabulate(const Job& job, const std::vector<Axis>& axes) {
  const CommandOptions& options = command_options();
  Table table = Combinations(job, axes).set_up_rows();
  table.quantities = quantities_in(table.rows);
  table.given = job.query.given;
  table.warnings = {job.warnings, &job.warnings->all()};
  if (job.command.has(options.get)) table.quantities = {pick(table.quantities, job.command[options.get])};
  for (const Setup& row : table.rows) job.warnings->add_all(row.warnings);

  const auto solve_rows = [reports = job.game.solve_together(table.rows, job.query),
                           count = table.rows.size(), with_mean = job.command[options.mean],
                           query = job.query, warnings = job.warnings](const Table::Visitor& visit) {
    Average average;
    for (std::size_t row = 0; row < count; ++row) {
      Report report = reports(row);
      report.with_distributions = query.distributions;
      report.model.reset();
      warnings->add_all(warnings_about(report, query));
      if (with_mean) average.add(report.answer);
      visit(row, report);
      query.monitor().report("solving rows", row + 1, count);
    }
    return with_mean ? std::optional(average.result()) : std::nullopt;
  };
  // The heading depends on all the answers, if the players choose for a payoff.
  if (job.stream &&
      std::ranges::none_of(table.rows, [](const Setup& row) { return row.schema.has_payoff; })) {
    table.stream = solve_rows;
  } else {
    table.mean =
        solve_rows([&](std::size_t /*row*/, const Report& report) { table.reports.push_back(report); });
    table.depends_on_strategies = std::ranges::any_of(
        table.reports, [](const Report& report) { return report.answer.depends_on_strategies; });
    if (table.mean) table.mean->depends_on_strategies = table.depends_on_strategies;
    if (table.depends_on_strategies) lead_with_payoff(table.quantities);
  }
  return table;
}

}  // namespace oddsmith::api
