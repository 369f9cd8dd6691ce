#include "cli/write/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

namespace oddsmith::cli {
namespace {

struct Character {
  char32_t code;
  std::string_view bytes;
  bool valid;
};

Character take_character(std::string_view& text) {
  const auto first = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(first));
  Character character{first, text.substr(0, 1), length == 0};
  if (length >= 2 && length <= 4 && length <= text.size()) {
    constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
    char32_t code = first & (0x7FU >> length);
    bool continued = true;
    for (const unsigned char next : text.substr(1, length - 1)) {
      continued = continued && (next & 0xC0) == 0x80;
      code = code << 6 | (next & 0x3F);
    }
    const bool surrogate = code >= 0xD800 && code < 0xE000;
    if (continued && code >= least[length] && code <= 0x10FFFF && !surrogate)
      character = {code, text.substr(0, length), true};
  }
  text.remove_prefix(character.bytes.size());
  return character;
}

bool within(char32_t code, char32_t first, char32_t last) { return code >= first && code <= last; }

// The C0 and C1 codes, and those that reverse the direction of writing.
bool is_control(char32_t code) {
  return code < 0x20 || within(code, 0x7F, 0x9F) || within(code, 0x2028, 0x202E) ||
         within(code, 0x2066, 0x2069);
}

// The C library's wcwidth depends on the locale, and output must not.
std::size_t cells_of(char32_t code) {
  if (within(code, 0x300, 0x36F) || within(code, 0x200B, 0x200F) || within(code, 0xFE00, 0xFE0F)) return 0;
  const bool wide = within(code, 0x1100, 0x115F) || within(code, 0x2E80, 0xA4CF) ||
                    within(code, 0xAC00, 0xD7A3) || within(code, 0xF900, 0xFAFF) ||
                    within(code, 0xFF00, 0xFF60) || within(code, 0x1F300, 0x1FAFF) ||
                    within(code, 0x20000, 0x3FFFD);
  return wide ? 2 : 1;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const Character character = take_character(text);
    const auto code = static_cast<unsigned>(character.code);
    if (character.valid && !is_control(code)) {
      result += character.bytes;
    } else {
      result += code < 0x100 ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
    }
  }
  return result;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += cells_of(take_character(text).code);
  return width;
}

std::string shortened(std::string_view text, std::size_t width) {
  if (display_width(text) <= width) return std::string(text);
  std::string result;
  for (std::size_t used = 1;;) {
    const Character character = take_character(text);
    used += cells_of(character.code);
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

std::string counted(long long count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

}  // namespace oddsmith::cli
