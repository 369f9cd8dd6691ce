#include "web/server/messages.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>

#include <utility>

namespace oddsmith::web {
namespace {

bool receive_all(int socket, void* buffer, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t more = recv(socket, static_cast<char*>(buffer) + done, size - done, 0);
    if (more > 0) {
      done += static_cast<std::size_t>(more);
    } else if (more == 0 || errno != EINTR) {
      return false;
    }
  }
  return true;
}

// A message is the sizes of its parts, and then their bytes.
template <std::size_t Count>
bool send_parts(int socket, const std::array<std::string_view, Count>& parts) {
  std::string bytes;
  for (const std::string_view part : parts) {
    const std::size_t size = part.size();
    bytes.append(reinterpret_cast<const char*>(&size), sizeof size);
  }
  constexpr std::size_t longest_copied = std::size_t{64} << 10;  // a short message takes one system call
  for (const std::string_view part : parts) {
    if (part.size() <= longest_copied) {
      bytes += part;
    } else if (!send_all(socket, std::exchange(bytes, {})) || !send_all(socket, part)) {
      return false;
    }
  }
  return send_all(socket, bytes);
}

template <std::size_t Count>
bool receive_parts(int socket, const std::array<std::string*, Count>& parts) {
  std::array<std::size_t, Count> sizes{};
  if (!receive_all(socket, sizes.data(), sizeof sizes)) return false;
  for (std::size_t i = 0; i < Count; ++i) {
    parts[i]->resize(sizes[i]);
    if (!receive_all(socket, parts[i]->data(), sizes[i])) return false;
  }
  return true;
}

}  // namespace

bool send_all(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(sent));
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

bool send_question(int socket, const Question& question) {
  const std::string_view body = question.body ? *question.body : std::string_view();
  return send_parts<4>(socket, {question.path, question.query, question.body ? "POST" : "GET", body});
}

std::optional<Question> receive_question(int socket) {
  Question question{.body = ""};
  std::string method;
  if (!receive_parts<4>(socket, {&question.path, &question.query, &method, &*question.body}))
    return std::nullopt;
  if (method == "GET") question.body.reset();
  return question;
}

bool send_reply(int socket, const Reply& reply) {
  return send_parts<5>(socket,
                       {std::to_string(reply.status), reply.type, reply.body, reply.warnings, reply.notes});
}

std::optional<Reply> receive_reply(int socket) {
  Reply reply;
  std::string status;
  if (!receive_parts<5>(socket, {&status, &reply.type, &reply.body, &reply.warnings, &reply.notes}))
    return std::nullopt;
  reply.status = std::stoi(status);
  return reply;
}

}  // namespace oddsmith::web
