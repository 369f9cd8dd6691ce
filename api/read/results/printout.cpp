// What a program prints at its end, such as "Wolves win: 2734" or "2734 games lost.", among lines that say
// nothing of the game. Each name with a figure beside it becomes a cell of one record.
#include "api/read/results/collector.hpp"
#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

constexpr std::size_t most_words_in_a_name = 8;
constexpr std::size_t most_bytes_in_a_line = 1000;
constexpr std::size_t most_printed_lines = 10'000;

using Clause = std::vector<std::string>;  // its words and numbers

struct NamedFigure {
  std::string name;
  Clause numbers{};
};

bool is_share(const std::string& number) { return number.ends_with('%') || number.starts_with("0."); }

// Without what a log puts first: "[INFO]", or the time.
std::string_view without_stamps(std::string_view text) {
  const std::string_view first = text.substr(0, text.starts_with('[') ? text.find(']') : text.find(' '));
  const bool is_time =
      has_digit(first.substr(0, 1)) && std::ranges::count(first, ':') + std::ranges::count(first, '-') > 1;
  const bool is_stamp = first != text && (text.starts_with('[') || is_time);
  return is_stamp ? without_stamps(trimmed(text.substr(first.size() + 1))) : text;
}

// "844 of 1,000", "844 out of 1000" and "844 / 1000" become one figure, and so does "53 %". An interval after
// a figure, "2.46 2.43 to 2.50", is dropped, and so is its heading, "95% confidence".
void add_word(std::string_view word, Clause& clause) {
  clause.emplace_back(word);
  const std::size_t size = clause.size();
  const std::size_t joint = size > 3 && clause[size - 3] == "out" ? 2 : 1;
  if (size > 1 && word == "%") {
    clause.pop_back();
    clause.back() += '%';
  } else if (size > 1 && word == "confidence" && is_share(clause[size - 2])) {
    clause.resize(size - 2);
  } else if (size > 3 && clause[size - 2] == "to" && looks_like_number(word) &&
             looks_like_number(clause[size - 3]) && looks_like_number(clause[size - 4])) {
    clause.resize(size - 3);
  } else if (size > joint + 1 && is_among(clause[size - 2], "of /") && looks_like_number(clause.back()) &&
             looks_like_number(clause[size - joint - 2])) {
    clause.resize(size - joint - 1);
    clause.back().append(is_share(clause.back()) ? "" : "/" + std::string(word));
    if (is_share(clause.back())) clause.insert(clause.end(), {"trials", std::string(word)});
  }
}

std::vector<Clause> clauses_in(const TableRow& row, char separator, const Vocabulary& words) {
  // Unless a cell holds both words and a number, the separator is one of cells, and not a sentence's comma.
  const auto is_prose = [&](const std::string& cell) {
    return !looks_like_number(cell) && has_digit(cell) && !words.knows(cell);
  };
  std::vector<Clause> clauses(1);
  if (row.text.size() > most_bytes_in_a_line) return clauses;
  if (separator != ' ' && std::ranges::none_of(row.cells, is_prose)) {
    std::ranges::remove_copy(row.cells, std::back_inserter(clauses[0]), "");
    return clauses;
  }
  std::string text = with_plain_spaces(without_stamps(trimmed(row.text)));
  // "5000 games: wolves win 2734"
  const std::size_t colon = text.find(": ");
  if (text.find_first_of("0123456789") == 0 && colon != std::string::npos &&
      text.find_first_of("0123456789", colon) > colon + 2)
    text[colon] = ',';
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool ends_word = text[i] == ',' && i > 0 && text[i + 1] != ' ' &&
                           (std::isdigit(text[i - 1] & 0x7F) == 0 || std::isdigit(text[i + 1] & 0x7F) == 0);
    if (ends_word || std::string_view(":=()|").find(text[i]) != std::string_view::npos) text[i] = ' ';
  }
  for (std::string_view word : words_of(text)) {
    if (word.starts_with('{')) clauses.emplace_back();
    const bool ends_clause = word.ends_with(',') || word.ends_with(';');
    word.remove_prefix(std::min(word.find_first_not_of("{'\"*"), word.size()));
    word = word.substr(0, word.find_last_not_of("}'\"*.,;!>") + 1);
    if (!word.empty() && word != "-") add_word(word, clauses.back());
    if (ends_clause) clauses.emplace_back();
  }
  return clauses;
}

