#include "cli/write/console.hpp"

#include "cli/write/gnuplot.hpp"
#include "cli/write/text.hpp"

namespace oddsmith::cli {
namespace {

std::optional<Output> open_plot(const std::string& path) {
  if (path.empty()) return std::nullopt;
  require_plottable(path);
  return std::optional<Output>(std::in_place, path, "--plot");
}

}  // namespace

Console::Console(Presentation presentation, const Progress& progress)
    : wanted_(std::move(presentation)),
      output_(wanted_.output, "--output"),
      plot_(open_plot(wanted_.plot)),
      width_(terminal_width(output_.descriptor())),
      watcher_(progress, [this] {
        output_.abandon();
        if (plot_) plot_->abandon();
      }) {
  if (width_ == 0) width_ = 100;
  if (output_.is_terminal()) output_.before_each_flush([this] { watcher_.stop_showing_progress(); });
}

void Console::line(std::string_view text) {
  output_.write(text);
  output_.write("\n");
}

void Console::paragraph(std::string_view text, std::size_t indent) {
  // In a file or a pipe a paragraph stays one line, which scripts can rely on.
  const std::size_t room = output_.is_terminal() ? width_ - std::min(indent, width_) : SIZE_MAX;
  for (const std::string& part : wrap(printable(text), room)) line(std::string(indent, ' ') + part);
}

void Console::warn(std::string_view message) { watcher_.say("oddsmith: " + printable(message) + "\n"); }

void Console::plot(const Chart& chart) { plot_->write(draw(chart, wanted_.plot)); }

void Console::finish() {
  if (plot_) plot_->finish();
  output_.finish();
}

}  // namespace oddsmith::cli
