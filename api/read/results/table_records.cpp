// The first rows of a file settle its shape. The first of these rules that applies gives the header:
//
//   1. the user names the columns;
//   2. a row of known names, or a comment of them, stands above rows that fit it;
//   3. lines give each outcome a figure: there is no header, and the file is a printout;
//   4. a column names outcomes: the header is the row above it, or a single column needs none.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <span>

#include "api/read/results/collect.hpp"
#include "api/read/results/printout.hpp"
#include "api/read/table_reader.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

using Cells = std::vector<std::string>;

struct Header {
  Cells names;
  std::size_t line = 0;
  std::size_t first_row = 0;  // of data, among the first rows
  Cells written = names;      // files that were joined end to end repeat it
};

bool has_a_number(std::span<const std::string> cells) {
  return std::ranges::any_of(cells, looks_like_number);
}

class HeaderSearch {
 public:
  HeaderSearch(const TableReader& table, const Printout& printout, Collector& collector)
      : table_(table),
        printout_(printout),
        collector_(collector),
        rows_(table.ahead().begin(), table.ahead().end()) {
    if (table.separator() != ' ') return;
    for (TableRow& row : rows_) rejoin_names(row.cells, collector);
  }

  // The rows above the first that fits the names are titles, or the header that they replace.
  Header given(const Cells& names) const {
    Header header{.names = names, .written = {}};
    for (; header.first_row < rows_.size(); ++header.first_row) {
      const TableRow& row = rows_[header.first_row];
      if (fits(names, row.cells) && !is_numbered_header(names, row.cells)) break;
    }
    // With none that fits, the errors of the rows say more.
    if (header.first_row == rows_.size()) header.first_row = 1;
    for (const TableRow& row : std::span(rows_).first(header.first_row)) {
      header.written = row.cells;
      if (names_in(row) == 0) skip(row);
    }
    return header;
  }

  // Nothing for a printout, or what may yet prove one.
  std::optional<Header> find(const TextFile& file) const {
    const TableRow& comment = table_.comment_above();
    if (names_in(rows_[0]) == 0 && comment.cells.size() == rows_[0].cells.size() && names_in(comment) > 0)
      return Header{comment.cells, comment.line, 0};
    if (std::optional<Header> header = of_known_names()) return header;
    return lists_each_result_once() ? std::nullopt : above_outcomes(file);
  }

  // The likeliest header is the widest row of words.
  [[noreturn]] void fail_for_no_header(const TextFile& file) const {
    const auto width = [](const TableRow& row) { return has_a_number(row.cells) ? 0 : row.cells.size(); };
    const TableRow& header = *std::ranges::max_element(rows_, {}, width);
    file.fail(header.line, collector_.complaint_about(header.cells));
  }

 private:
  void skip(const TableRow& row) const {
    collector_.skip(fmt::format("line {}, {}", row.line, cited(row.cells.front())));
  }

  bool names_outcome(const std::string& cell) const { return collector_.outcome_meant(cell).has_value(); }
  bool has_outcome(const TableRow& row) const {
    return std::ranges::any_of(row.cells,
                               [&](const std::string& cell) { return collector_.is_outcome(cell); });
  }

  // 0 for a row with numbers, but for the last column's 0, which is how pandas names a column of sizes.
  std::ptrdiff_t names_in(const TableRow& row) const {
    const bool ends_in_sizes = row.cells.size() > 1 && row.cells.back() == "0" && !has_outcome(row);
    if (has_a_number(std::span(row.cells).first(row.cells.size() - (ends_in_sizes ? 1 : 0)))) return 0;
    return std::ranges::count_if(row.cells, [&](const std::string& cell) { return collector_.knows(cell); });
  }

  // Whether some cell is of the kind that its column's name asks for.
  bool fits(const Cells& names, const Cells& cells) const {
    for (std::size_t i = 0; i < std::min(names.size(), cells.size()); ++i) {
      const Role role = collector_.role_of(names[i]);
      if (role == Role::outcome_column
              ? names_outcome(cells[i])
              : role != Role::none && (looks_like_number(cells[i]) || read_truth(cells[i])))
        return true;
    }
    return false;
  }

  // pandas numbers the columns that have no names: "outcome,0" or "0,1".
  bool is_numbered_header(const Cells& names, const Cells& cells) const {
    const bool wants_outcome = std::ranges::any_of(
        names, [&](const std::string& name) { return collector_.role_of(name) == Role::outcome_column; });
    return wants_outcome &&
           std::ranges::none_of(cells, [&](const std::string& cell) { return names_outcome(cell); }) &&
           may_be_header(cells);
  }

