#include "api/text/typeset.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/text/characters.hpp"

namespace oddsmith::api {

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const Character character = take_character(text);
    const auto code = static_cast<unsigned>(character.code);
    if (character.valid && !character.is_control()) {
      result += character.bytes;
    } else {
      result += code < 0x100 ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
    }
  }
  return result;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += take_character(text).width();
  return width;
}

std::string shortened(std::string_view text, std::size_t width) {
  if (display_width(text) <= width) return std::string(text);
  std::string result;
  for (std::size_t used = 1;;) {
    const Character character = take_character(text);
    used += character.width();
    if (used > width) return result + "…";
    result += character.bytes;
  }
}

std::vector<std::string> wrap(std::string_view text, std::size_t width) {
  std::vector<std::string> lines(1);
  std::size_t used = 0;
  while (!text.empty()) {
    std::string_view word = text.substr(0, text.find(' ', 1));  // with the space before it
    text.remove_prefix(word.size());
    if (used > 0 && used + display_width(word) > width) {
      lines.emplace_back();
      used = 0;
      word.remove_prefix(1);
    }
    lines.back() += word;
    used += display_width(word);
  }
  return lines;
}

std::string padded(std::string_view text, std::size_t width, Align align) {
  const std::string gap(width - std::min(width, display_width(text)), ' ');
  return align == Align::left ? std::string(text) + gap : gap + std::string(text);
}

std::vector<std::string> in_columns(const std::vector<std::vector<std::string>>& rows,
                                    const std::vector<Align>& alignments) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t c = 0; c < row.size(); ++c) widths[c] = std::max(widths[c], display_width(row[c]));
  }
  std::vector<std::string> lines;
  for (const auto& row : rows) {
    std::string& line = lines.emplace_back("  ");
    for (std::size_t c = 0; c < row.size(); ++c) {
      if (widths[c] > 0)
        line += padded(row[c], widths[c], c < alignments.size() ? alignments[c] : Align::left) + "   ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
  }
  return lines;
}

std::string spaced(std::string_view name) {
  std::string text = printable(name);
  std::ranges::replace(text, '_', ' ');
  return text;
}

std::string listed(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  return text;
}

std::string counted(long long count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

}  // namespace oddsmith::api
