#include "api/read/sniff.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "api/read/numbers.hpp"
#include "api/read/splitter.hpp"
#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

constexpr std::size_t sniffed_bytes = std::size_t{128} << 10;
constexpr std::size_t sniffed_lines = 64;

// The first lines that say something.
std::vector<std::string_view> first_lines(TextFile& file) {
  std::vector<std::string_view> lines;
  std::string_view text = file.peek(sniffed_bytes);
  while (!text.empty() && lines.size() < sniffed_lines) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (!trimmed(line).empty() && !is_decoration(line) && line.find("dtype: ") == std::string_view::npos)
      lines.push_back(line);
  }
  return lines;
}

// The line with a letter in place of what may hold a separator that is none: quoted text, a pair such as
// (3, -3), and R's labels [,1] and [2,]. Tabs that only pad another separator are dropped.
std::string skeleton_of(std::string_view line) {
  std::string skeleton;
  while (!line.empty()) {
    std::size_t enclosed = bracketed_numbers(line);
    if (line[0] == '"') enclosed = line.find('"', 1) + 1;
    if (line[0] == '[') enclosed = line.substr(0, 8).find(']') + 1;
    const bool pads = line[0] == '\t' && (skeleton.ends_with(',') || skeleton.ends_with(';'));
    if (!pads) skeleton += enclosed > 0 ? 'q' : line[0];
    line.remove_prefix(std::max<std::size_t>(enclosed, 1));
  }
  return skeleton;
}

// Whether this is a line like "left 0,58 0,95", or "up 3,-3 1,-1".
bool commas_are_decimal(std::string_view line) {
  const std::vector<std::string_view> words = words_of(line);
  return words.size() > 1 && std::ranges::all_of(words, [](std::string_view word) {
           const auto commas = std::ranges::count(word, ',');
           return commas == 0 || (commas == 1 && (looks_like_number(word) || split_pair(word)));
         });
}

bool says_beats(std::string_view line) {
  const std::vector<std::string_view> words = words_of(line);
  return words.size() > 1 && std::any_of(words.begin() + 1, words.end(), [](std::string_view word) {
           return name_key(word) == "beats" || name_key(word) == "beats:";
         });
}

// Whether some word starts with a digit, apart from the number of a list's item.
bool has_figure(std::string_view line) {
  char before = ' ';
  return std::ranges::any_of(without_item_number(trimmed(line)), [&](char c) {
    const bool starts_word =
        std::string_view(" \t,;|\"(+-.").find(std::exchange(before, c)) != std::string_view::npos;
    return starts_word && c >= '0' && c <= '9';
  });
}

// Lines such as "Fire melts Ice", perhaps under a title, but not under the header of a list of games.
bool are_sentences(std::span<const std::string_view> lines) {
  const auto body = lines.subspan(lines.size() > 1 ? 1 : 0);
  return std::ranges::none_of(body, has_figure) && !holds_any(ascii_lower(lines[0]), "winner opponent") &&
         std::ranges::any_of(body, [](std::string_view line) { return words_of(line).size() >= 3; });
}

// JSON has commas between its numbers, and no number such as `3.`.
bool is_printed_array(std::span<const std::string_view> lines, std::string_view text) {
  const std::string_view first = trimmed(lines.front());
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  const std::string_view before = first.substr(0, first.find("[["));
  if (before == first || has("\"")) return false;
  if (!before.empty()) return before.ends_with("array(") || before.ends_with("matrix(");
  const bool has_several = lines.size() > 1 || first.find(' ') != std::string_view::npos;
  return (has_several && !has(",")) || has(".,") || has(".]");
}

// A printout may start so too: `[INFO] ready`, or Python's {'wins': 3}.
bool starts_json(std::string_view first) {
  if (!first.starts_with('[')) return first.starts_with('{') && !first.starts_with("{'");
  const std::size_t end = first.find_first_of("[]{\"", 1);
  return end == std::string_view::npos || first[end] != ']' || end + 1 == first.size();
}

}  // namespace

