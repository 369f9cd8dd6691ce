#include "api/text/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "api/text/characters.hpp"

namespace oddsmith::api {
namespace {

constexpr std::array<std::string_view, 5> wide_spaces = {"\u00A0", "\u2009", "\u200B", "\u202F", "\u3000"};

bool is_ascii_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\x1A'; }

std::size_t leading_space(std::string_view text) {
  if (text.empty()) return 0;
  if ((text.front() & 0x80) == 0) return is_ascii_space(text.front()) ? 1 : 0;
  for (const std::string_view space : wide_spaces) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

std::size_t trailing_space(std::string_view text) {
  if (text.empty()) return 0;
  if ((text.back() & 0x80) == 0) return is_ascii_space(text.back()) ? 1 : 0;
  for (const std::string_view space : wide_spaces) {
    if (text.ends_with(space)) return space.size();
  }
  return 0;
}

template <class Test>
bool any_word(std::string_view words, Test test) {
  for (std::size_t start = 0, end = 0; start < words.size(); start = end + 1) {
    end = std::min(words.find(' ', start), words.size());
    if (test(words.substr(start, end - start))) return true;
  }
  return false;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  // Every cell of a file comes this way, and nearly none has anything to trim.
  const auto is_visible = [](unsigned char c) { return c > ' ' && c < 0x80; };
  if (!text.empty() && is_visible(text.front()) && is_visible(text.back())) return text;
  while (const std::size_t bytes = leading_space(text)) text.remove_prefix(bytes);
  while (const std::size_t bytes = trailing_space(text)) text.remove_suffix(bytes);
  return text;
}

std::string with_plain_spaces(std::string_view text) {
  std::string plain(text);
  for (std::size_t at = 0; (at = plain.find("\u00A0", at)) != std::string::npos; ++at) {
    const bool groups = at > 0 && has_digit(plain.substr(at - 1, 1)) && has_digit(plain.substr(at + 2, 1));
    if (!groups) plain.replace(at, 2, " ");
  }
  return plain;
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string case_folded(std::string_view text) {
  if (is_ascii(text)) return ascii_lower(text);
  utf8proc_uint8_t* folded = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &folded,
                   static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE | UTF8PROC_COMPAT));
  const std::unique_ptr<void, void (*)(void*)> owner(folded, std::free);
  return size < 0 ? std::string(text) : std::string(folded, folded + size);
}

std::string name_key(std::string_view name) {
  std::string key;
  while (!name.empty()) {
    const std::size_t space = leading_space(name);
    const char c = name.front();
    if (space == 0 && c != '-' && c != '_') key += c;
    name.remove_prefix(std::max<std::size_t>(space, 1));
  }
  return case_folded(key);
}

bool is_among(std::string_view word, std::string_view words) {
  return any_word(words, [&](std::string_view other) { return other == word; });
}

bool has_digit(std::string_view text) { return text.find_first_of("0123456789") != std::string_view::npos; }

bool holds_any(std::string_view text, std::string_view words) {
  return any_word(words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

std::string cited(std::string_view text) {
  constexpr std::size_t most_bytes = 60;
  std::string shown = "'";
  while (!text.empty()) {
    if (shown.size() > most_bytes) return shown + "...'";
    const Character character = take_character(text);
    shown += character.valid && character.is_control() ? "?" : character.bytes;
  }
  return shown + "'";
}

std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  while (!(line = trimmed(line)).empty()) {
    words.push_back(line.substr(0, line.find_first_of(" \t")));
    line.remove_prefix(words.back().size());
  }
  return words;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (c == separator) {
      parts.emplace_back();
    } else if (c != ' ' || !parts.back().empty()) {
      parts.back() += c;
    }
  }
  return parts;
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

}  // namespace oddsmith::api
