// From an address to ask(), and from its result to the bytes of a reply.
#pragma once

#include <string>

#include "solver/message.hpp"
#include "web/messages.hpp"

namespace oddsmith::web {

// Words a mention as an address has it, between backquotes: `win=parity`.
std::string as_parameter(const Mention& mention);

// A refusal is a reply too. Only a fault or a lack of memory is thrown.
Reply answer(Question question);

}  // namespace oddsmith::web
