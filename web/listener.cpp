#include "web/listener.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>
#include <system_error>
#include <thread>

#include "solver/error.hpp"
#include "web/messages.hpp"

namespace oddsmith::web {
namespace {

constexpr std::size_t max_head_bytes = std::size_t{64} << 10;
constexpr std::size_t max_sent_body_bytes = 2 * max_body_mib << 20;  // with room for the sizes of chunks
constexpr timeval longest_silence{.tv_sec = 15};
constexpr std::chrono::seconds longest_reading{60};  // of a head or a body, however it trickles in

thread_local int current_client = -1;

class ThreadPerConnection final : public httplib::TaskQueue {
 public:
  void enqueue(std::function<void()> serve) override {
    try {
      std::thread(serve).detach();
    } catch (const std::system_error&) {  // no thread is to be had, so new connections must wait
      serve();
    }
  }
  void shutdown() override {}
};

// Reads no more than it has been allowed.
class Connection final : public httplib::Stream {
 public:
  explicit Connection(int socket) : socket_(socket) {
    for (const int direction : {SO_RCVTIMEO, SO_SNDTIMEO})
      setsockopt(socket_, SOL_SOCKET, direction, &longest_silence, sizeof longest_silence);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  // Closing with a refused body unread would reset the connection, and the client would lose the refusal.
  ~Connection() override {
    ::shutdown(socket_, SHUT_WR);
    while (fill()) {
    }
    close(socket_);
  }

  void allow(std::size_t bytes) {
    allowed_ = bytes;
    deadline_ = std::chrono::steady_clock::now() + longest_reading;
  }

  ssize_t read(char* bytes, std::size_t size) override {
    if (allowed_ == 0 || (unread_.empty() && !fill())) return -1;
    const std::size_t count = unread_.copy(bytes, std::min(size, allowed_));
    unread_.remove_prefix(count);
    allowed_ -= count;
    return static_cast<ssize_t>(count);
  }
  ssize_t write(const char* bytes, std::size_t size) override {
    return send_all(socket_, {bytes, size}) ? static_cast<ssize_t>(size) : -1;
  }

  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  socket_t socket() const override { return socket_; }

 private:
  bool fill() {
    if (std::chrono::steady_clock::now() > deadline_) return false;
    const ssize_t size = recv(socket_, buffer_.data(), buffer_.size(), 0);
    unread_ = {buffer_.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
    return size > 0;
  }

  int socket_;
  std::array<char, 16384> buffer_{};
  std::string_view unread_;
  std::size_t allowed_ = 0;
  std::chrono::steady_clock::time_point deadline_;
};

// Returns whether the connection can take another request. It cannot where a body may be left unread.
bool prepare(httplib::Request& request) {
  request.ranges.clear();
  request.headers.erase("Accept-Encoding");  // compressing would be work with no limit, in the server itself
  const bool has_body = request.has_header("Content-Length") || request.has_header("Transfer-Encoding");
  if (!has_body) {
    request.set_header("Content-Length", "0");
    return true;
  }
  request.headers.erase("Connection");
  request.set_header("Connection", "close");
  return false;
}

}  // namespace

Listener::Listener() {
  new_task_queue = [] { return new ThreadPerConnection; };
  set_tcp_nodelay(true);
  set_socket_options([](socket_t socket) {  // the default would let two servers share a port unawares
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
}

int Listener::open(const std::string& host, int port) {
  errno = 0;
  const int bound = port == 0 ? bind_to_any_port(host) : port;
  if (bound < 0 || (port != 0 && !bind_to_port(host, port))) {
    const bool is_port = errno == EADDRINUSE || errno == EACCES;
    throw InputError(fmt::format("cannot listen on {}, port {}: {}", host, port,
                                 is_port ? std::strerror(errno) : "this machine has no such address"),
                     {is_port ? "choose another --port" : "choose another --host"});
  }
  ::listen(svr_sock_, SOMAXCONN);  // the library's backlog of 5 would make a burst of clients wait seconds
  return bound;
}

int Listener::client() { return current_client; }

bool Listener::process_and_close_socket(socket_t socket) {
  current_client = socket;
  Connection connection(socket);
  for (bool reusable = true, closed = false; reusable && !closed;) {
    reusable = false;
    connection.allow(max_head_bytes);
    const bool served = process_request(connection, false, closed, [&](httplib::Request& request) {
      connection.allow(max_sent_body_bytes);
      reusable = prepare(request);
    });
    if (!served) return false;
  }
  return true;
}

}  // namespace oddsmith::web
