// From an address to ask(), and from its result to the bytes of a reply.
#pragma once

#include <string>

#include "api/ask/typed_request.hpp"
#include "solver/message.hpp"
#include "web/replies/reply.hpp"

namespace oddsmith::web {

// Words a mention as an address has it, between backquotes: `win=parity`.
std::string as_parameter(const Mention& mention);

// What is asked under /api/.
struct Asked {
  std::string path;
  api::Typed parameters;
  std::optional<std::string> body{};
};

// A refusal is a reply too. Only a fault or a lack of memory is thrown.
Reply answer(Asked question);

}  // namespace oddsmith::web
