#include "api/read/results/shapes.hpp"

#include <array>

#include "api/text/words.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

bool has_plain_rows(const Plan& plan, const Heading& heading) {
  return !heading.is_summary && !plan.has_counts() && !plan.has_means();
}
bool lists_trials(const Plan& plan, const Heading& heading) {
  return has_plain_rows(plan, heading) && !plan.has(Role::amount);
}
bool lists_amounts(const Plan& plan, const Heading& heading) {
  return has_plain_rows(plan, heading) && plan.has(Role::amount);
}
bool lists_runs(const Plan& plan, const Heading& /*heading*/) {
  return !plan.has_outcome() && !plan.has_counts();
}

bool lists_counts(const Plan& plan, const Heading& /*heading*/) {
  return plan.has_counts() && !plan.has(Role::amount) && (plan.has_outcome() || plan.has(Role::measure));
}

bool crosses(const Plan& plan, const Heading& heading) {
  return lists_amounts(plan, heading) && plan.has(Role::measure) &&
         std::ranges::count(plan.columns, "payoff", &Meaning::name) == 0;
}

std::uint64_t counted_in(const Batch& batch) {
  std::uint64_t counted = 0;
  for (const auto& [outcome, amount] : batch.outcomes) counted += amount.count;
  return counted;
}

// Whether it counts outcomes, and none more than once.
bool has_only_flags(const Batch& batch) {
  const auto is_flag = [](const auto& entry) { return !entry.second.rate && entry.second.count <= 1; };
  return !batch.outcomes.empty() && std::ranges::all_of(batch.outcomes, is_flag);
}

bool add_result(const Record& record, SetUpRecords& records) {
  ResultRow& row = records.result_in(record);
  if (!row.amount && row.trials == 1U) row.trials.reset();
  if (!records.sample.add(row) && records.plan.assumes_counts) throw InputError("a result comes twice");
  return true;
}

void add_histogram(Batch& batch, Column column, const Reading::Pairs& counts, const Heading& heading) {
  for (const auto& [value, text] : counts) {
    const std::uint64_t count = read_count(text, heading.mark);
    if (column != payoff_column) batch.histograms[column][read_measure(value, heading.mark)] += count;
    if (column == payoff_column && count > 0)
      batch.totals[column] += times(read_payoff(value, heading.mark), {count, count});
  }
}

// The outcome is the one that is flagged or, in a row of zeros, the one that has no column.
bool add_flags(const Record& record, SetUpRecords& records) {
  const Batch batch = records.batch_in(record);
  if (!has_only_flags(batch)) return false;
  ResultRow& row = records.result_in(record);
  if (row.trials == 1U) row.trials.reset();
  const bool is_flagged = counted_in(batch) > 0;
  const std::size_t measures = row.values.size();
  for (std::size_t outcome = 0; outcome < records.sample.outcomes(); ++outcome) {
    const auto flag = batch.outcomes.find(outcome);
    if (flag == batch.outcomes.end() ? !is_flagged : flag->second.count == 1)
      row.values.insert(row.values.begin(), static_cast<std::int64_t>(outcome));
  }
  if (row.values.size() != measures + 1) throw InputError("a trial must have exactly one outcome");
  row.columns.insert(row.columns.begin(), outcome_column);
  records.sample.add(row);
  return true;
}

// The rows of a cross table differ in their measures, and in how many trials they count.
bool add_cross_row(const Record& record, SetUpRecords& records) {
  const Batch batch = records.batch_in(record);
  if (!batch.trials && std::ranges::count(records.plan.columns, Role::amount, &Meaning::role) < 2)
    return false;
  if (records.last_batch && counted_in(batch) != counted_in(*records.last_batch)) records.has_evidence = true;
  records.last_batch = batch;
  ResultRow& row = records.result_in(record);
  if (records.plan.has(Role::trials) && batch.trials == counted_in(batch))
    row.trials.reset();  // its own total
  row.columns.insert(row.columns.begin(), outcome_column);
  row.values.insert(row.values.begin(), 0);
  row.leaves_nothing_out = true;
  return std::ranges::all_of(batch.outcomes, [&](const auto& entry) {
    row.values.front() = static_cast<std::int64_t>(entry.first);
    row.amount = entry.second;
    return records.sample.add(row);
  });
}

// Rows of whole measures, or of zeros and ones, are trials. It takes something else to show that they are
// runs.
bool shows_a_run(const Batch& batch, const Plan& plan) {
  const auto is_decimal = [](const auto& mean) { return mean.second.most - mean.second.least < 0.99L; };
  const bool has_means = plan.has_means() || (batch.trials && std::ranges::any_of(batch.means, is_decimal));
  const bool has_counts = !batch.outcomes.empty() && (!has_only_flags(batch) || plan.has(Role::trials));
  return has_means || has_counts || !batch.histograms.empty();
}

