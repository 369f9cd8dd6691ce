#include "web/server/program.hpp"

#include <malloc.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "solver/error.hpp"
#include "web/server/server.hpp"

namespace oddsmith::web {

int run_program(const std::vector<std::string>& words) {
  if (words.size() == 2 && words[0] == worker_argument) work(std::stoull(words[1]));
  if (words.size() != 5 || words[0] != "--server") {
    std::fputs("oddsmith-serve is a part of oddsmith; start it with `oddsmith serve`\n", stderr);
    return 2;
  }
  // The server holds nothing that needs saving, and its workers end when their sockets close.
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { _exit(0); });
#ifdef M_MMAP_THRESHOLD
  mallopt(M_MMAP_THRESHOLD, 128 << 10);  // or each thread's heap would keep the memory of the largest file
#endif
  try {
    serve(words[1], std::stoi(words[2]),
          {.time = std::chrono::duration<double>(std::stod(words[3])), .memory_mib = std::stoull(words[4])});
  } catch (const InputError& error) {
    std::fprintf(stderr, "oddsmith: %s\n", error.what());
    return 2;
  }
  std::perror("oddsmith: the server stopped accepting connections");
  _exit(4);
}

}  // namespace oddsmith::web
