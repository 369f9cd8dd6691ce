#include "cli/console.hpp"

#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <mutex>

#include "api/text/typeset.hpp"

namespace oddsmith::cli {
namespace {

std::atomic<const Console*> open_console = nullptr;

std::optional<api::Output> open_plot(const std::string& path) {
  if (path.empty()) return std::nullopt;
  return std::optional<api::Output>(std::in_place, path, "--plot");
}

}  // namespace

Console::Console(const std::string& output, const std::string& plot, const Progress& progress,
                 std::optional<std::size_t> max_bytes)
    : output_(output, "--output"),
      plot_(open_plot(plot)),
      sink_([this](std::string_view text) { output_.write(text); }),
      watcher_(progress, max_bytes, [this] { abandon(); }) {
  if (output_.is_terminal()) output_.before_each_flush([this] { watcher_.stop_showing_progress(); });
  open_console = this;
}

Console::~Console() { open_console = nullptr; }

std::optional<std::size_t> Console::width() const {
  const int columns = terminal_width(output_.descriptor());
  return columns > 0 ? std::optional<std::size_t>(columns) : std::nullopt;
}

void Console::warn(std::string_view text) { watcher_.say("oddsmith: " + api::printable(text) + "\n"); }

void Console::finish() {
  if (plot_) plot_->flush_to_disk();
  output_.flush_to_disk();
  if (plot_) plot_->put_in_place();
  output_.put_in_place();
}

void Console::abandon() const {
  output_.abandon();
  if (plot_) plot_->abandon();
}

void exit_for_lack_of_memory() {
  static std::mutex first_thread;
  first_thread.lock();
  if (const Console* console = open_console) console->abandon();
  std::fputs("oddsmith: out of memory; ask about a smaller game, or use `simulate`\n", stderr);
  ::_exit(exit_past_limit);
}

}  // namespace oddsmith::cli
