// A table's cells are read first. Whether its first row and first column hold names is one decision, made
// after that: a guess, which the user's word overrides, and a note on each part that could be otherwise.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "api/read/matrix/sheet.hpp"
#include "api/read/matrix/win_rates.hpp"
#include "api/read/table_reader.hpp"
#include "api/text/words.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

using Edge = std::vector<OptionName>;

// The corner and the rest of the first row and column, kept apart from the cells that cannot be names.
struct Edges {
  OptionName corner;
  Edge top;
  Edge left;
};

// Which edges hold names.
struct Headings {
  bool top = false;
  bool left = false;
};

bool is_word(const std::string& cell, CellKind kind) {
  return kind == CellKind::payoff ? !cell.empty() && !looks_like_number(cell) : !looks_like_win_rate(cell);
}

bool has_word(std::span<const OptionName> cells, CellKind kind) {
  return std::ranges::any_of(cells, [&](const OptionName& cell) { return is_word(cell.text, kind); });
}

// Whether the edge counts 0, 1, 2... or 1, 2, 3..., from the corner if one is given.
bool edge_counts(const Edge& edge, const OptionName* corner = nullptr) {
  std::vector<std::string> texts;
  if (corner != nullptr) texts.push_back(corner->text);
  for (const OptionName& cell : edge) texts.push_back(cell.text);
  return counts_up(texts);
}

// Whether three or more whole numbers rise by equal steps, as 5, 10, 15 do.
bool rises_evenly(const Edge& edge) {
  std::set<Integer> steps;
  for (std::size_t i = 1; i < edge.size(); ++i) {
    const std::optional<std::int64_t> before = parse_integer(edge[i - 1].text);
    const std::optional<std::int64_t> own = parse_integer(edge[i].text);
    if (!before || own <= before) return false;
    steps.insert(Integer(*own) - *before);
  }
  return edge.size() > 2 && steps.size() == 1;
}

// Numbers are names only beside a corner that is empty, or is the only word in its row and column.
Headings guess_for_payoffs(const Edges& edges) {
  const bool corner_word = is_word(edges.corner.text, CellKind::payoff);
  const Headings words{has_word(edges.top, CellKind::payoff), has_word(edges.left, CellKind::payoff)};
  if (edges.top.empty() || edges.left.empty()) {
    const bool header = corner_word && (edges.top.empty() || words.top) && !words.left;
    return {.top = header, .left = corner_word && !header};
  }
  if (edges.corner.text.empty() || (corner_word && !words.top && !words.left)) return {true, true};
  return corner_word || (words.top && words.left) ? words : Headings{};
}

// The same numbers, each once, along both edges. Rates can be so too, but then mirror cells make up a whole.
bool numbers_name_both_sides(const Edges& edges) {
  std::set<std::string> top;
  std::set<std::string> left;
  for (const OptionName& cell : edges.top) top.insert(cell.text);
  for (const OptionName& cell : edges.left) left.insert(cell.text);
  if (top != left || top.size() < std::max<std::size_t>(edges.top.size(), 2) ||
      !std::ranges::all_of(top, looks_like_number))
    return false;
  return !std::ranges::equal(edges.top, edges.left, [](const OptionName& a, const OptionName& b) {
    const Rational sum = parse_number(a.text, DecimalMark::point).value_or(0) +
                         parse_number(b.text, DecimalMark::point).value_or(0);
    return sum == 1 || sum == 10 || sum == 100;
  });
}

// A chart is square, so its shape tells most. Its diagonal may hold any word, and may begin on an edge.
Headings guess_for_chart(const Edges& edges) {
  const auto names = [](const Edge& edge, std::size_t from) {
    return has_word(std::span(edge).subspan(std::min(from, edge.size())), CellKind::win_rate);
  };
  // An edge that is one too many for a square can only be names, even if they are numbers.
  const auto can_name = [&](const Edge& edge) {
    std::set<std::string> texts{edges.corner.text};
    for (const OptionName& cell : edge) texts.insert(cell.text);
    const auto is_whole = [](const std::string& text) { return parse_integer(text).has_value(); };
    return names(edge, 0) || (texts.size() > edge.size() && std::ranges::all_of(texts, is_whole));
  };
  if (edges.left.size() == edges.top.size() + 1 && !names(edges.left, 1)) return {.top = can_name(edges.top)};
  if (edges.top.size() == edges.left.size() + 1 && !names(edges.top, 1))
    return {.left = can_name(edges.left)};
  const Headings words{names(edges.top, 0), names(edges.left, 0)};
  if (edges.top.size() != edges.left.size()) return words;
  const bool both = words.top || words.left || numbers_name_both_sides(edges);
  return {both, both};
}

