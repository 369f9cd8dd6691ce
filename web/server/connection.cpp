#include "web/server/connection.hpp"

#include <poll.h>
#include <strings.h>

#include <algorithm>

#include "web/server/messages.hpp"

namespace oddsmith::web {
namespace {

constexpr timeval longest_silence{.tv_sec = 15};
constexpr std::chrono::seconds longest_reading{60};  // of a head or a body, however it trickles in

// The pace: 250 kB a second, with pauses of up to a second once the client is ahead by that.
constexpr std::chrono::microseconds time_per_byte{4};
constexpr std::chrono::milliseconds first_pause{200};
constexpr std::chrono::seconds longest_pause{1};

}  // namespace

Connection::Connection(int socket) : socket_(socket) {
  for (const int direction : {SO_RCVTIMEO, SO_SNDTIMEO})
    setsockopt(socket_, SOL_SOCKET, direction, &longest_silence, sizeof longest_silence);
}

// Closing with a refused body unread would reset the connection, and the client would lose the refusal.
Connection::~Connection() {
  ::shutdown(socket_, SHUT_WR);
  others_wait_ = nullptr;
  while (fill()) {
  }
  close(socket_);
}

void Connection::expect_head(std::size_t bytes) {
  expect_body(bytes);
  is_in_head_ = true;
}

void Connection::expect_body(std::size_t bytes) {
  is_in_head_ = false;
  allowed_ = bytes;
  deadline_ = Clock::now() + longest_reading;
}

void Connection::keep_pace(std::function<bool()> others_wait) {
  others_wait_ = std::move(others_wait);
  deadline_ = Clock::now() + longest_reading;
  due_ = Clock::now() + first_pause;
}

ssize_t Connection::read(char* bytes, std::size_t size) {
  std::size_t count = 0;
  if (!is_in_head_) {
    count = take(bytes, size);
  } else if (line_read_ < line_.size() || read_line()) {
    count = line_.copy(bytes, size, line_read_);
    line_read_ += count;
  }
  return count == 0 ? -1 : static_cast<ssize_t>(count);
}

ssize_t Connection::write(const char* bytes, std::size_t size) {
  return send_all(socket_, {bytes, size}) ? static_cast<ssize_t>(size) : -1;
}

// Ranges are not served, so that header is dropped. The library would parse it by a regular expression, which
// takes stack for each character.
bool Connection::read_line() {
  constexpr std::string_view range = "range";
  line_read_ = 0;
  do {
    line_.clear();
    for (char last = 0; last != '\n'; line_ += last) {
      if (take(&last, 1) > 0) continue;
      line_.clear();
      return false;
    }
  } while (strncasecmp(line_.c_str(), range.data(), range.size()) == 0);
  return true;
}

std::size_t Connection::take(char* bytes, std::size_t size) {
  if (allowed_ == 0 || (unread_.empty() && !fill())) return 0;
  const std::size_t count = unread_.copy(bytes, std::min(size, allowed_));
  unread_.remove_prefix(count);
  allowed_ -= count;
  return count;
}

bool Connection::fill() {
  if (Clock::now() > deadline_ || (others_wait_ && !wait_for_bytes())) return false;
  const ssize_t size = std::max<ssize_t>(recv(socket_, buffer_.data(), buffer_.size(), 0), 0);
  unread_ = {buffer_.data(), static_cast<std::size_t>(size)};
  if (others_wait_) due_ = std::min(due_ + size * time_per_byte, Clock::now() + longest_pause);
  return size > 0;
}

bool Connection::wait_for_bytes() {
  const Clock::time_point last_chance = Clock::now() + std::chrono::seconds(longest_silence.tv_sec);
  for (pollfd client{.fd = socket_, .events = POLLIN}; poll(&client, 1, 0) <= 0; poll(&client, 1, 50)) {
    has_fallen_behind_ = Clock::now() > due_ && others_wait_();
    if (has_fallen_behind_ || Clock::now() > last_chance) return false;
  }
  return true;
}

}  // namespace oddsmith::web
