// Which cells of a table are the matrix. Its first row and first column may be names, its last ones may sum
// up the others, and a column may hold an index or remarks.
#include <algorithm>
#include <numeric>
#include <set>
#include <span>

#include "api/read/matrix/chart.hpp"
#include "api/text/typeset.hpp"
#include "api/text/words.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

constexpr std::size_t most_summaries = 3;  // on each side, unless the user says more

// The first row or the first column. Both start with the corner.
using Edge = std::span<const std::string>;

bool has_word(Edge edge) { return std::ranges::any_of(edge, is_word); }
bool has_numeral(Edge edge) { return std::ranges::any_of(edge, looks_like_number); }
bool may_be_names(Edge edge) { return (has_word(edge) && !has_numeral(edge)) || counts_up(edge); }
bool heads_an_index(const std::string& name) {
  return is_among(name_key(name), "index id #") || name.empty() || name.starts_with("Unnamed: 0");
}

// Whether two or more whole numbers, none negative, rise all the way or fall all the way.
bool is_ordered(Edge edge) {
  std::set<bool> rises;
  for (std::size_t i = 1; i < edge.size(); ++i) {
    const auto [before, own] = std::pair(parse_integer(edge[i - 1]), parse_integer(edge[i]));
    if (before < 0 || own < 0 || before == own) return false;
    rises.insert(before < own);
  }
  return rises.size() == 1;
}

// Whether the cells suggest that both edges are names, beside payoffs.
bool suits_both_edges(Edge top, Edge left, const TableHints& hints) {
  const std::string& corner = top[0];
  const Edge across = top.subspan(1);
  const Edge down = left.subspan(1);
  const bool is_header = hints.header || may_be_names(across) || counts_up(top);
  const bool are_names = hints.names || may_be_names(down) || counts_up(left);
  if (!is_word(corner)) return is_header && are_names;
  if (hints.header || hints.names || has_word(across) || has_word(down))
    return (is_header && (are_names || is_ordered(down))) || std::ranges::equal(across, down);
  // The corner is the only word. It may name numbered options, as `bid` does, or be a slip, as O is for 0.
  return !may_be_mistyped(corner) && is_ordered(across) && is_ordered(down);
}

bool suits_payoffs(Edge top, Edge left, bool header, bool names, const TableHints& hints) {
  if (!header && !names) return true;
  if (hints.header && hints.names) return true;
  // Such a corner cannot be the name of an option.
  if (heads_an_index(top[0]) || holds_any(top[0], "\\"))
    return (header || hints.header) && (names || hints.names);
  if (header && names) return suits_both_edges(top, left, hints);
  return header ? hints.header || may_be_names(top) : hints.names || may_be_names(left);
}

// A chart is square, which leaves few readings. Its diagonal may hold any word.
bool suits_chart(Edge top, Edge left, bool header, bool names, const TableHints& hints) {
  const bool are_same = std::ranges::equal(top, left) && is_ordered(top.subspan(1));
  const auto suits = [&](Edge edge, bool is_taken) {
    const Edge rest = edge.subspan(1);
    if (are_same || (!rest.empty() && std::ranges::all_of(rest, is_word))) return is_taken;
    return !is_taken || has_word(rest) || is_ordered(rest) || is_ordered(edge);
  };
  return (hints.header || suits(top, header)) && (hints.names || suits(left, names));
}

std::vector<std::string> column_of(const Sheet& sheet, std::size_t column) {
  std::vector<std::string> cells;
  for (std::size_t row = 0; row < sheet.height(); ++row) cells.push_back(sheet.text(row, column));
  return cells;
}

bool repeats_header(Edge column, Edge top) {
  const auto is_in_header = [&](const std::string& cell) {
    return is_word(cell) && std::ranges::count(top, cell) > 0;
  };
  return std::ranges::all_of(column.subspan(1), is_in_header);
}

