#include "api/read/results/collector.hpp"

#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

constexpr std::size_t records_ahead = 64;

// After this many records that fit another shape, they are not taken for runs.
constexpr std::uint64_t most_undecided_records = 1000;

void add_new_names(const std::vector<std::string>& names, std::vector<std::string>& all) {
  std::ranges::copy_if(names, std::back_inserter(all),
                       [&](const std::string& name) { return std::ranges::count(all, name) == 0; });
}

Subject::Rules rules_in(const Record& record, const std::vector<Meaning>& columns) {
  Subject::Rules rules;
  for (std::size_t i = 0; i < record.cells.size(); ++i) {
    if (columns[i].role == Role::rule && !record.cells[i].empty())
      rules.emplace_back(columns[i].name, record.cells[i]);
  }
  return rules;
}

// Under a column of numbers, a spreadsheet often has their total or their average, perhaps after a row's
// number.
bool is_total(const Record& record, const Vocabulary& words) {
  const auto is_text = [](const std::string& cell) {
    return !cell.empty() && (cell[0] < '0' || cell[0] > '9');
  };
  const auto first = std::ranges::find_if(record.cells, is_text);
  // Every row is asked, so most must be turned away at once.
  if (first == record.cells.end() || first->size() > 12 ||
      std::string_view("TtGgSsMmAa").find(first->front()) == std::string_view::npos || first->find('_') < 12)
    return false;
  const auto names_outcome = [&](const std::string& cell) { return words.names_outcome(cell); };
  return is_among(key_of(*first), "total totals grandtotal totalresult all sum mean average") &&
         (first - record.cells.begin() < 2 || record.cells[0].empty()) &&
         std::ranges::none_of(record.cells, names_outcome);
}

// A sweep plays each set-up equally often, so its rules are not in doubt.
bool is_even_sweep(const Results& results) {
  const auto has_as_many = [&](const auto& set_up) {
    return set_up.sample.trials == results.set_ups[0].sample.trials;
  };
  return results.set_ups.size() > 1 && std::ranges::all_of(results.set_ups, has_as_many);
}

}  // namespace

Collector::Collector(Message source, Subject subject)
    : source_(std::move(source)), subject_(std::move(subject)) {
  try {
    Subject::Match match = subject_.set_up_with({});
    subject_.vocabulary.schema = std::move(match.schema);
    asked_ = match.number;
  } catch (const InputError&) {
    // The data may bring the rule that is missing. If they do not, their first record says so.
    if (vocabulary().rules.empty()) throw;
  }
}

// An error at no line came after the last, so it is the furthest.
FileError Collector::error_at(std::size_t line, const InputError& error) const {
  const Message place = source_ + (line == 0 ? "" : message(", line {}", line));
  return {{line == 0 ? SIZE_MAX : line}, place + ": " + error.cause(), error.ways_out()};
}

void Collector::add_misfit(const Plan& plan, std::size_t line, const InputError& error) {
  if (plan.is_guess) return;
  const bool blames_column = !plan.assumed.empty() && error.ways_out().empty();
  const Message doubt = "may be counts or trials, but " + error.cause();
  const char* const likely =
      (plan.has(Role::count) && !plan.assumes_counts) || plan.has(Role::amount) ? "" : "count";
  attempts_.add_misfit(error_at(line, blames_column ? column_error(plan.assumed, doubt, likely) : error));
}

void Collector::leave_out(const TableRow& row) {
  reading.leave_out(row.described());
  if (!plans_.empty()) return;
  for (const std::string& cell : row.cells) {
    for (const std::string_view word : words_of(cell)) add_caption(word);
  }
}

void Collector::add_caption(std::string_view word) {
  if (!plans_.empty() || !holds_any(key_of(word), "loss lost loser losing defeat beaten")) return;
  const Role role = vocabulary().role(word);
  if (role == Role::unknown || role == Role::loser) heading.caption = key_of(word);
}

std::optional<std::size_t> Collector::column_for(const std::string& name) {
  const std::size_t column = std::ranges::find(heading.names, name) - heading.names.begin();
  if (column == heading.names.size() && plans_.empty() && column < max_table_columns)
    heading.names.push_back(name);
  if (column < heading.names.size()) return column;
  const Role role = vocabulary().role(name);
  if (role == Role::unknown) require_unrelated(name, vocabulary());
  if (role > Role::left_out) throw column_error(name, "is not in the first records");
  reading.leave_out(cited(name));
  return std::nullopt;
}

