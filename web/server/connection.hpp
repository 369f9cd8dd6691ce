#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <string>

#include "web/server/http.hpp"

namespace oddsmith::web {

// A client's socket, from which the HTTP library may read only so much, and only for so long.
class Connection final : public ReadyStream {
 public:
  explicit Connection(int socket);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() override;

  // Each starts a part of a request, of at most so many bytes.
  void expect_head(std::size_t bytes);
  void expect_body(std::size_t bytes);

  // For the rest of the body, a client that falls behind a modest pace is cut off if `others_wait` says so.
  void keep_pace(std::function<bool()> others_wait);
  bool has_fallen_behind() const { return has_fallen_behind_; }

  ssize_t read(char* bytes, std::size_t size) override;
  ssize_t write(const char* bytes, std::size_t size) override;
  socket_t socket() const override { return socket_; }

 private:
  using Clock = std::chrono::steady_clock;

  bool wait_for_bytes();
  bool fill();
  std::size_t take(char* bytes, std::size_t size);
  bool read_line();

  int socket_;
  std::array<char, 16384> buffer_;
  std::string_view unread_;
  std::size_t allowed_ = 0;
  Clock::time_point deadline_;

  bool is_in_head_ = false;
  std::string line_;  // of the head
  std::size_t line_read_ = 0;

  std::function<bool()> others_wait_;
  Clock::time_point due_;  // when the next bytes must come, to keep the pace
  bool has_fallen_behind_ = false;
};

}  // namespace oddsmith::web