// Whether a column under a header is empty, or holds remarks, or is an index beside the names.
bool is_idle(const Sheet& sheet, std::size_t column) {
  const std::string& name = sheet.text(0, column);
  const bool of_remarks = is_among(name_key(name), "note notes comment comments remark remarks description");
  if (sheet.width() < 3 || (!of_remarks && !heads_an_index(name))) return false;
  const std::vector<std::string> cells = column_of(sheet, column);
  if (of_remarks) return column > 0 && !has_numeral(cells);
  if (std::ranges::all_of(cells, &std::string::empty)) return is_word(sheet.text(0, sheet.width() - 1));
  const bool is_beside_names = column > 0 ? !name.empty() : std::ranges::all_of(column_of(sheet, 1), is_word);
  return counts_up(Edge(cells).subspan(1)) && is_beside_names;
}

Block block_within(const Sheet& sheet, Block block, bool header, bool names) {
  const std::size_t first = block.columns[0];
  Reading& reading = block.reading;
  if (header) block.rows.erase(block.rows.begin());
  if (names) block.columns.erase(block.columns.begin());
  for (std::size_t j = 0; header && j < block.columns.size(); ++j)
    reading.column_names.push_back(sheet.at(0, block.columns[j]));
  for (std::size_t i = 0; names && i < block.rows.size(); ++i)
    reading.row_names.push_back(sheet.at(block.rows[i], first));
  reading.options = {{"header", header ? "yes" : "no"}, {"names", names ? "yes" : "no"}};
  reading.description = std::string(header ? " with a header" : " with no header") +
                        (names ? " and a column of names" : " and no column of names");
  return block;
}

std::vector<Block> headed_blocks(const Sheet& sheet, const TableHints& hints, decltype(suits_chart) suits) {
  constexpr std::size_t margins = 16;
  sheet.require_rectangle();
  matrix::require_size(std::max(sheet.height(), margins) - margins,
                       std::max(sheet.width(), margins) - margins, sheet.file.name());
  Block whole{.rows = positions(0, sheet.height())};
  std::vector<std::string> top;
  for (std::size_t column = 0; column < sheet.width(); ++column) {
    const std::string& name = sheet.text(0, column);
    if (hints.header != false && is_idle(sheet, column)) {
      whole.reading.leave_out("column " + (name.empty() ? std::to_string(column + 1) : cited(name)));
    } else {
      whole.columns.push_back(column);
      top.push_back(name);
    }
  }
  // A chart's names may stand on its right.
  if (sheet.height() > 2 && !top.empty() && repeats_header(column_of(sheet, whole.columns.back()), top)) {
    std::ranges::rotate(whole.columns, whole.columns.end() - 1);
    std::ranges::rotate(top, top.end() - 1);
  }
  std::vector<Block> blocks;
  for (const auto& [header, names] : {std::pair(false, false), {true, false}, {false, true}, {true, true}}) {
    if (top.empty() || hints.header == !header || hints.names == !names) continue;
    if (!suits(top, column_of(sheet, whole.columns[0]), header, names, hints)) continue;
    Block block = block_within(sheet, whole, header, names);
    if (!block.rows.empty() && !block.columns.empty()) blocks.push_back(std::move(block));
  }
  return blocks;
}

// Kinds of summary, as bits.
enum Summaries : unsigned { least = 1, greatest = 2, sum = 4, mean = 8, any_summary = 15 };

unsigned summaries_named(std::string_view name) {
  std::string key = name_key(name);
  for (const std::string_view side : {"row", "column", "col", "grand"}) {
    if (key.starts_with(side)) key.erase(0, side.size());
  }
  if (is_among(key, "min minimum")) return least;
  if (is_among(key, "max maximum")) return greatest;
  if (is_among(key, "average avg mean winrate")) return mean;
  return is_among(key, "total totals totalresult sum all overall") ? any_summary : 0U;
}

// The rows of a block, or its columns.
struct Lines {
  const Sheet& sheet;
  Block& block;
  bool are_rows;

