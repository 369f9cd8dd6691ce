// A request's body. A small one is simply read. A large one needs one of a few places, which bounds the
// memory that all of them take, and it loses that place if it stalls while another waits for one.
#pragma once

#include <optional>

#include "web/server/connection.hpp"
#include "web/server/messages.hpp"
#include "web/server/queue.hpp"

namespace oddsmith::web {

inline constexpr std::size_t max_body_mib = 16;
inline constexpr std::size_t max_large_uploads = 8;

// It keeps its place until it is destroyed.
class Upload {
 public:
  Upload(Queue& large_uploads, Connection& connection)
      : large_uploads_(large_uploads), connection_(connection) {}

  // Fills `body`, or returns the refusal.
  std::optional<Reply> receive(const httplib::Request& request, const httplib::ContentReader& read,
                               std::string& body);

 private:
  bool wait_for_place();

  Queue& large_uploads_;
  Connection& connection_;
  std::optional<Queue::Place> place_;
};

}  // namespace oddsmith::web