void Collector::require_rule(const std::string& name, const std::string& value) const {
  const std::string rule = vocabulary().meaning(name).name;
  const Message ignore = "leave it out with " + advice({"map", name + '='});
  try {
    if (subject_.set_up_with({{rule, value}}).number == asked_) return;
  } catch (const InputError& error) {
    throw InputError(error.cause(), {ignore});
  }
  throw InputError("the data state another rule than was asked",
                   {"ask for " + advice({rule, value}), ignore});
}

// Gathers the outcomes and measures of the first set-ups. False if the first record's rules make no game: one
// of them may be no rule, as `win` is not where it names the winner.
bool Collector::learn_schema() {
  Schema& schema = subject_.vocabulary.schema;
  std::vector<Meaning> columns;
  for (const std::string& name : heading.names) columns.push_back(vocabulary().meaning(name));
  for (const Record& record : head_) {
    try {
      const Schema own = subject_.set_up_with(rules_in(record, columns)).schema;
      add_new_names(own.outcomes, schema.outcomes);
      add_new_names(own.measures, schema.measures);
      schema.has_payoff = own.has_payoff;
    } catch (const InputError& error) {
      if (schema.outcomes.empty()) throw error_at(record.line, error);
      return &record != head_.data();
    }
  }
  return true;
}

void Collector::start() {
  for (std::size_t column = 0; column < heading.names.size(); ++column) {
    if (heading.names[column].empty()) heading.names[column] = "column " + std::to_string(column + 1);
  }
  heading.is_summary = heading.is_summary || !head_[0].histograms.empty();
  const bool rules_hold = learn_schema();
  try {
    plans_ = plans_for(heading, head_, vocabulary(), rules_hold, subject_.trials.has_value());
  } catch (const InputError& error) {
    throw error_at(heading.line, error);
  }
  for (const Plan& plan : plans_) {
    for (const ResultShape& shape : result_shapes()) {
      if (subject_.shape.value_or(shape.name) == shape.name && shape.applies(plan, heading))
        candidates_.push_back({&plan, &shape});
    }
  }
  for (Record& record : std::exchange(head_, {})) feed(record);
}

void Collector::add(Record& record) {
  if ((!plans_.empty() || !head_.empty()) && is_total(record, vocabulary())) {
    reading.leave_out("the totals on line " + std::to_string(record.line));
  } else if (!plans_.empty()) {
    feed(record);
  } else if (head_.push_back(record); head_.size() == records_ahead) {
    start();
  }
}

void Collector::feed(Record& record) {
  if (is_full()) return;
  record.cells.resize(heading.names.size());
  for (auto own = candidates_.begin(); own != candidates_.end();)
    own = add_to(*own, record) ? std::next(own) : candidates_.erase(own);
  if (++records_ == most_undecided_records && !candidates_.empty() && !candidates_.front().shape->is_of_runs)
    candidates_.remove_if([](const Candidate& candidate) { return candidate.shape->is_of_runs; });
  if (candidates_.empty() || candidates_.front().plan->is_guess) throw FileError(finish().nearest.value());
}

// Whether the candidate still fits. Only the plainest may be past a limit.
bool Collector::add_to(Candidate& candidate, const Record& record) {
  const bool is_plainest = &candidate == &candidates_.front();
  try {
    SetUpRecords& records = set_up_of(candidate, record);
    const std::size_t before = records.sample.results();
    ++records.rows;
    const bool fits = candidate.shape->add(record, records);
    candidate.results += records.sample.results() - before;
    candidate.is_full =
        records.sample.results() > max_distinct_results || candidate.results > max_results_in_all;
    return fits && (is_plainest || !candidate.is_full);
  } catch (const InputError& error) {
    add_misfit(*candidate.plan, record.line, error);
  } catch (LimitError& error) {
    error.prepend(source_ + message(", line {}: ", record.line));
    if (is_plainest) throw;
  }
  return false;
}

