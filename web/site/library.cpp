// The library as a WebAssembly module. library.js puts a request into its memory, and takes the reply out.
// Sizes and addresses cross as doubles, which are plain numbers there.
#include <new>

#include "api/text/words.hpp"
#include "solver/memory.hpp"
#include "web/replies/answer.hpp"

namespace {

std::string request;
oddsmith::web::Reply reply;
bool has_run_out = false;

[[noreturn]] void run_out() {
  has_run_out = true;
  __builtin_trap();
}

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

// Emscripten exports what is marked as used.
extern "C" {

// Any call may end in a trap, after which only this one is of use.
[[gnu::used]] bool is_out_of_memory() { return has_run_out; }

[[gnu::used]] double room_for_request(double size) {
  oddsmith::on_out_of_memory(run_out);
  std::set_new_handler(run_out);
  request.resize(static_cast<std::size_t>(size));
  return address_of(request);
}

// Returns the status.
[[gnu::used]] int answer_request(double head_size, bool has_body) {
  reply = oddsmith::web::answer(take_request(static_cast<std::size_t>(head_size), has_body));
  return reply.status;
}

[[gnu::used]] double reply_address() { return address_of(reply.body); }
[[gnu::used]] double reply_size() { return static_cast<double>(reply.body.size()); }
}
