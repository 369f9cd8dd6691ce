#include "api/read/results/printout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "api/text/words.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

constexpr std::size_t most_words_in_a_name = 8;
constexpr std::size_t most_words_in_a_clause = 40;
constexpr std::size_t most_printed_lines = 10'000;

using Clause = std::vector<std::string>;  // its words and numbers

bool is_digit_at(std::string_view text, std::size_t at) {
  return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

// The line as it was written, without what a log puts first: "[INFO]", or the time.
std::string sentence_of(const TableRow& row, char separator) {
  std::string text = row.cells[0];
  for (const std::string& cell : std::span(row.cells).subspan(1)) {
    const bool groups_digits = separator == ',' && is_digit_at(text, text.size() - 1) && is_digit_at(cell, 2);
    text += separator == ' ' ? " " : (groups_digits ? "," : ", ");
    text += cell;
  }
  for (;;) {
    const std::string_view first = std::string_view(text).substr(0, text.find(' '));
    const bool is_time =
        is_digit_at(first, 0) && std::ranges::count(first, ':') + std::ranges::count(first, '-') > 1;
    const std::size_t end =
        text.starts_with('[') ? text.find(']') : (is_time ? first.size() : std::string::npos);
    if (end >= text.size()) return text;
    text = std::string(trimmed(std::string_view(text).substr(end + 1)));
  }
}

std::vector<Clause> clauses_of_sentence(std::string text) {
  std::vector<Clause> clauses(1);
  // "5000 games: wolves win 2734"
  const std::size_t colon = text.find(": ");
  if (is_digit_at(text, 0) && colon != std::string::npos &&
      !is_digit_at(text, text.find_first_not_of(' ', colon + 1)))
    text[colon] = ',';
  for (char& c : text) c = std::string_view(":=()").find(c) == std::string_view::npos ? c : ' ';
  for (std::string_view word : words_of(text)) {
    if (word.starts_with('{')) clauses.emplace_back();
    const bool ends_clause = word.ends_with(',') || word.ends_with(';');
    word.remove_prefix(std::min(word.find_first_not_of("{'\"*"), word.size()));
    word = word.substr(0, word.find_last_not_of("}'\"*.,;!>") + 1);
    if (word == "%" && !clauses.back().empty()) {
      clauses.back().back() += '%';
    } else if (!word.empty()) {
      clauses.back().emplace_back(word);
    }
    if (ends_clause) clauses.emplace_back();
  }
  return clauses;
}

bool is_share(const std::string& number) { return number.ends_with('%') || number.starts_with("0."); }

// The only one of these numbers, or the only one that is no share: "2734 (54.7%)".
std::optional<std::string> figure_among(Clause numbers) {
  if (numbers.size() > 1) std::erase_if(numbers, is_share);
  return numbers.size() == 1 ? std::optional(numbers[0]) : std::nullopt;
}

// A name is a run of words. Its numbers follow it, or come before it in a clause that starts with one.
std::vector<std::pair<std::string, Clause>> names_and_numbers(const Clause& clause) {
  const bool numbers_lead = !clause.empty() && looks_like_number(clause.front());
  std::vector<std::pair<std::string, Clause>> pairs;
  bool was_number = !numbers_lead;
  for (const std::string& word : clause) {
    const bool is_number = looks_like_number(word);
    if (is_number != was_number && is_number == numbers_lead) pairs.emplace_back();
    was_number = is_number;
    auto& [name, numbers] = pairs.back();
    if (is_number) {
      numbers.push_back(word);
    } else if (!name.empty() || ascii_lower(word) != "the") {
      name += (name.empty() ? "" : " ") + word;
    }
  }
  // In "0 wolves_win 2734", the name is between two numbers.
  if (pairs.size() > 1 && pairs.back().first.empty()) {
    std::ranges::move(pairs.back().second, std::back_inserter(pairs[pairs.size() - 2].second));
    pairs.pop_back();
  }
  return pairs;
}

}  // namespace

void rejoin_names(std::vector<std::string>& words, const Collector& collector) {
  for (std::size_t first = 0; first + 1 < words.size(); ++first) {
    if (looks_like_number(words[first]) && looks_like_number(words[first + 1])) continue;
    for (std::size_t count = std::min(most_words_in_a_name, words.size() - first); count > 1; --count) {
      const std::string name = fmt::to_string(fmt::join(std::span(words).subspan(first, count), " "));
      if (!collector.knows(name) && !collector.outcome_meant(name)) continue;
      const auto at = words.begin() + static_cast<std::ptrdiff_t>(first);
      *at = name;
      words.erase(at + 1, at + static_cast<std::ptrdiff_t>(count));
      break;
    }
  }
}