  std::vector<std::size_t>& all() const { return are_rows ? block.rows : block.columns; }
  std::vector<Origin>& names() const {
    return are_rows ? block.reading.row_names : block.reading.column_names;
  }
  Lines crossing() const { return {sheet, block, !are_rows}; }
  std::string name(std::size_t line) const { return names().empty() ? "" : names()[line].text; }
  Origin at(std::size_t line, std::size_t position) const {
    return sheet.at(block.rows[are_rows ? line : position], block.columns[are_rows ? position : line]);
  }

  std::size_t before_named_summaries(std::size_t end) const {
    while (end > 2 && summaries_named(name(end - 1)) != 0) --end;
    return end;
  }

  void leave_out(std::size_t line) const {
    const std::string label = names().empty() ? std::to_string(line + 1) : cited(name(line));
    block.reading.leave_out((are_rows ? "row " : "column ") + label);
    all().erase(all().begin() + static_cast<std::ptrdiff_t>(line));
    if (!names().empty()) names().erase(names().begin() + static_cast<std::ptrdiff_t>(line));
  }
};

// Which summaries of the first `count` lines a cell is. A decimal may have been rounded, and so may a named
// mean.
unsigned summaries_at(const Lines& lines, std::size_t line, std::size_t position, std::size_t count,
                      bool is_named) {
  const Origin cell = lines.at(line, position);
  const std::optional<Rational> own = lines.sheet.number(cell);
  std::vector<Rational> others;
  while (own && others.size() < count) {
    std::optional<Rational> other = lines.sheet.number(lines.at(others.size(), position));
    if (!other) break;
    others.push_back(*std::move(other));
  }
  if (others.size() < count || count == 0) return 0;
  const Rational total = std::accumulate(others.begin(), others.end(), Rational(0));
  const long double step = std::max(last_place(*plain_number(cell.text, lines.sheet.mark)), 1e-12L);
  const auto is_near = [&](const Rational& exact, long double slack) {
    return std::abs(to_double(*own - exact)) <= slack;
  };
  const bool is_sum = is_near(total, is_named && step < 1 ? step * count / 2 : 1e-12L);
  const bool is_mean = is_near(total / count, is_named || step < 1 ? step / 2 : 0);
  return (own == std::ranges::min(others) ? least : 0U) | (own == std::ranges::max(others) ? greatest : 0U) |
         (is_sum ? sum : 0U) | (is_mean ? mean : 0U);
}

// Whether a line is one summary of the first `count` lines. Past `length` it crosses other summaries, and may
// be empty. Without a summary's name it must not be constant.
bool sums_up(const Lines& lines, std::size_t line, std::size_t count, std::size_t length) {
  unsigned possible = summaries_named(lines.name(line));
  const bool is_named = possible != 0;
  const auto differs = [&](std::size_t position) {
    return lines.at(line, position).text != lines.at(line, 0).text;
  };
  if (!is_named && std::ranges::any_of(positions(0, length), differs)) possible = any_summary;
  for (std::size_t position = is_named ? length : lines.crossing().all().size();
       possible != 0 && position-- > 0;) {
    if (position < length || !lines.at(line, position).text.empty())
      possible &= summaries_at(lines, line, position, count, is_named);
  }
  return possible != 0 && count >= 2;
}

// Whether the last `count` lines may be the summaries, beside `crossing` summaries of the other kind. A line
// that is named as a summary and holds one has no rival. One that is only named `Total` may be either.
bool are_summaries(const Lines& lines, std::size_t count, std::size_t crossing, std::optional<int> said) {
  if (said) return true;
  const std::size_t rest = lines.all().size() - count;
  const std::size_t length = lines.crossing().all().size() - crossing;
  const auto is_summary = [&](std::size_t line) {
    return is_among(name_key(lines.name(line)), "total grandtotal") || sums_up(lines, line, rest, length);
  };
  const std::size_t first_named = lines.before_named_summaries(rest);
  const auto is_kept_summary = [&](std::size_t line) {
    return sums_up(lines, line, first_named, lines.crossing().before_named_summaries(length));
  };
  return std::ranges::none_of(positions(first_named, rest), is_kept_summary) &&
         std::ranges::all_of(positions(rest, rest + count), is_summary);
}

