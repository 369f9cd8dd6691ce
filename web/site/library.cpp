// The library as a WebAssembly module. library.js puts a request into its memory, and takes the reply out.
// Sizes and addresses cross as doubles, which are plain numbers there.
#include <emscripten.h>

#include "api/text/words.hpp"
#include "solver/memory.hpp"
#include "web/replies/answer.hpp"

namespace {

std::string request;
oddsmith::web::Reply reply;

double address_of(const std::string& bytes) {
  return static_cast<double>(reinterpret_cast<std::uintptr_t>(bytes.data()));
}

// The path, and then each parameter's name and value, have a zero byte after each. The body follows.
oddsmith::web::Asked take_request(std::size_t head_size, bool has_body) {
  const std::vector<std::string> words = oddsmith::api::split(request.substr(0, head_size), '\0');
  oddsmith::web::Asked asked{words.front()};
  for (std::size_t at = 1; at + 1 < words.size(); at += 2)
    asked.parameters.emplace_back(words[at], words[at + 1]);
  if (has_body) asked.body = request.substr(head_size);
  request = {};
  return asked;
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE double room_for_request(double size) {
  request.resize(static_cast<std::size_t>(size));
  return address_of(request);
}

// Returns the status. Where memory runs out, the module aborts.
EMSCRIPTEN_KEEPALIVE int answer_request(double head_size, bool has_body) {
  oddsmith::on_out_of_memory(std::abort);
  std::set_new_handler(std::abort);
  reply = oddsmith::web::answer(take_request(static_cast<std::size_t>(head_size), has_body));
  return reply.status;
}

EMSCRIPTEN_KEEPALIVE double reply_address() { return address_of(reply.body); }
EMSCRIPTEN_KEEPALIVE double reply_size() { return static_cast<double>(reply.body.size()); }
}