std::vector<Printout::Entry> Printout::entries_in(const TableRow& row) const {
  Clause cells = row.cells;
  std::erase(cells, "");
  if (cells.size() > most_words_in_a_clause) return {};
  if (table_.separator() == ' ') rejoin_names(cells, collector_);
  if (cells.size() == 2 && collector_.knows(cells[0]) && looks_like_number(cells[1]))
    return {{cells[0], cells[1], row.line}};

  // Unless a cell holds both words and a number, the separator is one of cells, and not a sentence's comma.
  const auto is_prose = [&](const std::string& cell) {
    return !looks_like_number(cell) && cell.find_first_of("0123456789") != std::string::npos &&
           !collector_.knows(cell);
  };
  const bool is_sentence = table_.separator() == ' ' || std::ranges::any_of(cells, is_prose);
  std::vector<Entry> entries;
  for (Clause& clause :
       is_sentence ? clauses_of_sentence(sentence_of(row, table_.separator())) : std::vector<Clause>{cells}) {
    if (clause.size() > most_words_in_a_clause) continue;
    rejoin_names(clause, collector_);
    for (auto& [name, numbers] : names_and_numbers(clause)) {
      entries.push_back({std::move(name), figure_among(numbers), row.line});
      if (numbers.size() == 2 && is_share(numbers[0])) entries.back().share = numbers[0];
    }
  }
  return entries;
}

std::vector<std::string> Printout::results_in(const TableRow& row) const {
  std::vector<std::string> names;
  for (const Entry& entry : entries_in(row)) {
    if (entry.figure &&
        (collector_.outcome_meant(entry.name) || collector_.role_of(entry.name) == Role::measure))
      names.push_back(entry.name);
  }
  return names;
}

// To skip "Town wins: 7" would drop its trials, so it is kept, to be refused by name.
bool Printout::is_wanted(const std::string& name) const {
  const Role role = collector_.role_of(name);
  if (role == Role::none)
    return collector_.outcome_meant(name) || (sounds_like_an_outcome(name) && !collector_.is_renamed(name));
  return role != Role::outcome_column && role != Role::amount;
}

bool Printout::add(const TableRow& row) {
  bool is_used = false;
  for (Entry& entry : entries_in(row)) {
    if (!entry.figure && collector_.is_outcome(entry.name)) {
      file_.fail(row.line,
                 message("{} needs one number beside it; if this is a table with no header, name its "
                         "columns with {columns=NAME,...}",
                         cited(entry.name)));
    }
    // A header, or what `uniq -c` makes of one.
    is_used = is_used || collector_.role_of(entry.name) == Role::outcome_column;
    if (!entry.figure) continue;
    if (is_wanted(entry.name)) {
      is_used = true;
      entries_.push_back(std::move(entry));
    } else if (is_total(entry.name)) {
      is_used = true;
    } else if (parse_integer(*entry.figure) > 0 && !entry.name.empty() && !collector_.knows(entry.name) &&
               !collector_.is_renamed(entry.name)) {
      skipped_counts_.push_back(std::move(entry));
    }
  }
  if (!is_used) {
    const std::string text = fmt::to_string(fmt::join(row.cells, table_.separator() == ' ' ? " " : ", "));
    skipped_lines_.push_back(fmt::format("line {}, {}", row.line, cited(text)));
  }
  return ++lines_ < most_printed_lines;
}