// A first line that is named as a total or a mean, and holds it, goes last with the other summaries.
void move_first_summary_last(const Lines& lines) {
  const std::size_t size = lines.all().size();
  if ((summaries_named(lines.name(0)) & mean) == 0) return;
  Block moved = lines.block;
  const Lines own{lines.sheet, moved, lines.are_rows};
  std::ranges::rotate(own.all(), own.all().begin() + 1);
  std::ranges::rotate(own.names(), own.names().begin() + 1);
  if (sums_up(own, size - 1, size - 1, own.crossing().before_named_summaries(own.crossing().all().size())))
    lines.block = std::move(moved);
}

std::vector<std::size_t> summary_counts(std::size_t lines, std::optional<int> said) {
  return said ? std::vector{std::min<std::size_t>(*said, lines - 1)}
              : positions(0, std::min(lines, most_summaries + 1));
}

void leave_out_summaries(const Lines& lines, std::size_t count) {
  const std::string noun = lines.are_rows ? "row" : "column";
  for (std::size_t i = 0; i < count; ++i) lines.leave_out(lines.all().size() - 1);
  lines.block.reading.options.push_back({"summary-" + noun + 's', std::to_string(count)});
  if (count > 0)
    lines.block.reading.description +=
        ", and " + counted(static_cast<long long>(count), noun, noun + 's') + " of summaries";
}

// A chart's options are on both sides. What only one side has may be a summary, or a column of words.
void trim_chart(const Lines& lines, std::optional<int> said) {
  const std::size_t size = lines.all().size();
  for (std::size_t line = size - 1; line > 0; --line) {
    const std::string name = lines.name(line);
    const bool is_option = std::ranges::count(lines.crossing().names(), name, &Origin::text) > 0 &&
                           !holds_any(name_key(name), "total") && name != "All";
    const bool is_summary = said ? line + *said >= size : summaries_named(name) != 0 && !is_option;
    const auto has_rate = [&](std::size_t position) { return has_digit(lines.at(line, position).text); };
    const bool is_spare = !is_option && !name.empty() && lines.all().size() > lines.crossing().all().size();
    if (is_summary ||
        (is_spare && std::ranges::none_of(positions(0, lines.crossing().all().size()), has_rate)))
      lines.leave_out(line);
  }
}

}  // namespace

std::vector<Block> payoff_blocks(const Sheet& sheet, const TableHints& hints) {
  std::vector<Block> blocks;
  for (Block& whole : headed_blocks(sheet, hints, suits_payoffs)) {
    if (!hints.summary_rows) move_first_summary_last({sheet, whole, true});
    if (!hints.summary_columns) move_first_summary_last({sheet, whole, false});
    const std::size_t first = blocks.size();
    for (const std::size_t rows : summary_counts(whole.rows.size(), hints.summary_rows)) {
      for (const std::size_t columns : summary_counts(whole.columns.size(), hints.summary_columns)) {
        if (!are_summaries({sheet, whole, true}, rows, columns, hints.summary_rows) ||
            !are_summaries({sheet, whole, false}, columns, rows, hints.summary_columns))
          continue;
        leave_out_summaries({sheet, blocks.emplace_back(whole), true}, rows);
        leave_out_summaries({sheet, blocks.back(), false}, columns);
      }
    }
    if (blocks.size() == first) blocks.push_back(whole);
    if (blocks.size() == first + 1)
      blocks.back().reading.options = whole.reading.options;  // no others are needed
  }
  return blocks;
}

std::vector<Block> chart_blocks(const Sheet& sheet, const TableHints& hints) {
  std::vector<Block> blocks = headed_blocks(sheet, hints, suits_chart);
  for (Block& block : blocks) {
    trim_chart({sheet, block, true}, hints.summary_rows);
    trim_chart({sheet, block, false}, hints.summary_columns);
  }
  return blocks;
}

}  // namespace oddsmith::api
