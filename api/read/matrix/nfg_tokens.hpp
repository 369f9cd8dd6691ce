#pragma once

#include <string>
#include <string_view>

#include "api/read/text_file.hpp"

namespace oddsmith::api {

// The tokens of a .nfg file, one ahead. Commas count as spaces.
class NfgTokens {
 public:
  enum class Kind { word, quoted, open, close, end };

  explicit NfgTokens(TextFile& file) : file_(file) { advance(); }

  bool at(Kind kind) const { return kind_ == kind; }
  std::size_t line() const { return token_line_; }

  // Consumes the token and returns its text. If it is of another kind, the error says what was `wanted`.
  std::string take(Kind kind, std::string_view wanted);

  // Consumes the token if it is of this kind.
  bool skip(Kind kind);

 private:
  bool has_more();
  char take_character();
  void append(char c);
  void advance();
  void read_quoted();

  TextFile& file_;
  std::string_view piece_;
  std::size_t line_ = 1;
  Kind kind_ = Kind::end;
  std::string text_;
  std::size_t token_line_ = 1;
};

}  // namespace oddsmith::api
