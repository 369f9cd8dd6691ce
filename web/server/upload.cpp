#include "web/server/upload.hpp"

#include <fmt/format.h>

namespace oddsmith::web {

bool Upload::wait_for_place() {
  constexpr std::chrono::seconds longest_wait{60};
  if (!place_.emplace(large_uploads_).is_served(longest_wait)) return false;
  connection_.keep_pace([&queue = large_uploads_] { return queue.has_waiting(); });
  return true;
}

std::optional<Reply> Upload::receive(const httplib::Request& request, const httplib::ContentReader& read,
                                     std::string& body) {
  constexpr std::size_t most_small = std::size_t{256} << 10;
  constexpr std::size_t most = max_body_mib << 20;
  bool is_too_long = std::strtoull(request.get_header_value("Content-Length").c_str(), nullptr, 10) > most;
  bool is_crowded = false;
  const bool is_whole = !is_too_long && read([&](const char* bytes, std::size_t size) {
    if (body.size() + size > most_small && !place_) {
      is_crowded = !wait_for_place();
      body.reserve(most);  // which takes no memory until it is filled
    }
    is_too_long = body.size() + size > most;
    if (is_crowded || is_too_long) return false;
    body.append(bytes, size);
    return true;
  });
  if (is_too_long) return refusal(413, fmt::format("the file is past the limit of {} MiB", max_body_mib));
  if (is_crowded) return refusal(503, "too many large files are waiting; try again in a moment");
  if (connection_.has_fallen_behind())
    return refusal(408, "the file came too slowly while others waited; try again");
  if (!is_whole) return refusal(400, "the body did not arrive whole");
  return std::nullopt;
}

}  // namespace oddsmith::web
