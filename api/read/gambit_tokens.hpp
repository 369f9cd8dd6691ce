#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "api/read/text_file.hpp"

namespace oddsmith::api {

// The tokens of Gambit's .nfg and .efg files, one ahead. Commas count as spaces.
class GambitTokens {
 public:
  enum class Kind { word, quoted, open, close, end };

  explicit GambitTokens(TextFile& file) : file_(file) { advance(); }

  bool at(Kind kind) const { return kind_ == kind; }
  std::size_t line() const { return token_line_; }

  // Consumes the token and returns its text. If it is of another kind, the error says what was `wanted`.
  std::string take(Kind kind, std::string_view wanted);

  // Consumes the token if it is of this kind.
  bool skip(Kind kind);

  std::size_t take_count(std::string_view wanted);

  // Consumes all up to the players' closing brace, and returns their names.
  std::vector<std::string> take_prologue(std::string_view format, std::string_view version);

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

// An empty name becomes its position, and a repeated one gains it.
std::vector<std::string> made_distinct(std::vector<std::string> names);

}  // namespace oddsmith::api
