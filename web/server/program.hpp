#pragma once

#include <string>
#include <vector>

namespace oddsmith::web {

// The server or one of its workers, by the words after the program's name. Returns the exit code.
int run_program(const std::vector<std::string>& words);

}  // namespace oddsmith::web