// Beside a corner that is not empty, an edge of words and numbers may be names, or payoffs with a typo.
void refuse_mixed_edge(const TextFile& file, const Edge& edge, const Message& flags) {
  const auto number = std::ranges::find_if(edge, looks_like_number, &OptionName::text);
  const auto name =
      std::ranges::find_if(edge, [](const OptionName& cell) { return is_word(cell.text, CellKind::payoff); });
  if (number == edge.end() || name == edge.end()) return;
  file.fail(number->line, message("{} is a number among names such as {}; if it is a name, say {}, or leave "
                                  "the table's first cell empty",
                                  cited(number->text), cited(name->text), flags));
}

void note_doubts(const Edges& edges, Headings taken, const MatrixReading& asked,
                 std::vector<Message>& notes) {
  const OptionName& corner = edges.corner;
  const bool both_count = edge_counts(edges.top) && edge_counts(edges.left);
  const auto counts = [&](const Edge& edge, bool corner_is_apart) {
    return edge_counts(edge, &corner) || both_count || (corner_is_apart && edge_counts(edge));
  };
  if (!asked.header && !taken.top && !edges.left.empty() && counts(edges.top, taken.left)) {
    notes.push_back(message(
        "the first row counts up, and is read as payoffs; if it numbers the columns, say {header=yes}"));
  }
  const std::string key = name_key(corner.text);
  const bool is_index =
      key == "index" || key == "id" || key == "unnamed:0" ||
      (taken.top && (rises_evenly(edges.left) || corner.text.find_first_of("/\\") != std::string::npos));
  if (!asked.names && !taken.left && !edges.top.empty() && (is_index || counts(edges.left, taken.top))) {
    notes.push_back(
        message("the first column looks like an index, and is read as payoffs; if it names the rows, say "
                "{names=yes}"));
  }
  const bool only_numbers = !has_word(edges.top, CellKind::payoff) && !has_word(edges.left, CellKind::payoff);
  if (!(asked.header && asked.names) && taken.top && taken.left && only_numbers &&
      !(both_count && corner.text.empty())) {
    notes.push_back(message(
        "the first cell is {}, so the numbers in the first row and column are read as names; confirm that "
        "with {header=yes} {names=yes}, or if they are payoffs, put a number in that cell",
        corner.text.empty() ? "empty" : cited(corner.text)));
  }
}

Headings settle_headings(const TextFile& file, const Edges& edges, const MatrixReading& asked,
                         std::vector<Message>& notes) {
  const Headings guess = asked.cells == CellKind::payoff ? guess_for_payoffs(edges) : guess_for_chart(edges);
  const Headings taken{asked.header.value_or(guess.top), asked.names.value_or(guess.left)};
  if (asked.cells == CellKind::win_rate) {
    if (taken.top != taken.left && !(taken.top ? asked.header : asked.names) &&
        looks_like_number(edges.corner.text)) {
      notes.push_back(message("the numbers in the first {} are read as names, which leaves a square chart",
                              taken.top ? "row" : "column"));
    }
    return taken;
  }
  if (!edges.corner.text.empty() && !edges.top.empty() && !edges.left.empty()) {
    if (taken.top && !asked.header)
      refuse_mixed_edge(file, edges.top, message(taken.left ? "{header=yes} {names=yes}" : "{header=yes}"));
    if (taken.left && !asked.names) refuse_mixed_edge(file, edges.left, message("{names=yes}"));
  }
  note_doubts(edges, taken, asked, notes);
  return taken;
}

// Some programs write no corner above a column of names, and between spaces an empty one cannot be seen.
bool lacks_corner(const TableRow& first, const TableRow& second, char separator, const MatrixReading& asked) {
  if (first.cells.size() + 1 != second.cells.size() || asked.header == false) return false;
  if (asked.header == true) return true;
  const auto word = [&](const std::string& cell) { return is_word(cell, asked.cells); };
  const bool all_words = std::ranges::all_of(first.cells, word);
  const std::string& below = second.cells[0];
  if (separator != ' ') return all_words && (word(below) || below == "0" || below == "1");
  if (asked.cells == CellKind::win_rate && !first.starts_bare) return true;
  return all_words || (word(below) && !word(first.cells[0])) ||
         (!first.starts_bare && counts_up(first.cells));
}

// Where pandas prints a table, the heading of the rows' names has the second line to itself.
bool heads_the_names(const TableRow& second, const TableRow& first, CellKind kind) {
  return second.cells.size() == 1 && is_word(second.cells[0], kind) && first.cells.size() > 1 &&
         (!first.starts_bare || is_word(first.cells[0], kind));
}