// A name is a run of words. Its numbers follow it, or come before it in a clause that starts with one.
std::vector<NamedFigure> phrases_in(const Clause& clause, const Vocabulary& words) {
  if (clause.size() == 2 && words.outcome(clause[0]) && looks_like_number(clause[1]))
    return {{clause[0], {clause[1]}}};
  const bool numbers_lead = !clause.empty() && looks_like_number(clause.front());
  std::vector<NamedFigure> phrases;
  bool was_number = !numbers_lead;
  for (const std::string& word : clause) {
    if (looks_like_number(word) != was_number && looks_like_number(word) == numbers_lead)
      phrases.emplace_back();
    was_number = looks_like_number(word);
    NamedFigure& phrase = phrases.back();
    if (was_number) phrase.numbers.push_back(word);
    if (!was_number) phrase.name += (phrase.name.empty() ? "" : " ") + word;
  }
  if (phrases.size() < 2) return phrases;
  NamedFigure& before = phrases[phrases.size() - 2];
  const NamedFigure& last = phrases.back();
  // In "0 wolves_win 2734" the name is between two numbers, and in "Simulated 2000 games" it is the last
  // word.
  if (last.name.empty()) before.numbers = last.numbers;
  const bool is_unit = std::ranges::all_of(last.numbers, is_share) &&
                       (words.role(last.name) == Role::size || words.role(last.name) == Role::trials);
  if (is_unit && phrases.size() == 2 && !words.knows(before.name) && !words.resembles(before.name))
    before.name = last.name;
  // In "Games lasted 4.5 days on average", the measure follows its figure.
  if (last.numbers.empty() && !words.knows(before.name) &&
      words.role(last.name.substr(0, last.name.find(' '))) >= Role::measure)
    before.name += ' ' + last.name;
  if (last.name.empty() || is_unit) phrases.pop_back();
  return phrases;
}

// In "54.7% (5000 games)" the number is the count, unless it also stands beside another share, or as the
// trials.
bool gives_trials(const NamedFigure& phrase, const std::vector<NamedFigure>& all,
                  const Collector& collector) {
  if (phrase.numbers.size() != 2) return false;
  const auto shows_it = [&](const NamedFigure& other) {
    const Role role = collector.vocabulary().role(other.name);
    return other.numbers.back() == phrase.numbers[1] &&
           (other.numbers.size() == 2 ? other.numbers[0] != phrase.numbers[0]
                                      : role == Role::trials || role == Role::size);
  };
  return is_share(phrase.numbers[0]) && !phrase.numbers[0].starts_with("100") &&
         (std::ranges::any_of(all, shows_it) ||
          phrase.numbers[1] == std::to_string(collector.trials().value_or(0)));
}

// "Sum of days", or pandas' "Name: days", says that the figures beside the outcomes are no counts.
void require_no_measure(const TextFile& file, const TableRow& row, const Vocabulary& words) {
  const auto parts = words_of(std::string_view(row.text).substr(0, most_bytes_in_a_line));
  Clause clause(parts.begin(), parts.end());
  rejoin_names(clause, words);
  for (const std::string& word : clause) {
    if (words.role(word) >= (clause[0] == "Name:" ? Role::measure : Role::mean))
      file.fail(row.line,
                "the figures are of " + cited(word) + ", and may be no counts; write a table with `count`");
  }
}

// The title of what `simulate` prints is full of numbers that are no results.
void skip_our_title(TableReader& table, Reading& reading) {
  const bool is_ours =
      table.ahead().size() > 1 && table.ahead()[1].text.find(" simulated with seed ") != std::string::npos;
  TableRow row;
  for (int i = 0; is_ours && i < 2 && table.next(row); ++i) reading.leave_out(row.described());
}

