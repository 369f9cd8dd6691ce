#include "api/text/suggest.hpp"

#include <algorithm>
#include <vector>

#include "api/text/characters.hpp"
#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

// Without case, dashes and underscores.
std::string letters_of(std::string_view word) {
  std::string letters;
  for (const char c : ascii_lower(word.substr(0, 64))) {
    if (c != '-' && c != '_') letters += c;
  }
  return letters;
}

// Insertions, deletions, replacements and swaps of neighbours.
std::size_t typos_between(const std::string& a, const std::string& b) {
  std::vector<std::vector<std::size_t>> d(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        d[i][j] = i + j;
        continue;
      }
      d[i][j] =
          std::min({d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        d[i][j] = std::min(d[i][j], d[i - 2][j - 2] + 1);
      }
    }
  }
  return d[a.size()][b.size()];
}

std::u32string characters_of(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) characters += take_character(text).code;
  return characters;
}

}  // namespace

bool is_typo_of(std::string_view word, std::string_view other) {
  std::u32string a = characters_of(word);
  std::u32string b = characters_of(other);
  if (a.size() < 3 || a == b) return false;
  const std::size_t same = std::ranges::mismatch(a, b).in1 - a.begin();
  a.erase(0, same);
  b.erase(0, same);
  for (; !a.empty() && !b.empty() && a.back() == b.back(); b.pop_back()) a.pop_back();
  const bool is_swap = a.size() == 2 && b == std::u32string{a[1], a[0]};
  return (is_swap || std::max(a.size(), b.size()) == 1) &&
         (a + b).find_first_of(U"0123456789") == std::u32string::npos;
}

std::string nearest_name(std::string_view word, std::span<const std::string> names) {
  const std::string typed = letters_of(word);
  std::size_t fewest = 1 + (typed.size() + 1) / 3;
  std::string suggestion;
  for (const std::string& name : names) {
    const std::string letters = letters_of(name);
    std::size_t typos = typos_between(typed, letters);
    if (typed.size() >= 3 && letters.starts_with(typed)) typos = std::min<std::size_t>(typos, 1);
    if (typos >= fewest) continue;
    fewest = typos;
    suggestion = name;
  }
  return suggestion;
}

std::string did_you_mean(std::string_view word, std::span<const std::string> names) {
  const std::string name = nearest_name(word, names);
  return name.empty() ? "" : "; did you mean '" + name + "'?";
}

}  // namespace oddsmith::api