// "Game 1" is a title, but "l 2" may be a row with a typo.
void note_doubtful_title(const TableRow& title, const TableRow& first, std::vector<Message>& notes) {
  if (title.line + 1 != first.line || title.cells.size() != first.cells.size() ||
      std::ranges::none_of(title.cells, looks_like_number))
    return;
  notes.push_back(message("line {} is read as a title; if it holds payoffs, put a number in place of {}",
                          title.line, cited(title.cells[0])));
}

// "2,1" may be two payoffs, but "2,05" and "2" may not.
bool may_be_pair(const Spellings::Spelling& cell) {
  const std::size_t comma = cell.text.find(',');
  return comma != std::string::npos && looks_like_number(cell.text) && !cell.text.ends_with('%') &&
         (cell.text[comma + 1] != '0' || comma + 2 == cell.text.size());
}

// Puts back among the cells the edges that turned out not to be names.
void join_edges(Sheet& sheet, Edges edges, Headings headings) {
  const auto spelling = [&](const OptionName& cell) { return sheet.spellings.add(cell.text, cell.line); };
  const std::vector<std::uint32_t> inner = std::exchange(sheet.cells, {});
  const std::size_t width = edges.top.size();
  if (!headings.top) {
    if (!headings.left) sheet.cells.push_back(spelling(edges.corner));
    for (const OptionName& cell : edges.top) sheet.cells.push_back(spelling(cell));
  }
  for (std::size_t i = 0; i < edges.left.size(); ++i) {
    if (!headings.left) sheet.cells.push_back(spelling(edges.left[i]));
    const auto row = std::span(inner).subspan(i * width, width);
    sheet.cells.insert(sheet.cells.end(), row.begin(), row.end());
  }
  sheet.columns = width + (headings.left ? 0 : 1);
  if (headings.top) sheet.column_names = std::move(edges.top);
  if (headings.left) sheet.row_names = std::move(edges.left);
  if (headings.top != headings.left) {
    std::vector<OptionName>& names = headings.top ? sheet.column_names : sheet.row_names;
    names.insert(names.begin(), std::move(edges.corner));
  }
}

}  // namespace

Sheet read_table_sheet(TextFile& file, MatrixReading asked, std::vector<Message>& notes) {
  TableReader reader(file);
  if (asked.cells == CellKind::win_rate) {
    if (std::optional<Sheet> pairs = read_pair_sheet(file, reader, asked, notes)) return std::move(*pairs);
  }
  TableRow first;
  if (!reader.next(first)) file.fail(0, "the file is empty; a matrix has a row of payoffs on each line");
  note_doubtful_title(reader.title(), first, notes);
  TableRow row;
  bool more = reader.next(row);
  if (more && reader.separator() == ' ' && heads_the_names(row, first, asked.cells)) {
    asked = {asked.cells, asked.header.value_or(true), asked.names.value_or(true)};
    more = reader.next(row);
  }
  if (more && lacks_corner(first, row, reader.separator(), asked)) {
    if (!asked.header && first.starts_bare && looks_like_number(row.cells[0])) {
      file.fail(first.line,
                message("this could be a title, or a header above rows that are named by numbers; "
                        "start a title with `# `, or say {header=yes}"));
    }
    first.cells.emplace(first.cells.begin());
  }

  Sheet sheet{.mark = reader.mark()};
  Edges edges{.corner = {first.cells[0], first.line}};
  for (const std::string& cell : std::span(first.cells).subspan(1)) edges.top.push_back({cell, first.line});
  for (; more; more = reader.next(row)) {
    require_equally_long(file, row, first);
    edges.left.push_back({row.cells[0], row.line});
    matrix::require_size(edges.left.size(), edges.top.size(), file.place(row.line));
    for (const std::string& cell : std::span(row.cells).subspan(1)) {
      sheet.cells.push_back(sheet.spellings.add(cell, row.line));
    }
  }
  const Headings headings = settle_headings(file, edges, asked, notes);
  join_edges(sheet, std::move(edges), headings);
  if (sheet.cells.empty())
    file.fail(first.line, "there are names but no payoffs; write a row of numbers on each line");
  matrix::require_size(sheet.rows(), sheet.columns, file.name());
  drop_margins(file, sheet, asked.cells, notes);
  if (asked.cells == CellKind::payoff && std::ranges::all_of(sheet.spellings.all(), may_be_pair)) {
    notes.push_back(
        message("a cell such as {} is read as one number with a decimal comma; if it is a pair of "
                "payoffs, keep only the row player's",
                cited(sheet.at(0, 0).text)));
  }
  return sheet;
}

}  // namespace oddsmith::api
