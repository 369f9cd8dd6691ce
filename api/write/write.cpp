#include "api/write/write.hpp"

#include <algorithm>

#include "api/ask/catalogue.hpp"
#include "api/forms/gnuplot.hpp"
#include "api/forms/json_writer.hpp"
#include "api/write/verdict_views.hpp"
#include "api/write/views.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

bool asks_for(const Request& request, const Option* option) {
  return std::ranges::any_of(request.settings, [&](const auto& entry) {
    return find_option({option}, entry.first) != nullptr &&
           checked_setting(*option, entry.second) != Setting(false);
  });
}

void require_room_for(const Option& option, const GameEntry& game, const Request& request, Format format) {
  const bool gets = asks_for(request, command_options().get);
  const bool is_whole = request.command == Command::answer
                            ? !gets
                            : request.command == Command::table && format == Format::json;
  if (!is_whole) {
    throw InputError(
        message("{} would not be shown here; it goes with a whole answer, as in `oddsmith {} {}`",
                option.mention(), game.name(), game.about().example));
  }
  if (option.purpose != Purpose::document) return;
  if (request.command == Command::table)
    throw InputError(message("{} draws one game, not a table", option.mention()));
  if (format != Format::text)
    throw InputError(message(
        "give one form of output: {} does not go with {json}, {csv}, {markdown} or {get}", option.mention()));
}

using AnyListing = std::shared_ptr<const Listing>;

void describe(Document& document, const AnyListing& listing) { listing->describe(document); }

void show(Printer& printer, const Result& /*result*/, const AnyListing& listing) {
  if (printer.format() == Format::text) return listing->print(printer);
  Grid grid(printer, listing->columns());
  listing->tabulate(grid);
}

Chart chart_of(const Result& result, const AnyListing& /*listing*/) {
  throw InputError(message("{} has no picture", result.game));
}

}  // namespace

void describe(const Result& result, Document& document) {
  document.begin_object().key("format").string(answer_format);
  if (!std::holds_alternative<AnyListing>(result.content)) document.key("game").string(result.game);
  std::visit([&](const auto& content) { describe(document, content); }, result.content);
  const auto* table = std::get_if<Table>(&result.content);
  if (const auto& warnings = table != nullptr ? *table->warnings : result.warnings; !warnings.empty()) {
    document.key("warnings").begin_array();
    for (const Message& warning : warnings) document.string(warning.worded());
    document.end();
  }
  document.end();
}

void write(const Result& result, const Presentation& presentation, Sink& sink) {
  if (presentation.format == Format::json) {
    JsonWriter json(sink);
    return describe(result, json);
  }
  Printer printer(sink, presentation);
  std::visit([&](const auto& content) { show(printer, result, content); }, result.content);
}

std::string draw(const Result& result, Picture picture, const std::stop_token& stop) {
  return draw(std::visit([&](const auto& content) { return chart_of(result, content); }, result.content),
              picture, stop);
}

void require_showable(const Request& request, Format format, bool with_picture) {
  const GameEntry* game = find_game(request.game);
  for (const Option* option : game != nullptr ? game->options() : Options()) {
    const bool takes_room = option->purpose == Purpose::addition || option->purpose == Purpose::document;
    if (takes_room && asks_for(request, option)) require_room_for(*option, *game, request, format);
  }
  const bool gets_text = asks_for(request, command_options().get) && !with_picture;
  if (request.command == Command::answer && gets_text && format != Format::text)
    throw InputError(
        message("{get} prints one number alone, so it does not go with {json}, {csv} or {markdown}"));
  if (request.command == Command::table && gets_text && format == Format::json)
    throw InputError(
        message("{get} picks a column of text, CSV, Markdown or a plot, so it does not go with {json}"));
  if (request.command == Command::table && asks_for(request, command_options().distributions) &&
      format != Format::json)
    throw InputError(message("a table has room for {distributions} only with {json}"));
  if (with_picture && request.command == Command::table) require_drawable_axes(request.axes.size());
  if (with_picture) require_gnuplot();
}

std::vector<Message> left_unsaid(const Result& result, Format format) {
  std::vector<Message> remarks;
  if (format == Format::json) return remarks;
  const auto* checked = std::get_if<Check>(&result.content);
  if (checked != nullptr && !checked->is_sweep() && !checked->rows[0].inferred.empty() &&
      format != Format::text)
    remarks.emplace_back(inference_text(checked->rows[0].inferred));
  const auto* solved = std::get_if<Solved>(&result.content);
  const auto* table = std::get_if<Table>(&result.content);
  const bool depends = solved != nullptr ? solved->report.answer.depends_on_strategies
                                         : table != nullptr && table->depends_on_strategies;
  if (depends && format == Format::text && result.get.value_or("payoff") != "payoff")
    remarks.emplace_back(strategies_note);
  if (solved != nullptr && solved->cross_check &&
      (format != Format::text || result.get || solved->report.other_text))
    remarks.emplace_back("cross-check: " + headline_of(*solved->cross_check));
  return remarks;
}

}  // namespace oddsmith::api