bool add_run(const Record& record, SetUpRecords& records) {
  const Batch batch = records.batch_in(record);
  if (!batch.trials && batch.outcomes.empty() && lists_trials(records.plan, records.heading)) return false;
  records.has_evidence = records.has_evidence || shows_a_run(batch, records.plan);
  records.sample.add(batch);
  return true;
}

// The trials grow from row to row, and no count falls; or the same from the last row up, where the newest is
// first. The evidence is that they grow by equal steps.
bool add_running_total(const Record& record, SetUpRecords& records) {
  Batch batch = records.batch_in(record);
  if (!batch.trials && batch.outcomes.size() < 2) return false;
  if (const std::optional<Batch>& last = records.last_batch) {
    const auto step = static_cast<std::int64_t>(batch.trials.value_or(counted_in(batch)) -
                                                last->trials.value_or(counted_in(*last)));
    const Batch& later = step > 0 ? batch : *last;
    const auto has_fallen = [&](const auto& entry) {
      return !later.outcomes.contains(entry.first) ||
             later.outcomes.at(entry.first).count < entry.second.count;
    };
    if (step < 0 && has_only_flags(*records.first_batch)) return false;  // these are single trials
    const bool has_turned = step > 0 ? records.step < 0 : records.step > 0;
    if (step == 0 || has_turned || std::ranges::any_of((step > 0 ? *last : batch).outcomes, has_fallen))
      return false;
    if (std::exchange(records.step, step) == step) records.has_evidence = true;
  } else {
    records.first_batch = batch;
  }
  records.last_batch = std::move(batch);
  return true;
}

// Each result comes three times or more, and its count never falls.
bool add_running_count(const Record& record, SetUpRecords& records) {
  const ResultRow& row = records.result_in(record);
  ResultRow& last = records.last_results.try_emplace(row.values, row).first->second;
  if (row.amount->rate || row.amount->count < last.amount->count || records.last_results.size() > 1000)
    return false;
  if (row.amount->count > last.amount->count && records.rows >= 3 * records.last_results.size())
    records.has_evidence = true;
  last = row;
  return true;
}

bool keep_the_last(SetUpRecords& records) {
  if (records.last_batch) records.sample.add(records.step < 0 ? *records.first_batch : *records.last_batch);
  for (const auto& [result, row] : records.last_results) records.sample.add(row);
  return records.has_evidence;
}

bool keep_the_last_of_uneven(SetUpRecords& records) { return !keep_the_last(records) && records.rows > 1; }
bool always(SetUpRecords& /*records*/) { return true; }
bool with_evidence(SetUpRecords& records) { return records.has_evidence; }
bool alone_or_with_evidence(SetUpRecords& records) { return records.rows == 1 || records.has_evidence; }

// Of two that agree on the verdict, the first is reported. So what are plainly running totals come before the
// rival that would count each trial many times.
constexpr std::array<ResultShape, 8> all_result_shapes{{
    {"trials", "a row for each trial", false, lists_trials, add_result, always},
    {"running-totals", "running totals of each result", false, lists_counts, add_running_count,
     keep_the_last},
    {"histogram", "a histogram", false, lists_counts, add_result, always},
    {"flags", "a row for each trial, which marks its outcome", false, lists_amounts, add_flags, always},
    {"cross-table", "a cross table", false, crosses, add_cross_row, with_evidence},
    {"running-totals", "running totals", true, lists_runs, add_running_total, keep_the_last},
    {"runs", "a summary of each run", true, lists_runs, add_run, alone_or_with_evidence},
    {"running-totals", "running totals", true, lists_runs, add_running_total, keep_the_last_of_uneven},
}};

// The mean that a total makes over some trials.
RealRange divided(RealRange total, CountRange count) {
  const std::uint64_t fewest = std::max<std::uint64_t>(count.least, 1);
  return {total.least / (total.least < 0 ? fewest : count.most),
          total.most / (total.most < 0 ? count.most : fewest)};
}

}  // namespace

SetUpRecords::SetUpRecords(const Heading& of_heading, const Plan& of_plan, Vocabulary vocabulary,
                           std::optional<std::uint64_t> trials)
    : heading(of_heading),
      plan(of_plan),
      sample(vocabulary.schema.outcomes.size()),
      words_(std::move(vocabulary)),
      trials_(trials) {
  for (std::size_t cell = 0; cell < plan.columns.size(); ++cell) {
    const auto& [role, name] = plan.columns[cell];
    const std::optional<Column> of =
        role == Role::amount ? find_name(name, words_.schema.outcomes) : words_.column(name);
    const bool is_idle =
        role == Role::left_out || role == Role::rule || (role == Role::rate && plan.has(Role::count));
    if (!is_idle && (of || role < Role::measure)) fields_.push_back({cell, role, of});
  }
  std::ranges::sort(fields_, {}, [](const Field& field) { return std::pair(field.role, field.of); });
}