// "wolves won" is wolves_win. So is a bare "wolves" beside a bare "village"; else it may well be a rule.
void Printout::settle_short_names() {
  const auto is_bare = [&](const Entry& entry) {
    return collector_.outcome_meant(entry.name) && !collector_.is_outcome(entry.name) &&
           !sounds_like_an_outcome(entry.name);
  };
  const bool has_full_name = std::ranges::any_of(
      entries_, [&](const Entry& entry) { return collector_.outcome_meant(entry.name) && !is_bare(entry); });
  const bool bare_names_count = !has_full_name && std::ranges::any_of(entries_, [&](const Entry& entry) {
    return is_bare(entry) && !collector_.knows(entry.name);
  });
  std::vector<Entry> settled;
  for (Entry& entry : entries_) {
    if (!is_bare(entry) || bare_names_count) {
      if (!collector_.is_outcome(entry.name))
        entry.name = collector_.outcome_meant(entry.name).value_or(entry.name);
    } else if (!collector_.knows(entry.name)) {
      collector_.skip(fmt::format("line {}, {}", entry.line, cited(entry.name)));
      continue;
    }
    settled.push_back(std::move(entry));
  }
  entries_ = std::move(settled);
}

// In "54.7% (5000 games)" the number is the outcome's count, unless it stands elsewhere beside another share,
// or as the trials.
void Printout::settle_trials_beside_shares() {
  std::optional<Entry> trials;
  for (const Entry& entry : entries_) {
    if (!entry.share || parse_number(*entry.share, DecimalMark::point) == 1) continue;
    const auto shows_trials = [&](const Entry& other) {
      return other.figure == entry.figure &&
             (other.share ? other.share != entry.share : collector_.role_of(other.name) == Role::trials);
    };
    const bool was_given = collector_.trials() && entry.figure == std::to_string(*collector_.trials());
    if (was_given || std::ranges::any_of(entries_, shows_trials))
      trials = {"trials", entry.figure, entry.line};
  }
  if (!trials) return;
  for (Entry& entry : entries_) {
    if (entry.share && entry.figure == trials->figure) entry.figure = entry.share;
  }
  entries_.push_back(*trials);
}

// "Days: 17736" is read as a mean, but may be the sum over all the trials.
void Printout::suggest_totals() {
  constexpr int least_total = 10;
  OtherReading reading{.other = "that is a total, which is skipped"};
  for (const Entry& entry : entries_) {
    if (!collector_.is_measure(entry.name) || collector_.is_renamed(entry.name) ||
        parse_integer(*entry.figure) < least_total)
      continue;
    reading.taken = cited(entry.name) + " is a mean";
    reading.confirming.push_back(fmt::format("{0}={0}", entry.name));
    reading.map.push_back(entry.name + '=');
  }
  if (!reading.map.empty()) collector_.suggest(std::move(reading));
}

// A line that was skipped may count an outcome that has no line.
void Printout::suggest_skipped_counts() {
  constexpr std::size_t most_suggested = 8;
  std::vector<std::string> missing = collector_.outcomes();
  for (const Entry& entry : entries_) std::erase(missing, collector_.outcome_meant(entry.name).value_or(""));
  if (missing.size() * skipped_counts_.size() > most_suggested) return;
  for (const Entry& entry : skipped_counts_) {
    for (const std::string& outcome : missing) {
      collector_.suggest({.taken = cited(entry.name) + " is skipped",
                          .other = "it counts " + outcome,
                          .confirming = {entry.name + '='},
                          .map = {fmt::format("{}={}", entry.name, outcome)}});
    }
  }
}

bool Printout::finish() && {
  settle_short_names();
  if (entries_.empty()) {
    if (skipped_counts_.empty()) return false;
    std::vector<std::string> unknown;
    for (const Entry& entry : skipped_counts_) unknown.push_back(entry.name);
    file_.fail(skipped_counts_[0].line, collector_.complaint_about(unknown));
  }
  for (const std::string& line : skipped_lines_) collector_.skip(line);
  settle_trials_beside_shares();
  suggest_skipped_counts();
  suggest_totals();
  std::vector<std::string> names;
  std::vector<std::string> figures;
  for (const Entry& entry : entries_) {
    const std::optional<std::size_t> earlier = find_name(entry.name, names);
    if (earlier && figures[*earlier] == entry.figure && !collector_.is_outcome(entry.name)) continue;
    if (std::ranges::count(names, entry.name) > 0) {
      file_.fail(entry.line,
                 message("{} is given twice; keep one, or if this is a table with no header, name its "
                         "columns with {columns=NAME,...}",
                         cited(entry.name)));
    }
    names.push_back(entry.name);
    figures.push_back(*entry.figure);
  }
  file_.at(0, [&] {
    collector_.expect(names);
    collector_.add({.cells = figures, .mark = table_.mark(), .is_summary = true});
  });
  return true;
}

}  // namespace oddsmith::api
