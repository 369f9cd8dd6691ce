// Writing to a path. It is for the front ends: nothing in the library calls it.
#pragma once

#include <sys/stat.h>

#include <exception>
#include <functional>
#include <string>
#include <string_view>

namespace oddsmith::api {

// Whoever read the output has gone, as with `| head`.
struct ClosedPipe : std::exception {};

// Whether writing to one path would spoil the file at the other.
bool are_one_file(const std::string& a, const std::string& b);

// An open descriptor such as standard output, or a file that appears whole or not at all, with the owner and
// the mode of any that it replaces. The first mebibyte is held back, so that a refusal leaves standard output
// empty. A failed write throws.
class Output {
 public:
  // `role` names the file in messages. An empty path, or "-", is standard output. `on_signal` is called when
  // a signal may have interrupted the wait for a pipe, which goes on unless it throws.
  explicit Output(
      std::string path = "", std::string_view role = "", std::function<void()> on_signal = [] {});
  ~Output();
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;

  void write(std::string_view text) {
    buffer_ += text;
    if (buffer_.size() >= capacity) flush();
  }

  // In two steps, so that of several files none appears unless all could be written.
  void flush_to_disk();
  void put_in_place() const;

  // Removes the unfinished file. Another thread may call it as the process ends.
  void abandon() const;

  bool is_terminal() const;
  int descriptor() const { return descriptor_; }
  void before_each_flush(std::function<void()> action) { before_flush_ = std::move(action); }

 private:
  static constexpr std::size_t capacity = 1 << 20;

  void open();
  void open_draft(const struct stat* replaced);
  void copy_draft() const;
  void flush();
  [[noreturn]] void fail() const;

  std::string path_;
  std::string description_;
  std::function<void()> on_signal_;
  std::string draft_;  // beside the file, so that renaming it is atomic
  int descriptor_ = 1;
  bool keeps_owner_ = true;  // if the draft takes the place of the file
  std::string buffer_;
  std::function<void()> before_flush_;
};

}  // namespace oddsmith::api
