// Asks the library in this process, with questions written as in a shell because those are short.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "api/ask/ask.hpp"

namespace oddsmith::api {

// By name. "-" is the input.
using Files = std::map<std::string, std::string>;

struct Reply {
  int code = 0;  // as the program would exit
  std::string out;
  std::string err;  // the warnings and the refusal, a line each

  nlohmann::json json() const { return nlohmann::json::parse(out); }
};

// `line` is what would follow `oddsmith`. Of the shell's own options it takes --json, --csv, --markdown,
// --digits and --max-states. Double quotes keep a word together.
Reply asked(const std::string& line, const std::string& input = "", Files files = {});

Request request_of(const std::string& line);

inline bool mentions(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

}  // namespace oddsmith::api