std::vector<NamedFigure> figures_in(const TextFile& file, TableReader& table, Collector& collector) {
  const Vocabulary& words = collector.vocabulary();
  const std::vector ways_out{message("rename a header's names with {map=THEIRS=OURS}"),
                             message("name a table's columns in order with {columns=NAME,...}")};
  std::vector<NamedFigure> all;
  const auto add = [&](NamedFigure phrase, std::size_t line) {
    const Role role = words.role(phrase.name);
    const bool has_figure =
        !phrase.numbers.empty() && std::ranges::count_if(phrase.numbers, std::not_fn(is_share)) < 2;
    const bool is_twice = std::ranges::count(all, phrase.name, &NamedFigure::name) > 0;
    if ((role == Role::amount && !has_figure) || (is_twice && (role == Role::amount || role == Role::side)))
      throw file.error_at({line}, cited(phrase.name) + " must stand once, with one number beside it",
                          ways_out);
    // `uniq -c` counts a header too.
    if (has_figure && !phrase.name.empty() && role != Role::outcome && (!is_twice || role != Role::unknown))
      all.push_back(std::move(phrase));
  };
  skip_our_title(table, collector.reading);
  TableRow row;
  for (std::size_t lines = 1; table.next(row); ++lines) {
    if (lines > most_printed_lines)
      throw file.error_at({row.line}, "no header names anything of this game", ways_out);
    const std::size_t before = all.size();
    for (Clause& clause : clauses_in(row, table.separator(), words)) {
      rejoin_names(clause, words);
      for (NamedFigure& phrase : phrases_in(clause, words)) add(std::move(phrase), row.line);
    }
    if (all.size() == before) require_no_measure(file, row, words);
    if (all.size() == before) collector.leave_out(row);
  }
  if (all.empty()) throw file.error_at({}, "it has no trials: no name of this game with a figure", ways_out);
  return all;
}

}  // namespace

void rejoin_names(std::vector<std::string>& words, const Vocabulary& vocabulary) {
  for (std::size_t first = 0; first + 1 < words.size(); ++first) {
    if (looks_like_number(words[first]) && looks_like_number(words[first + 1])) continue;
    for (std::size_t count = std::min(most_words_in_a_name, words.size() - first); count > 1; --count) {
      const auto at = words.begin() + static_cast<std::ptrdiff_t>(first);
      const std::string name = joined({at, count}, " ");
      const Role role = vocabulary.role(name);
      // "Count of" must not swallow all that follows it, nor `n` and `games` become one column.
      const bool is_size = role >= Role::count && role <= Role::size && !vocabulary.renaming.mentions(name);
      const bool is_too_much =
          words[first + 1] == "of" ? count > 3 : vocabulary.knows(*at) || has_digit(name);
      if (role == Role::unknown || (is_size && is_too_much)) continue;
      *at = name;
      words.erase(at + 1, at + static_cast<std::ptrdiff_t>(count));
      break;
    }
  }
}

void collect_printout(const TextFile& file, TableReader& table, Collector& collector) {
  const std::vector<NamedFigure> phrases = figures_in(file, table, collector);
  Heading& heading = collector.heading;
  heading.mark = table.mark();
  heading.is_summary = true;
  Record record;
  for (const NamedFigure& phrase : phrases) {
    const auto count = std::ranges::find_if_not(phrase.numbers, is_share);
    const bool is_of_trials = count != phrase.numbers.end() && gives_trials(phrase, phrases, collector);
    heading.names.push_back(phrase.name);
    record.cells.push_back(count == phrase.numbers.end() || is_of_trials ? phrase.numbers[0] : *count);
    if (is_of_trials) heading.names.emplace_back("trials");
    if (is_of_trials) record.cells.push_back(*count);
  }
  collector.reading.shape = "printout";
  collector.reading.description = "a program's printout";
  collector.add(record);
}

}  // namespace oddsmith::api
