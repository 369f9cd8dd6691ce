#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "api/read/results/collect.hpp"
#include "api/read/table_reader.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

constexpr std::size_t most_rows_above_header = 50;
constexpr std::size_t most_words_in_a_name = 8;
constexpr std::size_t most_listed_names = 1000;

class TableSource {
 public:
  TableSource(TextFile& file, Collector& collector)
      : file_(file), table_(file, TableReader::Titles::keep), collector_(collector) {}

  void collect() {
    if (!next()) return;
    find_header();
    if (header_.empty()) {
      collect_list();
      return;
    }
    file_.at(header_line_, [&] { collector_.expect(header_); });
    for (bool more = !row_.cells.empty(); more && !collector_.is_full(); more = next()) {
      // Files that were joined end to end repeat their header.
      if (row_.cells != header_) file_.at(row_.line, [&] { add_row(); });
    }
  }

 private:
  bool next() {
    if (!table_.next(row_)) row_.cells.clear();
    if (table_.separator() == ' ' && (header_line_ == 0 || row_.cells.size() > header_.size()))
      rejoin_names(row_.cells);
    return !row_.cells.empty();
  }

  // Where spaces separate the cells, they also split "Attacker Losses".
  void rejoin_names(std::vector<std::string>& cells) const {
    for (std::size_t first = 0; first < cells.size(); ++first) {
      for (std::size_t words = std::min(most_words_in_a_name, cells.size() - first); words > 1; --words) {
        const std::string name = fmt::format("{}", fmt::join(std::span(cells).subspan(first, words), " "));
        if (!collector_.knows(name)) continue;
        const auto at = cells.begin() + static_cast<std::ptrdiff_t>(first);
        *at = name;
        cells.erase(at + 1, at + static_cast<std::ptrdiff_t>(words));
        break;
      }
    }
  }

  std::ptrdiff_t names_in(const TableRow& row) const {
    if (std::ranges::any_of(row.cells, looks_like_number)) return 0;
    return std::ranges::count_if(row.cells, [&](const std::string& cell) { return collector_.knows(cell); });
  }

  bool is_listed_figure(const TableRow& row) const {
    return row.cells.size() == 2 && looks_like_number(row.cells[1]) &&
           (collector_.knows(row.cells[0]) || sounds_like_an_outcome(row.cells[0]));
  }

  // Makes a name and a figure of "Town wins: 7", and of "7 town_wins", as `uniq -c` writes it.
  void put_name_first() {
    std::vector<std::string>& cells = row_.cells;
    if (cells.size() < 2 || std::ranges::count_if(cells, looks_like_number) != 1) return;
    std::vector<std::string> words = cells;
    if (looks_like_number(words.front())) std::rotate(words.begin(), words.begin() + 1, words.end());
    std::string name = fmt::to_string(fmt::join(words.begin(), words.end() - 1, " "));
    if (name.ends_with(':') && !collector_.knows(name)) name.pop_back();
    if (looks_like_number(words.back()) &&
        (words.size() == 2 || sounds_like_an_outcome(name) || collector_.knows(name)))
      cells = {name, words.back()};
  }

  bool has_header_in_comment() const {
    const TableRow& comment = table_.comment_above();
    return names_in(row_) == 0 && comment.cells.size() == row_.cells.size() && names_in(comment) > 0;
  }

  // Leaves the first row of data in row_. The header stays empty for a list of names and figures.
  void find_header() {
    if (has_header_in_comment()) {
      header_ = table_.comment_above().cells;
      header_line_ = table_.comment_above().line;
      return;
    }
    for (; !row_.cells.empty() && passed_.size() + list_.size() < most_rows_above_header; next()) {
      if (names_in(row_) > 0) {
        take_header();
        return;
      }
      put_name_first();
      if (has_outcome(row_) && !is_listed_figure(row_)) fail_for_no_header();
      (is_listed_figure(row_) ? list_ : passed_).push_back(row_);
      if (has_outcome(row_)) return;
    }
    if (list_.empty() || !row_.cells.empty()) fail_for_no_header();
  }

  // The likeliest header is the widest row of words.
  [[noreturn]] void fail_for_no_header() const {
    const auto width = [](const TableRow& row) {
      return std::ranges::any_of(row.cells, looks_like_number) ? 0 : row.cells.size();
    };
    const TableRow& header = passed_.empty() ? row_ : *std::ranges::max_element(passed_, {}, width);
    file_.fail(header.line, collector_.complaint_about(header.cells));
  }

  // With no header, the rows above the first known name may be data too.
  void name_passed_rows() {
    for (const TableRow& row : passed_)
      collector_.skip(fmt::format("line {}, {}", row.line, cited(row.cells.front())));
  }

  void take_header() {
    TableRow header = row_;
    while (next() && is_better_header(row_, header)) header = row_;
    header_ = header.cells;
    header_line_ = header.line;
    const bool is_bare_list =
        header_.size() == 1 && has_outcome(header) && (row_.cells.empty() || has_outcome(row_));
    if (!is_bare_list) return;
    name_passed_rows();
    header_ = {"outcome"};
    file_.at(header.line, [&] {
      collector_.expect(header_);
      collector_.add({.cells = header.cells, .line = header.line});
    });
  }

  // A title may use a known word too. A row of data has at most one: its outcome.
  bool is_better_header(const TableRow& row, const TableRow& above) const {
    return names_in(row) > names_in(above) || (names_in(row) == names_in(above) && !has_outcome(row));
  }

  bool has_outcome(const TableRow& row) const {
    return std::ranges::any_of(row.cells,
                               [&](const std::string& cell) { return collector_.is_outcome(cell); });
  }

  void add_row() {
    if (row_.cells.size() > header_.size()) {
      throw InputError(fmt::format("the row has {} cells, but the header has {}{}", row_.cells.size(),
                                   header_.size(),
                                   table_.separator() == ',' ? "; put a number with a comma in quotes" : ""));
    }
    row_.cells.resize(header_.size());
    collector_.add({.cells = row_.cells, .line = row_.line, .mark = table_.mark()});
  }

  // Lines like "wolves_win 5312", under no header that is known.
  void collect_list() {
    name_passed_rows();
    while (next()) {
      put_name_first();
      if (row_.cells.size() != 2 || list_.size() == most_listed_names) {
        file_.fail(row_.line,
                   "without a header, each row must be a name and a number, and each name come once");
      }
      list_.push_back(row_);
    }
    // The second is what `uniq -c` makes of a header.
    std::erase_if(list_, [](const TableRow& row) {
      return name_key(row.cells[0]) == "total" ||
             (name_key(row.cells[0]) == "outcome" && row.cells[1] == "1");
    });
    std::vector<std::string> names;
    std::vector<std::string> figures;
    for (const TableRow& row : list_) {
      names.push_back(row.cells[0]);
      figures.push_back(row.cells[1]);
    }
    file_.at(0, [&] {
      collector_.expect(names);
      collector_.add({.cells = figures, .mark = table_.mark(), .is_summary = true});
    });
  }

  TextFile& file_;
  TableReader table_;
  Collector& collector_;
  TableRow row_;
  std::vector<std::string> header_;
  std::size_t header_line_ = 0;
  std::vector<TableRow> list_;
  std::vector<TableRow> passed_;  // above the header
};

}  // namespace

void collect_table(TextFile& file, Collector& collector) { TableSource(file, collector).collect(); }

}  // namespace oddsmith::api
