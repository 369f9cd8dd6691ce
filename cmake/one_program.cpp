// Joins two front ends, of which neither knows the other, where the command is the server too.
#include "cli/serve.hpp"
#include "web/server/program.hpp"

int oddsmith::cli::run_server(const std::vector<std::string>& words) { return web::run_program(words); }
