#include "web/server/worker.hpp"

#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <system_error>
#include <thread>

#include "api/text/words.hpp"
#include "solver/memory.hpp"
#include "web/replies/answer.hpp"
#include "web/server/http.hpp"

namespace oddsmith::web {
namespace {

constexpr int exit_out_of_memory = 3;

[[noreturn]] void end_for_lack_of_memory() { _exit(exit_out_of_memory); }

// For any exception that nobody catches, on any thread.
[[noreturn]] void end_for_exception() {
  try {
    if (std::current_exception()) throw;
  } catch (const std::bad_alloc&) {
    end_for_lack_of_memory();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "oddsmith: internal fault: %s\n", error.what());
  }
  std::abort();
}

// In their order, which is that of a table's axes. A name alone is a switch that is on.
api::Typed parameters_of(const std::string& query) {
  api::Typed typed;
  for (const std::string& pair : api::split(query, '&')) {
    if (pair.empty()) continue;
    const std::size_t equals = pair.find('=');
    typed.emplace_back(percent_decoded(pair.substr(0, equals)),
                       equals == std::string::npos ? "true" : percent_decoded(pair.substr(equals + 1)));
  }
  return typed;
}

// Else a client would not see the server close its connection.
void close_inherited_files() {
  std::vector<int> open;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd"))
    open.push_back(std::stoi(entry.path().filename()));
  for (const int file : open) {
    if (file > STDERR_FILENO) close(file);
  }
}

// However the server ends, and whatever the work has reached.
void end_with_server() {
  pollfd server{.fd = STDIN_FILENO, .events = POLLRDHUP};
  while (poll(&server, 1, -1) <= 0) {
  }
  _exit(0);
}

}  // namespace

void work(std::uint64_t memory_mib) {
  close_inherited_files();
  prctl(PR_SET_NAME, "oddsmith-worker");
  on_out_of_memory(end_for_lack_of_memory);
  std::set_terminate(end_for_exception);
  std::thread(end_with_server).detach();
  const rlimit memory{memory_mib << 20, memory_mib << 20};
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_DATA, &memory);  // this fails only where the limit is lower already
  setrlimit(RLIMIT_CORE, &no_core_file);
  while (std::optional<Question> question = receive_question(STDIN_FILENO))
    send_reply(STDIN_FILENO,
               answer({question->path, parameters_of(question->query), std::move(question->body)}));
  _exit(0);
}

Worker::Worker(std::uint64_t memory_mib) : memory_mib_(memory_mib) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot start a worker");
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDIN_FILENO);
  posix_spawnattr_t group;  // of its own, so that one call sets the priority of all its threads
  posix_spawnattr_init(&group);
  posix_spawnattr_setflags(&group, POSIX_SPAWN_SETPGROUP);
  std::array<std::string, 3> words{"oddsmith-serve", worker_argument, std::to_string(memory_mib)};
  const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
  const int failure = posix_spawn(&process_, "/proc/self/exe", &files, &group, arguments.data(), environ);
  posix_spawnattr_destroy(&group);
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  socket_ = ends[0];
  if (failure != 0) {
    close(socket_);
    throw std::system_error(failure, std::generic_category(), "cannot start a worker");
  }
  clock_getcpuclockid(process_, &clock_);
}

Worker::~Worker() {
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
  close(socket_);
}

std::chrono::nanoseconds Worker::processor_time() const {
  timespec time{};
  clock_gettime(clock_, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

void Worker::lower_priority() const { setpriority(PRIO_PGRP, process_, getpriority(PRIO_PROCESS, 0) + 5); }

Reply Worker::cause_of_death() const {
  siginfo_t end{};
  waitid(P_PID, process_, &end, WEXITED | WNOWAIT);
  // The kernel kills a process when the whole machine runs out.
  if (end.si_status != (end.si_code == CLD_EXITED ? exit_out_of_memory : SIGKILL))
    return refusal(500, "a fault in oddsmith ended the work");
  return refusal(422, "the work ran out of memory, at a limit of " + std::to_string(memory_mib_) +
                          " MiB; ask about a smaller game, or use the command line");
}

}  // namespace oddsmith::web
