#pragma once

#include <map>
#include <string_view>

namespace oddsmith::web {

// The files of web/page/ and the examples, by their addresses. The build writes the definition.
const std::map<std::string_view, std::string_view>& page_files();

}  // namespace oddsmith::web
