// oddsmith-serve, which `oddsmith serve` becomes once it has checked the options. It is apart because a
// system's HTTP library brings in OpenSSL, which would slow the start of every other command.
#include "web/server/program.hpp"

int main(int argc, char** argv) { return oddsmith::web::run_program({argv + 1, argv + argc}); }
