#include "api/read/sniff.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "api/read/numbers.hpp"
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
    if (!trimmed(line).empty() && !is_decoration(line)) lines.push_back(line);
  }
  return lines;
}

// Where the quoted text that starts here ends, or a label such as R's [,1] and [2,]. npos if there is none.
std::size_t end_of_label(std::string_view line, std::size_t start) {
  if (line[start] == '"') return line.find('"', start + 1);
  const std::string_view label = line.substr(start, 8);
  const std::size_t end = label.starts_with('[') ? label.find(']') : std::string_view::npos;
  const bool is_label = end != std::string_view::npos && (label[1] == ',' || label[end - 1] == ',');
  return is_label ? start + end : std::string_view::npos;
}

// With a letter for each label, and without tabs that only pad another separator.
std::string skeleton_of(std::string_view line) {
  std::string skeleton;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::size_t close = end_of_label(line, i);
    if (close != std::string_view::npos) {
      skeleton += 'q';
      i = close;
    } else if (line[i] != '\t' || !(skeleton.ends_with(',') || skeleton.ends_with(';'))) {
      skeleton += line[i];
    }
  }
  return skeleton;
}

// Whether this is a line like "left 0,58 0,95".
bool commas_are_decimal(std::string_view line) {
  const std::vector<std::string_view> words = words_of(line);
  return words.size() > 1 && std::ranges::all_of(words, [](std::string_view word) {
           const auto commas = std::ranges::count(word, ',');
           return commas == 0 || (commas == 1 && looks_like_number(word));
         });
}

bool says_beats(std::string_view line) {
  const std::vector<std::string_view> words = words_of(line);
  return words.size() > 1 && std::any_of(words.begin() + 1, words.end(), [](std::string_view word) {
           return name_key(word) == "beats" || name_key(word) == "beats:";
         });
}

// Whether some word starts with a digit or, in a list, one does after the line's own number.
bool has_figure(std::string_view line) {
  line = trimmed(line);
  const std::size_t after_number = line.find_first_not_of("0123456789");
  if (after_number != std::string_view::npos &&
      (line.substr(after_number).starts_with(". ") || line[after_number] == ')'))
    line.remove_prefix(after_number);
  for (std::size_t at = 0; (at = line.find_first_of("0123456789", at)) != std::string_view::npos;) {
    if (at == 0 || std::string_view(" \t,;|\"(+-.").find(line[at - 1]) != std::string_view::npos) return true;
    at = line.find_first_not_of("0123456789", at);
  }
  return false;
}

// Lines such as "Fire melts Ice", perhaps under a title.
bool are_sentences(std::span<const std::string_view> lines) {
  const auto body = lines.subspan(lines.size() > 1 ? 1 : 0);
  return std::ranges::none_of(body, has_figure) &&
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

bool starts_nfg(std::string_view first) {
  if (ascii_lower(first.substr(0, 3)) != "nfg") return false;
  const std::string_view version = trimmed(first.substr(3));
  return first == "NFG" || (version.starts_with('1') && version.size() < first.size() - 3);
}

}  // namespace

FileKind sniff_kind(TextFile& file) {
  std::vector<std::string_view> lines = first_lines(file);
  std::erase_if(lines, [](std::string_view line) { return trimmed(line).starts_with("//"); });
  if (lines.empty()) return FileKind::table;
  const std::string_view first = trimmed(lines.front());
  if (is_printed_array(lines, file.peek(sniffed_bytes))) return FileKind::array;
  if (starts_json(first)) return FileKind::json;
  if (starts_nfg(first)) return FileKind::nfg;
  const std::vector<std::string_view> words = words_of(first);
  if (words[0] == "EFG" && words.size() > 2 && (words[2][0] == 'R' || words[2][0] == 'D'))
    return FileKind::efg;
  // A table's title may say "who beats whom", but its rows hold numbers.
  const auto is_row = [](std::string_view line) {
    return !says_beats(line) && line.find_first_of("0123456789") != std::string_view::npos;
  };
  const auto verdicts = std::ranges::count_if(lines, says_beats);
  const bool is_list = verdicts > 0 && verdicts >= std::ranges::count_if(lines, is_row);
  return is_list || are_sentences(lines) ? FileKind::beats : FileKind::table;
}

char sniff_separator(TextFile& file) {
  const std::string_view start = file.peek(6);
  if (start.starts_with("sep=") && start.size() > 5 && start[5] == '\n') return start[4];

  std::vector<std::string> lines;
  for (const std::string_view line : first_lines(file)) lines.push_back(skeleton_of(line));
  // Titles come first, so the later half speaks for the table.
  const auto body = std::span(lines).subspan(lines.size() / 2);
  char best = '\n';
  std::ptrdiff_t most = 0;
  for (const char candidate : {';', '\t', '|', ','}) {
    const auto has_it = [&](const std::string& line) {
      // Tabs at the ends of lines separate nothing, unless a header above has some between its names.
      const std::string_view counted = candidate == '\t' && trimmed(lines[0]).find('\t') == std::string::npos
                                           ? trimmed(line)
                                           : std::string_view(line);
      return counted.find(candidate) != std::string_view::npos;
    };
    if (const auto count = std::ranges::count_if(body, has_it); count > most) {
      best = candidate;
      most = count;
    }
  }
  if (best == ',') {
    const auto commas = std::ranges::count(lines.back(), ',');
    const auto allows_spaces = [&](const std::string& line) {
      const auto own = std::ranges::count(line, ',');
      const bool is_title = &line < body.data() && own != commas;
      return own == 0 || is_title || commas_are_decimal(line);
    };
    return std::ranges::all_of(lines, allows_spaces) ? ' ' : ',';
  }
  const auto has_gap = [](const std::string& line) { return words_of(line).size() > 1; };
  if (best != '\n') return best;
  if (std::ranges::any_of(body, has_gap)) return ' ';
  // With no other separator, a comma is no decimal mark.
  const auto has_numbers_with_comma = [](const std::string& line) {
    return line.find(',') != std::string::npos &&
           line.find_first_not_of("0123456789,.-") == std::string::npos;
  };
  return std::ranges::any_of(lines, has_numbers_with_comma) ? ',' : best;
}

bool is_decoration(std::string_view line) {
  line = trimmed(line);
  if (line.empty()) return false;
  const auto has = [&](std::string_view text) { return line.find(text) != std::string_view::npos; };
  switch (line.front()) {
    case '#':
      return line.size() == 1 || line[1] == ' ' || line[1] == '#';
    case '`':
      return line.starts_with("```");
    case 's':
      return line.starts_with("sep=") && line.size() <= 5;
    case 'N':
    case 'd':
      return line.starts_with("dtype: ") || (line.starts_with("Name: ") && has(", dtype: "));
    case '|':
    case '-':
    case ':':
      return line.find_first_not_of("|-:+ ") == std::string_view::npos &&
             (has("---") || (has("|") && (has("--") || has(":-") || has("-:"))));
    default:
      return false;
  }
}

}  // namespace oddsmith::api
