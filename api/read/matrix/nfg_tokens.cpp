#include "api/read/matrix/nfg_tokens.hpp"

#include <fmt/format.h>

#include "api/text/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

bool is_nfg_space(char c) { return c == ' ' || c == ',' || (c >= '\t' && c <= '\r'); }
bool ends_nfg_word(char c) { return is_nfg_space(c) || c == '{' || c == '}' || c == '"'; }

}  // namespace

std::string NfgTokens::take(Kind kind, std::string_view wanted) {
  if (!at(kind)) {
    file_.fail(line(),
               fmt::format("expected {}, but found {}", wanted, at(Kind::end) ? "the end" : cited(text_)));
  }
  std::string text = std::move(text_);
  advance();
  return text;
}

bool NfgTokens::skip(Kind kind) {
  if (!at(kind)) return false;
  advance();
  return true;
}

bool NfgTokens::has_more() {
  if (piece_.empty()) piece_ = file_.next_piece();
  return !piece_.empty();
}

char NfgTokens::take_character() {
  const char c = piece_.front();
  piece_.remove_prefix(1);
  if (c == '\n') ++line_;
  return c;
}

void NfgTokens::append(char c) {
  if (text_.size() == max_line_bytes) {
    throw LimitError(fmt::format("{}: a name or number is past the limit of {} MiB; shorten it",
                                 file_.place(line()), max_line_bytes >> 20));
  }
  text_ += c;
}

void NfgTokens::advance() {
  text_.clear();
  while (has_more() && is_nfg_space(piece_.front())) take_character();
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
  while (has_more() && !ends_nfg_word(piece_.front())) append(take_character());
}

void NfgTokens::read_quoted() {
  kind_ = Kind::quoted;
  while (has_more()) {
    const char c = take_character();
    if (c == '"') return;
    const bool is_escape = c == '\\' && has_more() && (piece_.front() == '"' || piece_.front() == '\\');
    append(is_escape ? take_character() : c);
  }
  file_.fail(line(), "a quotation mark is never closed");
}

}  // namespace oddsmith::api
