#include "api/read/gambit_tokens.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "api/text/words.hpp"
#include "solver/error.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

// The bytes of the space that starts the text, or 0.
std::size_t gambit_space(std::string_view text) {
  const char c = text.front();
  if (c == '\xC2') return text.starts_with("\u00A0") ? 2 : 0;
  return c == ' ' || c == ',' || (c >= '\t' && c <= '\r') ? 1 : 0;
}

bool ends_gambit_word(std::string_view rest) {
  return gambit_space(rest) > 0 || rest[0] == '{' || rest[0] == '}' || rest[0] == '"';
}

}  // namespace

std::string GambitTokens::take(Kind kind, std::string_view wanted) {
  if (!at(kind)) {
    file_.fail(line(),
               fmt::format("expected {}, but found {}", wanted, at(Kind::end) ? "the end" : cited(text_)));
  }
  std::string text = std::move(text_);
  advance();
  return text;
}

bool GambitTokens::skip(Kind kind) {
  if (!at(kind)) return false;
  advance();
  return true;
}

std::size_t GambitTokens::take_count(std::string_view wanted) {
  const std::size_t start = line();
  const std::string text = take(Kind::word, wanted);
  if (text.find_first_not_of("0123456789") != std::string::npos)
    file_.fail(start, fmt::format("expected {}, but found {}", wanted, cited(text)));
  return static_cast<std::size_t>(parse_integer(text).value_or(INT64_MAX));
}

std::vector<std::string> GambitTokens::take_prologue(std::string_view format, std::string_view version) {
  const std::size_t start = line();
  const auto word = [&] { return take(Kind::word, fmt::format("`{} {} R`", format, version)); };
  const bool is_version = word() == format && word() == version;
  if (const std::string numbers = is_version ? word() : ""; numbers != "R" && numbers != "D") {
    file_.fail(
        start,
        fmt::format("only version {1} of the format is read, which starts with `{0} {1} R` or `{0} {1} D`",
                    format, version));
  }
  take(Kind::quoted, "the title in quotes");
  take(Kind::open, "{ before the players");
  std::vector<std::string> players;
  while (!skip(Kind::close)) players.push_back(take(Kind::quoted, "a player's name in quotes, or }"));
  return players;
}

bool GambitTokens::has_more() {
  if (piece_.empty()) piece_ = file_.next_piece();
  return !piece_.empty();
}

char GambitTokens::take_character() {
  const char c = piece_.front();
  piece_.remove_prefix(1);
  if (c == '\n') ++line_;
  return c;
}

void GambitTokens::append(char c) {
  if (text_.size() == max_line_bytes) {
    throw LimitError(fmt::format("{}: a name or number is past the limit of {} MiB; shorten it",
                                 file_.place(line()), max_line_bytes >> 20));
  }
  text_ += c;
}

void GambitTokens::advance() {
  text_.clear();
  while (has_more() && gambit_space(piece_) > 0) {
    piece_.remove_prefix(gambit_space(piece_) - 1);
    take_character();
  }
  kind_ = Kind::end;
  if (!has_more()) return;
  token_line_ = line_;
  const char first = take_character();
  if (first == '"') return read_quoted();
  append(first);
  if (first == '{' || first == '}') {
    kind_ = first == '{' ? Kind::open : Kind::close;
    return;
  }
  kind_ = Kind::word;
  while (has_more() && !ends_gambit_word(piece_)) append(take_character());
}

void GambitTokens::read_quoted() {
  kind_ = Kind::quoted;
  while (has_more()) {
    const char c = take_character();
    if (c == '"') return;
    const bool is_escape = c == '\\' && has_more() && (piece_.front() == '"' || piece_.front() == '\\');
    append(is_escape ? take_character() : c);
  }
  file_.fail(line(), "a quotation mark is never closed");
}

std::vector<std::string> made_distinct(std::vector<std::string> names) {
  std::map<std::string, std::size_t> uses;
  for (const std::string& name : names) ++uses[name];
  const std::set<std::string> given(names.begin(), names.end());
  for (std::size_t i = 0; i < names.size(); ++i) {
    std::string& name = names[i];
    if (!name.empty() && uses[name] == 1) continue;
    do {
      name = name.empty() ? std::to_string(i + 1) : fmt::format("{} ({})", name, i + 1);
    } while (given.contains(name));
  }
  return names;
}

}  // namespace oddsmith::api
