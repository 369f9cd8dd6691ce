#pragma once

#include <exception>
#include <functional>
#include <string>
#include <string_view>

namespace oddsmith::cli {

// Whoever read the output has gone, as with `| head`.
struct ClosedPipe : std::exception {};

// Standard output, or a file that appears whole on finish() or not at all. The first mebibyte is held back,
// so that a refusal leaves standard output empty. A failed write throws.
class Output {
 public:
  // `option` names the file in messages. An empty path, or "-", is standard output.
  explicit Output(std::string path = "", std::string_view option = "");
  ~Output();
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;

  void write(std::string_view text) {
    buffer_ += text;
    if (buffer_.size() >= capacity) flush();
  }

  void finish();

  // Removes the unfinished file. Another thread may call it as the process ends.
  void abandon() const;

  bool is_terminal() const;
  int descriptor() const { return descriptor_; }
  void before_each_flush(std::function<void()> action) { before_flush_ = std::move(action); }

 private:
  static constexpr std::size_t capacity = 1 << 20;

  void open();
  void flush();
  [[noreturn]] void fail() const;

  std::string path_;
  std::string description_;
  std::string draft_;  // beside the file, so that renaming it is atomic
  int descriptor_ = 1;
  std::string buffer_;
  std::function<void()> before_flush_;
};

}  // namespace oddsmith::cli
