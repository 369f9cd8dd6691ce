#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "api/read/reading.hpp"
#include "api/read/source.hpp"
#include "solver/progress.hpp"

namespace oddsmith::api {

// The most bytes in a line of text, or in one string or number of JSON.
inline constexpr std::size_t max_line_bytes = std::size_t{16} << 20;

// A user's file as a stream of UTF-8 with \n line ends. Its bytes are UTF-16 if they are marked so, UTF-8 if
// they are valid, and otherwise Windows-1252. It is read once, so a pipe serves as well as a file. A view
// that it returns lasts until the next call.
class TextFile {
 public:
  // Throws InputError for what cannot be read, or is no text.
  explicit TextFile(const Source& source, Monitor monitor = {})
      : TextFile(source.label(), source.open(), monitor) {}
  TextFile(std::string name, Source::Reader reader, Monitor monitor = {});
  static TextFile of_bytes(std::string name, std::string bytes) {
    return TextFile(Source::of_bytes(std::move(name), std::move(bytes)));
  }

  const std::string& name() const { return name_; }

  // The text to come, without consuming it: at least `bytes` of it, unless the file ends sooner.
  std::string_view peek(std::size_t bytes);

  // Without its line end. Throws LimitError past max_line_bytes.
  std::optional<std::string_view> next_line();
  // The number of the line that next_line() gave last, from 1.
  std::size_t line() const { return line_; }

  // Some more text, whatever its lines; empty at the end.
  std::string_view next_piece();

  // "games.csv, line 3", or the name alone for line 0.
  std::string place(std::size_t line) const;
  // "games.csv, line 3: problem"
  FileError error_at(Place where, const Message& problem, std::vector<Message> ways_out = {}) const {
    return {where, message("{}: {}", place(where.line), problem), std::move(ways_out)};
  }
  [[noreturn]] void fail(Place where, const Message& problem) const { throw error_at(where, problem); }
  [[noreturn]] void fail(std::size_t line, const Message& problem) const { fail(Place{line}, problem); }

  // Does some work on a line or a cell, and gives its place to any error in that.
  template <class Where, class Work>
  auto at(Where where, Work work) const {
    try {
      return work();
    } catch (const InputError& error) {
      throw error_at(Place{where}, error.cause(), error.ways_out());
    } catch (LimitError& error) {
      error.prepend(place(Place{where}.line) + ": ");
      throw;
    }
  }

 private:
  bool read_more();
  std::string decode_waiting();
  std::string with_line_feeds(std::string text);

  std::string name_;
  Source::Reader reader_;
  Monitor monitor_;
  const char* encoding_ = nullptr;  // iconv's name for it, or null while all has been ASCII
  std::string waiting_;             // the bytes that are not yet decoded
  bool after_return_ = false;
  std::string text_;
  std::size_t consumed_ = 0;
  std::size_t line_ = 0;
  bool ended_ = false;
};

}  // namespace oddsmith::api