  static bool may_be_header(Cells cells) {
    std::erase_if(cells, [](const std::string& cell) { return !looks_like_number(cell); });
    return cells.empty() || (cells[0] == "0" && (cells.size() == 1 || counts_up(cells)));
  }

  // Whether this row and the next name outcomes in the same column, as no header does.
  bool starts_outcomes(std::size_t at) const {
    const Cells& cells = rows_[at].cells;
    if (at == 0 && cells[0] == "outcome") return false;  // even where an outcome is called so
    if (at + 1 == rows_.size()) return (at > 0 || cells.size() == 1) && has_outcome(rows_[at]);
    const Cells& below = rows_[at + 1].cells;
    for (std::size_t i = 0; i < std::min(cells.size(), below.size()); ++i) {
      if (names_outcome(cells[i]) && names_outcome(below[i]) && !looks_like_number(cells[i])) return true;
    }
    return false;
  }

  // A title may use a known word too. A row of data has at most one: its outcome.
  bool is_better_header(const TableRow& row, const TableRow& above) const {
    const auto is_value = [&](const std::string& cell) { return names_outcome(cell) || cell == "0"; };
    return names_in(row) > names_in(above) + (std::ranges::count(row.cells, "0") > 0 ? 1 : 0) ||
           (names_in(row) == names_in(above) && std::ranges::none_of(row.cells, is_value));
  }

  // R and pandas may write no name above the numbers of the rows, or above their outcomes.
  Header header_at(std::size_t at) const {
    Header header{rows_[at].cells, rows_[at].line, at + 1};
    Cells firsts;
    for (const TableRow& row : std::span(rows_).subspan(at + 1)) {
      if (row.cells.size() != header.names.size() + 1) return header;
      firsts.push_back(row.cells[0]);
    }
    // In "1,2,500" the comma may group thousands.
    const bool is_plain = table_.separator() != ',' || !rows_[at].starts_bare ||
                          (!firsts.empty() && (firsts[0] == "0" || has_outcome(rows_[at + 1])));
    const bool are_outcomes = header.names.size() > 1 && !firsts.empty() && !looks_like_number(firsts[0]) &&
                              names_outcome(firsts[0]) && !fits(header.names, {firsts[0]});
    if ((is_plain && counts_up(firsts)) || are_outcomes) header.names.emplace(header.names.begin());
    return header;
  }

  // Above a printout's figures, a line of known words may be a mere heading.
  bool heads_the_rows(const Header& header) const {
    if (header.first_row == rows_.size()) return false;
    const TableRow& below = rows_[header.first_row];
    const bool is_labelled =
        below.cells[0].find_first_of(":=") != std::string::npos && !printout_.results_in(below).empty();
    return !is_labelled && below.cells.size() <= header.names.size() && fits(header.names, below.cells);
  }

  bool has_figures() const {
    return std::ranges::any_of(table_.ahead(),
                               [&](const TableRow& row) { return !printout_.results_in(row).empty(); });
  }

  std::optional<Header> of_known_names() const {
    for (std::size_t at = 0; at < rows_.size() && !starts_outcomes(at); ++at) {
      if (names_in(rows_[at]) == 0) {
        if (has_outcome(rows_[at])) break;
        continue;
      }
      while (at + 1 < rows_.size() && is_better_header(rows_[at + 1], rows_[at])) ++at;
      Header header = header_at(at);
      if (heads_the_rows(header) || !has_figures()) return header;
    }
    return std::nullopt;
  }

  bool lists_each_result_once() const {
    std::set<std::string> names;
    for (const TableRow& row : table_.ahead()) {
      for (const std::string& name : printout_.results_in(row)) {
        if (!names.insert(name).second) return false;
      }
    }
    return !names.empty();
  }

