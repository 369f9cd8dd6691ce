#include <algorithm>
#include <map>
#include <set>

#include "api/read/matrix/sheet.hpp"
#include "api/read/matrix/win_rates.hpp"
#include "api/text/words.hpp"
#include "solver/lp/replies.hpp"

namespace oddsmith::api {
namespace {

enum class Summary : std::uint8_t { sum, sum_or_mean, least, most };

// "Total", "All", "Row min"
std::optional<Summary> summary_named(const std::string& name) {
  static const std::map<std::string, Summary> summaries = {{"total", Summary::sum},
                                                           {"totals", Summary::sum},
                                                           {"sum", Summary::sum},
                                                           {"grandtotal", Summary::sum_or_mean},
                                                           {"totalresult", Summary::sum_or_mean},
                                                           {"all", Summary::sum_or_mean},
                                                           {"overall", Summary::sum_or_mean},
                                                           {"average", Summary::sum_or_mean},
                                                           {"avg", Summary::sum_or_mean},
                                                           {"mean", Summary::sum_or_mean},
                                                           {"winrate", Summary::sum_or_mean},
                                                           {"min", Summary::least},
                                                           {"minimum", Summary::least},
                                                           {"minima", Summary::least},
                                                           {"max", Summary::most},
                                                           {"maximum", Summary::most},
                                                           {"maxima", Summary::most}};
  std::string key = name_key(name);
  for (const std::string_view side : {"row", "column", "col"}) {
    if (key.starts_with(side)) key.erase(0, side.size());
  }
  const auto found = summaries.find(key);
  return found == summaries.end() ? std::nullopt : std::optional(found->second);
}

// What a pivot table calls the summaries along both its sides.
bool is_pivot_total(const std::string& name) {
  const std::string key = name_key(name);
  return key == "all" || key.find("total") != std::string::npos;
}

// Whether the cell's number is that summary of the others. A mean may be rounded, and a sum made in doubles.
bool sums_up(Summary summary, const std::string& text, const Rational& number,
             const std::vector<Rational>& others) {
  if (summary == Summary::least) return number == *std::ranges::min_element(others);
  if (summary == Summary::most) return number == *std::ranges::max_element(others);
  Rational sum = 0;
  Rational size = 0;
  for (const Rational& other : others) {
    sum += other;
    size += abs(other);
  }
  const std::size_t mark = text.find_last_of(".,");
  const Rational error = mark == std::string::npos ? Rational(0) : Rational(size / power(10, 14));
  if (abs(number - sum) <= error) return true;
  const Rational rounding =
      mark == std::string::npos ? Rational(0) : Rational(ratio(1, 2) / power(10, text.size() - mark - 1));
  return summary == Summary::sum_or_mean && abs(number - sum / others.size()) <= error + rounding;
}

class MarginsOfSide {
 public:
  MarginsOfSide(const TextFile& file, const Sheet& sheet, Side side)
      : file_(file),
        sheet_(sheet),
        by_row_(side == Side::row),
        names_(by_row_ ? sheet.row_names : sheet.column_names),
        replies_(by_row_ ? sheet.column_names : sheet.row_names) {}

  // "Total" may be an option too, so the name alone does not decide. In a chart, an option is on both sides.
  std::size_t count_options(CellKind kind, std::vector<Message>& notes) const {
    std::size_t count = by_row_ ? sheet_.rows() : sheet_.columns;
    for (; !names_.empty() && count >= 3 && summary_named(names_[count - 1].text); --count) {
      const std::string& name = names_[count - 1].text;
      const bool is_summary =
          kind == CellKind::payoff
              ? summarises(count - 1, count - 1) || summarises(count - 1, before_summaries(names_))
              : !replies_.empty() &&
                    (std::ranges::count(replies_, name, &OptionName::text) == 0 || is_pivot_total(name));
      notes.push_back(message("the last {}, {}, {}", by_row_ ? "row" : "column", cited(name),
                              is_summary ? "is left out as a summary; rename it if it is an option"
                                         : "counts as an option; delete it if it is a summary"));
      if (!is_summary) break;
    }
    return count;
  }

 private:
  static std::size_t before_summaries(const std::vector<OptionName>& names) {
    std::size_t count = names.size();
    while (count > 2 && summary_named(names[count - 1].text)) --count;
    return count;
  }

