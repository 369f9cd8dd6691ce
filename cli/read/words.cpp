#include "cli/read/words.hpp"

#include <algorithm>
#include <array>

namespace oddsmith::cli {
namespace {

constexpr std::array<std::string_view, 5> wide_spaces = {"\u00A0", "\u2009", "\u200B", "\u202F", "\u3000"};

bool is_ascii_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\0' || c == '\x1A'; }

std::size_t leading_space(std::string_view text) {
  if (text.empty()) return 0;
  if ((text.front() & 0x80) == 0) return is_ascii_space(text.front()) ? 1 : 0;
  const auto* const found =
      std::ranges::find_if(wide_spaces, [&](auto space) { return text.starts_with(space); });
  return found == wide_spaces.end() ? 0 : found->size();
}

std::size_t trailing_space(std::string_view text) {
  if (text.empty()) return 0;
  if ((text.back() & 0x80) == 0) return is_ascii_space(text.back()) ? 1 : 0;
  const auto* const found =
      std::ranges::find_if(wide_spaces, [&](auto space) { return text.ends_with(space); });
  return found == wide_spaces.end() ? 0 : found->size();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (const std::size_t bytes = leading_space(text)) text.remove_prefix(bytes);
  while (const std::size_t bytes = trailing_space(text)) text.remove_suffix(bytes);
  return text;
}

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  for (std::size_t i = 0; i < lower.size(); ++i) {
    const unsigned first = static_cast<unsigned char>(lower[i]);
    if (first >= 'A' && first <= 'Z') lower[i] = static_cast<char>(first - 'A' + 'a');
    const unsigned second = static_cast<unsigned char>(lower[i + 1]);
    if ((first & 0xE0) != 0xC0 || (second & 0xC0) != 0x80) continue;  // no character of two bytes
    char32_t letter = (first & 0x1F) << 6 | (second & 0x3F);
    const auto is_among = [&](char32_t from, char32_t to) { return letter >= from && letter <= to; };
    if ((is_among(U'À', U'Þ') && letter != U'×') || is_among(U'Α', U'Ω') || is_among(U'А', U'Я'))
      letter += 0x20;
    if (is_among(U'Ѐ', U'Џ')) letter += 0x50;
    lower[i] = static_cast<char>(0xC0 | letter >> 6);
    lower[++i] = static_cast<char>(0x80 | (letter & 0x3F));
  }
  return lower;
}

std::string name_key(std::string_view name) {
  std::string key;
  while (!name.empty()) {
    const std::size_t space = leading_space(name);
    const char c = name.front();
    if (space == 0 && c != '-' && c != '_') key += c;
    name.remove_prefix(std::max<std::size_t>(space, 1));
  }
  return in_lower_case(key);
}

std::string cited(std::string_view text) {
  constexpr std::size_t most_bytes = 60;
  std::string shown = "'";
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (i >= most_bytes && (byte & 0xC0) != 0x80) return shown + "...'";
    const bool wide_control =
        byte == 0xC2 && i + 1 < text.size() && static_cast<unsigned char>(text[i + 1]) < 0xA0;
    shown += byte < 0x20 || byte == 0x7F || wide_control ? '?' : text[i];
    if (wide_control) ++i;
  }
  return shown + "'";
}

}  // namespace oddsmith::cli
