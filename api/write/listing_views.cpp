#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/text/typeset.hpp"
#include "api/write/deck_views.hpp"
#include "api/write/forms/grid.hpp"
#include "api/write/forms/json_writer.hpp"
#include "api/write/views.hpp"
#include "solver/error.hpp"
#include "solver/number/format.hpp"

namespace oddsmith::api {
namespace {

std::string differences_of(const matrix::Design& design) {
  return fmt::to_string(fmt::join(design.beats, " "));
}

void write_designs_json(Printer& printer, int size, const std::vector<matrix::Design>& designs) {
  JsonWriter json(printer.out());
  json.begin_object()
      .key("format")
      .string(answer_format)
      .key("size")
      .integer(size)
      .key("designs")
      .begin_array();
  for (const matrix::Design& design : designs) {
    json.begin_object(Spacing::one_line).key("beats").begin_array(Spacing::one_line);
    for (const int difference : design.beats) json.integer(difference);
    json.end().key("automorphisms").string(to_string(design.automorphisms)).end();
  }
  json.end().end();
}

void write_designs_grid(Printer& printer, const std::vector<matrix::Design>& designs) {
  Grid grid(printer, {"beats", "automorphisms"});
  for (const matrix::Design& design : designs) {
    grid.figure(differences_of(design)).figure(to_string(design.automorphisms)).end_row();
  }
}

void write_designs_text(Printer& printer, int size, const std::vector<matrix::Design>& designs) {
  printer.paragraph(fmt::format("{} on {}: x beats y when x - y mod {} is in the list",
                                counted(std::ssize(designs), "design", "designs"),
                                counted(size, "option", "options"), size));
  printer.line();
  std::vector<std::vector<std::string>> rows{{"beats", "automorphisms"}};
  for (const matrix::Design& design : designs)
    rows.push_back({differences_of(design), to_string(design.automorphisms)});
  for (const std::string& line : in_columns(rows, {Align::left, Align::right})) printer.line(line);
}

void show_listing(Printer& printer, const Designs& listing) {
  if (printer.format() == Format::json) return write_designs_json(printer, listing.size, listing.designs);
  if (printer.format() == Format::text) return write_designs_text(printer, listing.size, listing.designs);
  write_designs_grid(printer, listing.designs);
}

}  // namespace

void show(Printer& printer, const Result& /*result*/, const Listing& listing) {
  std::visit([&](const auto& list) { show_listing(printer, list); }, listing);
}

Chart chart_of(const Result& result, const Listing& /*listing*/) {
  throw InputError(message("{} has no picture", result.game));
}

}  // namespace oddsmith::api