  // Whether each cell of this option is empty, or what its name says of the first `count` options' cells.
  // Where two summaries cross, a cell may hold anything.
  bool summarises(std::size_t option, std::size_t count) const {
    const Summary summary = *summary_named(names_[option].text);
    const std::size_t all_replies = by_row_ ? sheet_.columns : sheet_.rows();
    const std::size_t replies = replies_.empty() ? all_replies : before_summaries(replies_);
    for (std::size_t reply = 0; reply < replies; ++reply) {
      std::vector<Rational> others;
      for (std::size_t other = 0; other < count; ++other) others.push_back(number(other, reply).value_or(0));
      const std::optional<Rational> own = number(option, reply);
      if (own && !sums_up(summary, cell(option, reply).text, *own, others)) return false;
    }
    return true;
  }

  const Spellings::Spelling& cell(std::size_t option, std::size_t reply) const {
    return by_row_ ? sheet_.at(option, reply) : sheet_.at(reply, option);
  }

  std::optional<Rational> number(std::size_t option, std::size_t reply) const {
    const Spellings::Spelling& spelling = cell(option, reply);
    return file_.at(spelling.line, [&] { return parse_number(spelling.text, sheet_.mark); });
  }

  const TextFile& file_;
  const Sheet& sheet_;
  bool by_row_;
  const std::vector<OptionName>& names_;
  const std::vector<OptionName>& replies_;
};

bool is_spacer(const Sheet& sheet, std::size_t column) {
  if (sheet.column_names.empty() || !sheet.column_names[column].text.empty()) return false;
  std::size_t row = 0;
  while (row < sheet.rows() && sheet.at(row, column).text.empty()) ++row;
  return row == sheet.rows();
}

// pandas adds an index each time that it saves a table, and names the old one so.
bool is_old_index(const Sheet& sheet, std::size_t column) {
  if (sheet.column_names.empty() || sheet.row_names.empty()) return false;
  const std::string& name = sheet.column_names[column].text;
  if (name != "index" && !name.starts_with("Unnamed: 0")) return false;
  std::vector<std::string> cells;
  for (std::size_t row = 0; row < sheet.rows(); ++row) cells.push_back(sheet.at(row, column).text);
  return counts_up(cells);
}

// A column of words is left out only where it cannot be an option's: by its name, or since a chart is square.
bool holds_remarks(const Sheet& sheet, std::size_t column, CellKind kind) {
  static const std::set<std::string> names = {"note",   "notes",   "comment",    "comments",
                                              "remark", "remarks", "description"};
  if (sheet.column_names.empty()) return false;
  const std::string& name = sheet.column_names[column].text;
  if (std::ranges::count(sheet.row_names, name, &OptionName::text) > 0) return false;
  bool has_word = false;
  for (std::size_t row = 0; row < sheet.rows(); ++row) {
    const std::string& cell = sheet.at(row, column).text;
    if (looks_like_win_rate(cell) && cell.find_first_of("0123456789") != std::string::npos) return false;
    has_word = has_word || !looks_like_win_rate(cell);
  }
  return names.contains(name_key(name)) ||
         (kind == CellKind::win_rate && has_word && sheet.columns > sheet.rows());
}

// Copies the cells, so that what only the dropped ones held is never parsed.
Sheet part_of(const Sheet& sheet, std::size_t rows, const std::vector<std::size_t>& columns) {
  Sheet part{.row_names = sheet.row_names, .columns = columns.size(), .mark = sheet.mark};
  if (!part.row_names.empty()) part.row_names.resize(rows);
  for (const std::size_t j : columns) {
    if (!sheet.column_names.empty()) part.column_names.push_back(sheet.column_names[j]);
  }
  for (std::size_t i = 0; i < rows; ++i) {
    for (const std::size_t j : columns)
      part.cells.push_back(part.spellings.add(sheet.at(i, j).text, sheet.at(i, j).line));
  }
  return part;
}

}  // namespace

void drop_margins(const TextFile& file, Sheet& sheet, CellKind kind, std::vector<Message>& notes) {
  const std::size_t rows = MarginsOfSide(file, sheet, Side::row).count_options(kind, notes);
  const std::size_t width = MarginsOfSide(file, sheet, Side::column).count_options(kind, notes);
  std::vector<std::size_t> columns;
  for (std::size_t j = 0; j < width; ++j) {
    if (width > 1 && is_old_index(sheet, j)) {
      notes.push_back(message("the column {} is left out as an index; rename it if it is an option",
                              cited(sheet.column_names[j].text)));
    } else if (holds_remarks(sheet, j, kind)) {
      notes.push_back(
          message("the column {} holds no numbers, and is left out", cited(sheet.column_names[j].text)));
    } else if (!is_spacer(sheet, j)) {
      columns.push_back(j);
    }
  }
  if (!columns.empty() && rows * columns.size() < sheet.cells.size()) sheet = part_of(sheet, rows, columns);
}

}  // namespace oddsmith::api
