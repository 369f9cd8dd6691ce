// cpp-httplib's server with the connections in our hands. Its own hide the socket, so that a handler could
// not see its client leave; they read a header of any length; and a few idle ones would hold all its threads.
#pragma once

#include <httplib.h>

#include <string>

#include "web/server/connection.hpp"

namespace oddsmith::web {

class Listener : public httplib::Server {
 public:
  Listener();

  // Returns the port, which is a free one for 0. Throws InputError if it cannot be had.
  int open(const std::string& host, int port);

  // That of the request which this thread is handling.
  static Connection& connection();

 private:
  bool process_and_close_socket(socket_t socket) override;
};

}  // namespace oddsmith::web
