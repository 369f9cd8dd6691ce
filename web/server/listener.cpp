#include "web/server/listener.hpp"

#include <fmt/format.h>

#include <sys/resource.h>

#include <cstring>
#include <system_error>
#include <thread>

#include "solver/error.hpp"
#include "web/server/upload.hpp"

namespace oddsmith::web {
namespace {

constexpr std::size_t max_head_bytes = std::size_t{64} << 10;
constexpr std::size_t max_sent_body_bytes = 2 * max_body_mib << 20;  // with room for the sizes of chunks

thread_local Connection* current_connection = nullptr;

class ThreadPerConnection final : public httplib::TaskQueue {
 public:
  Enqueued enqueue(std::function<void()> serve) override {
    try {
      std::thread(serve).detach();
    } catch (const std::system_error&) {  // no thread is to be had, so new connections must wait
      serve();
    }
    return static_cast<Enqueued>(true);
  }
  void shutdown() override {}
};

// Returns whether the connection can take another request. It cannot where a body may be left unread.
bool prepare(httplib::Request& request) {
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
  if (rlimit files{};
      getrlimit(RLIMIT_NOFILE, &files) == 0) {  // or a thousand idle clients would take them all
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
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

Connection& Listener::connection() { return *current_connection; }

bool Listener::process_and_close_socket(socket_t socket) {
  Connection connection(socket);
  current_connection = &connection;
  for (bool reusable = true, closed = false; reusable && !closed;) {
    reusable = false;
    connection.expect_head(max_head_bytes);
    const auto on_head = [&](httplib::Request& request) {
      connection.expect_body(max_sent_body_bytes);
      reusable = prepare(request);
    };
    // Newer versions of the library also take the two addresses.
    const bool served = [&](auto& server) {
      if constexpr (requires { server.process_request(connection, false, closed, on_head); }) {
        return server.process_request(connection, false, closed, on_head);
      } else {
        return server.process_request(connection, "", 0, "", 0, false, closed, on_head);
      }
    }(*this);
    if (!served) return false;
  }
  return true;
}

}  // namespace oddsmith::web