FileKind sniff_kind(TextFile& file) {
  std::vector<std::string_view> lines = first_lines(file);
  std::erase_if(lines, [](std::string_view line) { return trimmed(line).starts_with("//"); });
  if (lines.empty()) return FileKind::table;
  const std::string first = with_plain_spaces(trimmed(lines.front()));
  if (is_printed_array(lines, file.peek(sniffed_bytes))) return FileKind::array;
  if (starts_json(first)) return FileKind::json;
  const std::vector<std::string_view> words = words_of(first);
  const bool has_version = words.size() == 1 || (words.size() > 2 && is_among(words[2].substr(0, 1), "R D"));
  if (words[0] == "NFG" && has_version) return FileKind::nfg;
  if (words[0] == "EFG" && has_version) return FileKind::efg;
  // A table's title may say "who beats whom", but its rows hold numbers.
  const auto is_row = [](std::string_view line) { return !says_beats(line) && has_digit(line); };
  const auto verdicts = std::ranges::count_if(lines, says_beats);
  const bool is_list = verdicts > 0 && verdicts >= std::ranges::count_if(lines, is_row);
  return is_list || are_sentences(lines) ? FileKind::beats : FileKind::table;
}

char sniff_separator(TextFile& file) {
  const std::string_view start = file.peek(6);
  if (start.starts_with("sep=") && start.size() > 5 && start[5] == '\n') return start[4];

  std::vector<std::string> lines;
  for (const std::string_view line : first_lines(file)) lines.push_back(skeleton_of(line));
  if (lines.empty()) return ',';
  // Titles come first, so the later half speaks for the table.
  const auto body = std::span(lines).subspan(lines.size() / 2);
  const auto lines_with = [&](char separator) {
    // Tabs at the ends of lines separate nothing, unless the first line has some between its cells.
    const bool trims = trimmed(lines[0]).find('\t') == std::string_view::npos;
    return std::ranges::count_if(body, [&](std::string_view line) {
      return (trims ? trimmed(line) : line).find(separator) != std::string_view::npos;
    });
  };
  const char commonest = std::ranges::max({';', '\t', '|', ','}, {}, lines_with);
  if (lines_with(commonest) == 0) {
    const auto has_gap = [](const std::string& line) { return words_of(line).size() > 1; };
    if (std::ranges::any_of(body, has_gap)) return ' ';
    const auto is_row = [](const std::string& line) {
      return holds_any(line, ",") && has_figure(line.substr(0, 1));
    };
    return std::ranges::any_of(lines, is_row) ? ',' : '\n';  // with no other separator, a comma is one
  }
  const auto allows_spaces = [&](const std::string& line) {
    const auto commas = std::ranges::count(line, ',');
    const bool is_title = &line < body.data() && commas != std::ranges::count(lines.back(), ',');
    return commas == 0 || is_title || commas_are_decimal(line);
  };
  return commonest == ',' && std::ranges::all_of(lines, allows_spaces) ? ' ' : commonest;
}

std::string_view without_item_number(std::string_view line) {
  const std::string_view rest = line.substr(std::min(line.find_first_not_of("0123456789"), line.size()));
  const bool is_marked = rest.starts_with(". ") || rest.starts_with(") ") || rest.starts_with(".\t");
  return is_marked && rest != line ? rest.substr(2) : line;
}

bool is_decoration(std::string_view line) {
  line = trimmed(line);
  if (line.starts_with('#')) return line.size() == 1 || line[1] == ' ' || line[1] == '#';
  if (line.starts_with("```") || (line.starts_with("sep=") && line.size() <= 5)) return true;
  return line.find_first_not_of("|-:+ ") == std::string_view::npos && holds_any(line, "--- |-- --| :- -:");
}

}  // namespace oddsmith::api
