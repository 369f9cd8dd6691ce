// The records of a text file: the rows under a header, the cells of a grid, or else the figures of a
// printout.
#include "api/read/results/collector.hpp"
#include "api/read/sniff.hpp"
#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

using Cells = std::vector<std::string>;

struct Header {
  Cells names;
  std::size_t first_row = 0;  // of data, among the first rows
  Cells written{};            // as it stands; files that were joined end to end repeat it
  bool is_of_grid = false;
};

// The first rows of a table, and which of them is its header.
struct FirstRows {
  std::vector<TableRow> rows;
  const Vocabulary& words;
  char separator;

  bool has_outcome(const Cells& cells) const {
    return std::ranges::any_of(cells, [&](const std::string& cell) { return words.names_outcome(cell); });
  }

  // Whether some cell is of the kind that its name asks for, or is an outcome under a name that is none.
  bool fit(const Cells& names, const Cells& cells) const {
    for (std::size_t i = 0; i < std::min(names.size(), cells.size()); ++i) {
      const Role role = words.role(names[i]);
      const bool is_figure = cells[i].find_first_of("0123456789") < 2 || read_truth(cells[i]);
      const bool is_printed = separator == ' ' && names.size() <= 2 && i == 0;  // "Outcome summary"
      if (role == Role::outcome ? !is_figure || words.outcome(cells[i]) : role > Role::left_out && is_figure)
        return true;
      if (words.names_outcome(cells[i]) && !words.outcome(names[i]) && !is_printed) return true;
    }
    return false;
  }

  // A header has no numbers, but those by which pandas names columns: 0, or 0, 1, 2...
  bool may_be_header(const Cells& cells) const {
    const auto is_label = [](const std::string& cell) {  // as in "Game 0: Wolves win"
      return cell.ends_with(':') && looks_like_number(cell.substr(0, cell.size() - 1));
    };
    if (std::ranges::any_of(cells, is_label)) return false;
    Cells numbers;
    std::ranges::copy_if(cells, std::back_inserter(numbers), looks_like_number);
    return numbers.empty() || (numbers[0] == "0" && (numbers.size() == 1 || counts_up(numbers)) &&
                               cells.size() > 1 && looks_like_number(cells.back()) && !has_outcome(cells));
  }

  // R and pandas may write no name above the rows' numbers or outcomes, nor above a printed measure's counts.
  // pandas gives the name of its index a line of its own, under the other names.
  Cells completed(std::size_t at) const {
    const TableRow& row = rows[at];
    const Cells& below = rows[at + 1].cells;
    Cells names = row.cells;
    const bool names_index =
        separator == ' '
            ? names.size() == 1 && below.size() > 2 && words.role(names[0]) == Role::measure
            : names.size() > 1 && std::ranges::count(names, "") + 1 == std::ssize(names) && !names[0].empty();
    if (names_index && at > 0 && rows[at - 1].cells.size() == below.size()) {
      names = rows[at - 1].cells;
      names[0] = row.cells[0];
    }
    if (below.size() != names.size() + 1) return names;
    if (names.size() == 1 && separator == ' ' && row.starts_bare() && words.role(names[0]) == Role::measure)
      return {names[0], "count"};
    const bool is_numbered =
        separator == ',' ? below[0] == "0" || (below[0] == "1" && words.role(names[0]) == Role::outcome &&
                                               words.names_outcome(below[1]))
                         : looks_like_number(below[0]) && !words.names_outcome(below.back());
    const bool is_of_outcomes =
        names.size() > 1 && words.names_outcome(below[0]) && words.role(names[0]) != Role::outcome;
    if (!row.starts_bare() || is_numbered || is_of_outcomes) names.emplace(names.begin());
    return names;
  }

  // The names that this row gives to the row below, if it is a header.
  std::optional<Cells> names_at(std::size_t at) const {
    if (at + 1 >= rows.size() || !may_be_header(rows[at].cells)) return std::nullopt;
    const Cells& below = rows[at + 1].cells;
    const Cells names = completed(at);
    const bool is_as_wide =
        below.size() == names.size() || (separator != ' ' && names.size() > 1 && !may_be_header(below));
    return is_as_wide && !below[0].ends_with(':') && fit(names, below) ? std::optional(names) : std::nullopt;
  }

  std::ptrdiff_t known(std::size_t at) const {
    return std::ranges::count_if(rows[at].cells, [&](const std::string& cell) { return words.knows(cell); });
  }

  // The first row that heads the next, unless that one is a header too. A column of outcomes needs none, and
  // a grid's corner names two rules, as `down\across` or `down/across`.
  std::optional<Header> header() const {
    for (std::size_t at = 0; at < rows.size(); ++at) {
      const Cells& cells = rows[at].cells;
      const Cells axes = split(cells[0], holds_any(cells[0], "\\") ? '\\' : '/');
      if (axes.size() == 2 && words.role(axes[0]) == Role::rule && words.role(axes[1]) == Role::rule)
        return Header{{axes[0], axes[1], "first outcome"}, at + 1, cells, true};
      const std::optional<Cells> names = names_at(at);
      if (names && (!names_at(at + 1) || rows[at].text == "outcome" || (known(at) > 1 && known(at + 1) == 0)))
        return Header{*names, at + 1, cells};
      const bool is_one_column =
          cells.size() == 1 && rows[std::min(at + 1, rows.size() - 1)].cells.size() == 1;
      if (!names && is_one_column && has_outcome(cells)) return Header{{"outcome"}, at};
    }
    return std::nullopt;
  }

