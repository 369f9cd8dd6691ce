#include "web/replies/reply.hpp"

#include "api/forms/json_writer.hpp"

namespace oddsmith::web {

Reply refusal(int status, std::string_view text) {
  Reply reply{.status = status};
  api::Sink sink(reply.body);
  api::JsonWriter(sink).begin_object().key("error").string(text).end();
  return reply;
}

}  // namespace oddsmith::web
