// cpp-httplib's server with the connections in our hands. Its own hide the socket, so that a handler could
// not see its client leave; they read a header of any length; and a few idle ones would hold all its threads.
#pragma once

#include <httplib.h>

#include <string>

namespace oddsmith::web {

inline constexpr std::size_t max_body_mib = 16;

class Listener : public httplib::Server {
 public:
  Listener();

  // Returns the port, which is a free one for 0. Throws InputError if it cannot be had.
  int open(const std::string& host, int port);

  // The socket of the request that this thread is handling.
  static int client();

 private:
  bool process_and_close_socket(socket_t socket) override;
};

}  // namespace oddsmith::web
