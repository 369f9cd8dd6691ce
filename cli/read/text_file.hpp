#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "cli/read/decoder.hpp"
#include "solver/error.hpp"

namespace oddsmith::cli {

// The most bytes in a line of text, or in one string or number of JSON.
inline constexpr std::size_t max_line_bytes = std::size_t{16} << 20;

// A user's file as a stream of UTF-8 with \n line ends, however it was saved. It is read once, so a pipe
// serves as well as a file. A view that it returns lasts until the next call.
class TextFile {
 public:
  // Fills the buffer and returns its size, or less at the end.
  using Source = std::function<std::size_t(char* buffer, std::size_t size)>;

  // `-` is standard input. Throws InputError for what cannot be read, or is no text.
  static TextFile open(const std::string& path);
  static std::string name_of(const std::string& path) { return path == "-" ? "standard input" : path; }
  static TextFile of_bytes(std::string name, std::string bytes);
  TextFile(std::string name, Source source);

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
  // Throws InputError: "games.csv, line 3: problem".
  [[noreturn]] void fail(std::size_t line, std::string_view problem) const;

  // Does some work on a line, and puts the place before the message of any error in it.
  template <class Work>
  auto at(std::size_t line, Work work) const {
    try {
      return work();
    } catch (const InputError& error) {
      fail(line, error.what());
    } catch (const LimitError& error) {
      throw LimitError(place(line) + ": " + error.what());
    }
  }

 private:
  bool read_more();

  std::string name_;
  Source source_;
  std::optional<Decoder> decoder_;
  std::string text_;
  std::size_t consumed_ = 0;
  std::size_t line_ = 0;
  bool ended_ = false;
};

}  // namespace oddsmith::cli
