#pragma once

#include <string>
#include <string_view>

namespace oddsmith::web {

struct Reply {
  int status = 200;
  std::string type = "application/json";
  std::string body{};
  std::string warnings{};  // these two are texts with a zero byte after each
  std::string notes{};
};

// {"error": text}
Reply refusal(int status, std::string_view text);

}  // namespace oddsmith::web