template <class Read, class... More>
auto SetUpRecords::read(const Record& record, const Field& field, Read reader, More... more) const {
  try {
    return reader(record.cells[field.cell], heading.mark, more...);
  } catch (InputError& error) {
    error.prepend(message("under {}, ", cited(heading.names[field.cell])));
    throw;
  }
}

// Those of a column or of --trials; else the 1000 of "844/1000"; else, unless the record counts several
// outcomes, those stated around it.
std::optional<std::uint64_t> SetUpRecords::trials_in(const Record& record) const {
  std::optional<std::uint64_t> trials = trials_;
  std::optional<std::uint64_t> implied;
  std::size_t counts = 0;
  for (const Field& field : fields_) {
    if (field.role == Role::trials) {
      const std::uint64_t own = read(record, field, read_count);
      if (trials.value_or(own) != own)
        throw column_error(heading.names[field.cell],
                           message("gives {} trials, but {} says {}", own,
                                   trials_ ? message("{trials}") : "another", *trials));
      trials = own;
    } else if (field.role == Role::amount || field.role == Role::count || field.role == Role::rate) {
      if (const auto part = out_of(record.cells[field.cell], heading.mark)) implied = part->second;
      counts += record.trials_around && field.role == Role::amount && parse_integer(record.cells[field.cell])
                    ? 1
                    : 0;
    }
  }
  if (trials || implied || !record.trials_around) return trials ? trials : implied;
  return counts < 2 && !lists_trials(plan, heading) ? record.trials_around : std::nullopt;
}

std::int64_t SetUpRecords::outcome_in(const std::string& cell, Role role) {
  if (const auto known = outcomes_.find(cell); known != outcomes_.end()) return known->second;
  std::optional<std::size_t> outcome = words_.outcome(cell);
  if (!outcome) {
    throw InputError(message("{} is no outcome of this game; they are {}. Rename it with {map=THEIRS=OURS}",
                             cited(words_.renaming.ours(cell)), joined(words_.schema.outcomes, ", ")));
  }
  if (role == Role::loser) outcome = words_.opposite(*outcome);
  if (outcomes_.size() > 1000) outcomes_.clear();
  return outcomes_[cell] = static_cast<std::int64_t>(*outcome);
}

ResultRow& SetUpRecords::result_in(const Record& record) {
  row_.columns.clear();
  row_.values.clear();
  row_.means.clear();
  row_.trials = trials_in(record);
  row_.line = record.line;
  for (const Field& field : fields_) {
    if (field.role == Role::outcome || field.role == Role::loser) {
      row_.columns.push_back(outcome_column);
      row_.values.push_back(outcome_in(record.cells[field.cell], field.role));
    } else if (field.role == Role::count || field.role == Role::rate) {
      row_.amount = read(record, field, read_amount, field.role == Role::count ? Named::count : Named::rate,
                         row_.trials);
    } else if (field.role == Role::measure && field.of == payoff_column) {
      row_.payoff = read(record, field, read_payoff);
    } else if (field.role == Role::measure) {
      row_.columns.push_back(*field.of);
      row_.values.push_back(read(record, field, read_measure));
    } else if (field.role >= Role::mean && row_.amount->among(row_.trials).most > 0) {
      row_.means[*field.of] =
          field.role == Role::mean
              ? read(record, field, read_mean, plan.last_places[field.cell])
              : divided(read(record, field, read_payoff), row_.amount->among(row_.trials));
    }
  }
  return row_;
}

Batch SetUpRecords::batch_in(const Record& record) {
  Batch batch{.trials = trials_in(record), .line = record.line};
  for (const Field& field : fields_) {
    if (field.role == Role::amount && !record.cells[field.cell].empty()) {
      const Amount amount = read(record, field, read_amount, Named::neither, batch.trials);
      if (field.of) batch.outcomes[*field.of] = amount;
      if (!field.of && amount.among(batch.trials).least > 0)
        throw InputError(cited(heading.names[field.cell]) + " is no outcome of this set-up");
    } else if (field.role == Role::total) {
      batch.totals[*field.of] = read(record, field, read_payoff);
    } else if (field.role >= Role::measure) {
      const bool is_exact = field.role == Role::measure && batch.trials == 1U;
      batch.means[*field.of] =
          is_exact ? read(record, field, read_payoff) : read(record, field, read_mean, 1);
    }
  }
  for (const auto& [name, counts] : record.histograms) {
    if (const std::optional<Column> column = words_.column(words_.renaming.ours(name)))
      add_histogram(batch, *column, counts, heading);
  }
  return batch;
}

std::span<const ResultShape> result_shapes() { return all_result_shapes; }

std::vector<std::string> result_shape_names() {
  std::vector<std::string> names;
  for (const ResultShape& shape : all_result_shapes) {
    if (std::ranges::count(names, shape.name) == 0) names.emplace_back(shape.name);
  }
  return names;
}

}  // namespace oddsmith::api