  // The rows above the first that fits the user's names are titles, or the header that they replace.
  Header header_given(const Cells& names) const {
    const auto is_data = [&](const TableRow& row) {
      return fit(names, row.cells) && (has_outcome(row.cells) || !may_be_header(row.cells) ||
                                       std::ranges::count(names, "outcome") == 0);
    };
    const std::size_t first = std::ranges::find_if(rows, is_data) - rows.begin();
    const std::size_t at =
        first == rows.size() ? 1 : first;  // with none that fits, the rows' errors say more
    return {names, at, at == 0 ? Cells() : rows[at - 1].cells};
  }
};

// What a program prints among its results, such as "Elapsed: 2 s", or a pivot table's row for no value.
bool is_remark(const TableRow& row, std::size_t width, const Vocabulary& words) {
  const std::string& first = row.cells[0];
  const bool is_full_row =
      row.cells.size() == width && (width > 1 ? !row.cells[1].empty() : !holds_any(first, ": . ("));
  if (is_full_row && !first.ends_with(':')) return false;
  const std::string key = key_of(row.text);
  const bool is_prose =
      row.text.find(": ") != std::string::npos || row.text.ends_with("...") || is_among(key, "done (blank)");
  const auto is_result = [&](const std::string& cell) { return words.outcome(cell).has_value(); };
  return is_prose && !holds_any(key, "win won") && !looks_like_number(first) &&
         std::ranges::none_of(row.cells, is_result);
}

void add_grid_row(const TableRow& row, const Header& header, Collector& collector) {
  std::tie(collector.reading.shape, collector.reading.description) =
      std::pair("grid", "a grid of the first outcome's rates");
  for (std::size_t column = 1; column < row.cells.size(); ++column) {
    Record record{{row.cells[0], header.written[column], row.cells[column]}, row.line};
    if (!row.cells[column].empty() && !is_among(row.cells[column], "- – NA NaN")) collector.add(record);
  }
}

void collect_rows(const TextFile& file, TableReader& table, const Header& header, Collector& collector) {
  const std::size_t width = header.is_of_grid ? header.written.size() : header.names.size();
  const Vocabulary& words = collector.vocabulary();
  Record record;
  for (TableRow row; !collector.is_full() && table.next(row);) {
    if (row.cells.size() > width && table.separator() == ' ') rejoin_names(row.cells, words);
    // A game of the user's own may call an outcome "outcome".
    if (row.cells == header.written && (width > 1 || !words.outcome(row.cells[0]))) continue;
    if (is_remark(row, width, words)) {
      collector.leave_out(row);
    } else if (row.cells.size() > width) {
      throw file.error_at(
          {row.line, width + 1},
          message("the row has {} cells, but the header has {}", row.cells.size(), width),
          {message("name every column with {columns=NAME,...}"), "put a number with a comma in quotes"});
    } else if (header.is_of_grid) {
      add_grid_row(row, header, collector);
    } else {
      record.cells.swap(row.cells);
      record.line = row.line;
      collector.add(record);
    }
  }
}

}  // namespace

void collect_file(TextFile& file, Collector& collector, const std::vector<std::string>& columns) {
  if (sniff_kind(file) == FileKind::json) {
    if (!columns.empty())
      file.fail(0, message("{columns} is for a table; rename JSON's keys with {map=THEIRS=OURS}"));
    return collect_json(file, collector);
  }
  TableReader table(file);
  FirstRows first{{table.ahead().begin(), table.ahead().end()}, collector.vocabulary(), table.separator()};
  if (first.rows.empty()) return;
  // NumPy writes its header as a comment.
  const TableRow& comment = table.comment_above();
  const bool has_comment = comment.cells.size() == first.rows[0].cells.size() &&
                           first.fit(comment.cells, first.rows[0].cells) && !first.names_at(0);
  if (has_comment) first.rows.insert(first.rows.begin(), comment);
  for (TableRow& row : first.rows) {
    if (table.separator() == ' ') rejoin_names(row.cells, first.words);
  }
  const std::optional<Header> header = columns.empty() ? first.header() : first.header_given(columns);
  if (!header) return collect_printout(file, table, collector);
  collector.heading = {header->names, first.rows[std::max<std::size_t>(header->first_row, 1) - 1].line,
                       table.mark(), !columns.empty()};
  TableRow title;
  for (std::size_t at = has_comment ? 1 : 0; at < header->first_row && table.next(title); ++at) {
    if (first.rows[at].cells != header->written) collector.leave_out(title);
  }
  collect_rows(file, table, *header, collector);
}

}  // namespace oddsmith::api
