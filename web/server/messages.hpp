// What passes between the server and its workers, and the socket that carries it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "web/replies/reply.hpp"

namespace oddsmith::web {

// A request under /api/, as it came.
struct Question {
  std::string path;                   // what follows /api/
  std::string query;                  // what follows the question mark, still encoded
  std::optional<std::string> body{};  // of a POST
};

// False if the other end has gone.
bool send_all(int socket, std::string_view bytes);
bool send_question(int socket, const Question& question);
bool send_reply(int socket, const Reply& reply);

// Nothing if the other end has gone.
std::optional<Question> receive_question(int socket);
std::optional<Reply> receive_reply(int socket);

}  // namespace oddsmith::web
