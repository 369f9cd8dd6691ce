#pragma once

#include <cstddef>
#include <span>
#include <stop_token>
#include <string>

namespace oddsmith::api {

// An open file or pipe, which is closed with this object.
class Descriptor {
 public:
  // `label` names it in messages. A negative number is that of a failed open(), and throws InputError.
  Descriptor(int number, std::string label);
  ~Descriptor();
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number() const { return number_; }

  // Fills the buffer and returns its size, or less at the end. A signal does not cut it short. It throws
  // Stopped when that is asked for, even while a pipe is idle.
  std::size_t read(std::span<char> buffer, const std::stop_token& stop) const;

 private:
  [[noreturn]] void fail() const;

  int number_;
  std::string label_;
};

}  // namespace oddsmith::api