SetUpRecords& Collector::set_up_of(Candidate& candidate, const Record& record) {
  rules_text_.clear();
  for (std::size_t i = 0; i < record.cells.size(); ++i) {
    if (candidate.plan->columns[i].role == Role::rule) (rules_text_ += record.cells[i]) += '\0';
  }
  if (rules_text_.empty() && !candidate.by_rules.empty()) return *candidate.by_rules.begin()->second;
  if (const auto known = candidate.by_rules.find(rules_text_); known != candidate.by_rules.end())
    return *known->second;
  if (candidate.by_rules.size() == max_set_ups)
    throw LimitError(message("the sweep is past the limit of {} set-ups; check it in parts", max_set_ups));
  const auto [number, schema, title] = subject_.set_up_with(rules_in(record, candidate.plan->columns));
  const Vocabulary own{schema, {}, vocabulary().sides, vocabulary().renaming};
  const auto entry = candidate.set_ups.try_emplace(
      number, title, SetUpRecords(heading, *candidate.plan, own, subject_.trials));
  return *(candidate.by_rules[rules_text_] = &entry.first->second.second);
}

std::optional<Results> Collector::results_of(Candidate& candidate) const {
  const Plan& plan = *candidate.plan;
  bool applies = subject_.shape.has_value();
  for (auto& [number, set_up] : candidate.set_ups)
    applies = candidate.shape->finish(set_up.second) || applies;
  if (!applies) return std::nullopt;
  Results results{.reading = reading, .is_guess = plan.is_guess, .is_cut_short = candidate.is_full};
  for (const auto& [role, name] : plan.columns) {
    if (role == Role::rule) results.rules.push_back(name);
  }
  for (auto& [number, set_up] : candidate.set_ups) {
    SampleBuilder& sample = set_up.second.sample;
    try {
      results.set_ups.push_back({number, sample.has_rates(), sample.finish(!candidate.is_full)});
    } catch (InputError& error) {
      if (!results.rules.empty()) error.append(", for " + set_up.first);
      if (!candidate.is_full) throw;
    }
  }
  Reading& own = results.reading;
  if (own.shape.empty())
    std::tie(own.shape, own.description) = std::pair(candidate.shape->name, candidate.shape->description);
  own.description += plan.reading.description;
  own.options = plan.reading.options;
  own.options.insert(own.options.begin(), {"data-shape", candidate.shape->name});
  for (const std::string& what : plan.reading.left_out) own.leave_out(what);
  return results;
}

Attempts<Results> Collector::finish() {
  if (plans_.empty() && head_.empty()) throw error_at(0, InputError("there are no trials in it"));
  if (plans_.empty()) start();
  if (is_full()) candidates_.resize(1);
  std::vector<Results>& fits = attempts_.fits;
  const Plan* exact = nullptr;  // the last plan that fits a shape that is not of runs
  for (Candidate& candidate : candidates_) {
    if ((candidate.shape->is_of_runs && candidate.plan == exact) ||
        (candidate.plan->is_guess && fits.empty()))
      continue;
    try {
      std::optional<Results> results = results_of(candidate);
      if (!results || (results->is_guess && results->rules != fits[0].rules && is_even_sweep(fits[0])))
        continue;
      if (!candidate.shape->is_of_runs) exact = candidate.plan;
      fits.push_back(*std::move(results));
    } catch (const InputError& error) {
      add_misfit(*candidate.plan, 0, error);
    }
  }
  const Message cause =
      subject_.shape
          ? message("the data do not have the shape that {data-shape} asks for")
          : "these columns make no trials; give `outcome` with its `count`, or a column for each outcome";
  if (!attempts_.nearest) attempts_.add_misfit(error_at(heading.line, InputError(cause)));
  return std::move(attempts_);
}

void collect_observed(const std::vector<std::string>& pairs, Collector& collector) {
  Record record;
  collector.heading = {.mark = DecimalMark::unknown, .are_given = true, .is_summary = true};
  for (const std::string& pair : pairs) {
    std::tie(collector.heading.names.emplace_back(), record.cells.emplace_back()) =
        split_at_equals(pair, message("{observed} takes pairs such as wolves_win=53%"));
  }
  collector.add(record);
}

}  // namespace oddsmith::api
