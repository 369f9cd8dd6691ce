#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "api/forms/presentation.hpp"
#include "api/write/output.hpp"
#include "cli/exit_code.hpp"
#include "cli/watcher.hpp"

namespace oddsmith::cli {

// Where a command's text, picture and warnings go. Nothing reaches a file before finish(). There is one at a
// time.
class Console {
 public:
  // An empty `output` is standard output, and an empty `plot` is no picture.
  Console(const std::string& output, const std::string& plot, const Progress& progress,
          std::optional<std::size_t> max_bytes = {});
  ~Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  api::Sink& sink() { return sink_; }
  // The columns, if the text goes to a terminal.
  std::optional<std::size_t> width() const;

  void warn(std::string_view text);
  void plot(std::string_view bytes) { plot_->write(bytes); }

  void finish();

  // Removes the unfinished files. Any thread may call it as the process ends.
  void abandon() const;

 private:
  api::Output output_;
  std::optional<api::Output> plot_;
  api::Sink sink_;
  Watcher watcher_;
};

// Says so, removes any unfinished file and exits, all without allocating.
[[noreturn]] void exit_for_lack_of_memory();

}  // namespace oddsmith::cli