  std::optional<Header> above_outcomes(const TextFile& file) const {
    std::size_t at = 0;
    while (at < rows_.size() && !starts_outcomes(at) && !has_outcome(rows_[at])) ++at;
    if (at == rows_.size()) return std::nullopt;
    const std::size_t width = rows_[at].cells.size();
    if (width == 1) {
      for (const TableRow& row : std::span(rows_).first(at)) skip(row);
      return Header{.names = {"outcome"}, .line = rows_[at].line, .first_row = at};
    }
    if (at > 0 && may_be_header(rows_[at - 1].cells) && header_at(at - 1).names.size() == width)
      return header_at(at - 1);
    Cells names;
    // With a row an outcome, a single number is its count.
    const bool has_row_an_outcome = rows_.size() - at <= collector_.outcomes().size();
    const auto numbers = std::ranges::count_if(rows_[at].cells, looks_like_number);
    if (has_row_an_outcome && numbers > 1) {
      file.fail(
          rows_[at].line,
          message(
              "no header says which number counts the trials; name the columns in order with "
              "{columns=NAME,...}, and that one `count`. A cross table needs its outcomes across the top"));
    }
    const bool has_count = has_row_an_outcome && numbers == 1;
    for (const std::string& cell : rows_[at].cells) {
      names.emplace_back(has_count && looks_like_number(cell) ? "count" : "");
      if (names_outcome(cell)) names.back() = "outcome";
    }
    file.fail(
        rows_[at].line,
        message("no header says what the columns hold; name them in order, as in {columns=}, where an empty "
                "name skips one and `count` holds counts",
                fmt::to_string(fmt::join(names, ","))));
  }

  const TableReader& table_;
  const Printout& printout_;
  Collector& collector_;
  std::vector<TableRow> rows_;  // the first, with names of several words made whole
};

// What a program prints among its results, such as "Elapsed: 2 s", or a pivot table's row for no value.
bool is_remark(const TableRow& row, const Header& header, const Collector& collector) {
  const std::string& first = row.cells[0];
  const bool is_whole =
      row.cells.size() == header.names.size() && row.cells.size() > 1 && !row.cells[1].empty();
  if (is_whole ? !first.ends_with(':')
               : first.find_first_of(":.(") == std::string::npos && row.cells.size() == 1)
    return false;
  const std::string line = fmt::to_string(fmt::join(row.cells, " "));
  const std::string key = key_of(line);
  const auto is_result = [&](const std::string& cell) { return collector.outcome_meant(cell).has_value(); };
  const bool is_prose =
      line.find(": ") != std::string::npos || line.ends_with("...") || key == "done" || key == "(blank)";
  return is_prose && !sounds_like_an_outcome(key) && !sounds_like_an_outcome(key_of(first)) &&
         !looks_like_number(first) && !is_total(first) && std::ranges::none_of(row.cells, is_result);
}

void add_table_row(TableRow& row, const Header& header, const TableReader& table, Collector& collector) {
  if (row.cells.size() > header.names.size() && table.separator() == ' ') rejoin_names(row.cells, collector);
  // A game of the user's own may call an outcome "outcome".
  if (row.cells == header.written && (row.cells.size() > 1 || !collector.is_outcome(row.cells[0]))) return;
  if (is_remark(row, header, collector))
    return collector.skip(fmt::format("line {}, {}", row.line, cited(row.cells[0])));
  if (row.cells.size() > header.names.size()) {
    std::vector ways_out{message("name every column with {columns=NAME,...}")};
    if (table.separator() == ',') ways_out.emplace_back("put a number with a comma in quotes");
    throw InputError(
        message("the row has {} cells, but the header has {}", row.cells.size(), header.names.size()),
        ways_out);
  }
  row.cells.resize(header.names.size());
  collector.add({.cells = row.cells, .line = row.line, .mark = table.mark()});
}

}  // namespace

void collect_table(TextFile& file, Collector& collector, const std::vector<std::string>& columns) {
  TableReader table(file, TableReader::Titles::keep);
  if (table.ahead().empty()) return;
  Printout printout(file, table, collector);
  const HeaderSearch search(table, printout, collector);
  const std::optional<Header> header = columns.empty() ? search.find(file) : search.given(columns);
  TableRow row;
  if (!header) {
    while (table.next(row)) {
      if (!printout.add(row)) search.fail_for_no_header(file);
    }
    if (!std::move(printout).finish()) search.fail_for_no_header(file);
    return;
  }
  file.at(header->line, [&] { collector.expect(header->names, !columns.empty()); });
  for (std::size_t passed = 0; passed < header->first_row; ++passed) table.next(row);
  while (!collector.is_full() && table.next(row))
    file.at(row.line, [&] { add_table_row(row, *header, table, collector); });
}

}  // namespace oddsmith::api
