#include "cli/matrix/designs_tool.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/write/grid.hpp"
#include "cli/write/json_writer.hpp"
#include "cli/write/text.hpp"
#include "models/matrix/designs.hpp"
#include "solver/number/format.hpp"

namespace oddsmith::cli {
namespace {

using Designs = std::vector<matrix::Design>;

std::string differences_of(const matrix::Design& design) {
  return fmt::to_string(fmt::join(design.beats, " "));
}

void write_designs_json(Console& console, int size, const Designs& designs) {
  JsonWriter json(console.out());
  json.begin_object()
      .key("format")
      .string(answer_format)
      .key("size")
      .integer(size)
      .key("designs")
      .begin_array();
  for (const matrix::Design& design : designs) {
    json.begin_object(JsonWriter::Layout::one_line).key("beats").begin_array(JsonWriter::Layout::one_line);
    for (const int difference : design.beats) json.integer(difference);
    json.end().key("automorphisms").string(to_string(design.automorphisms)).end();
  }
  json.end().end();
}

void write_designs_grid(Console& console, const Designs& designs) {
  Grid grid(console, {"beats", "automorphisms"});
  for (const matrix::Design& design : designs) {
    grid.figure(differences_of(design)).figure(to_string(design.automorphisms)).end_row();
  }
}

void write_designs_text(Console& console, int size, const Designs& designs) {
  console.paragraph(fmt::format("{} on {}: x beats y when x - y mod {} is in the list",
                                counted(std::ssize(designs), "design", "designs"),
                                counted(size, "option", "options"), size));
  console.line();
  std::vector<std::vector<std::string>> rows{{"beats", "automorphisms"}};
  for (const matrix::Design& design : designs)
    rows.push_back({differences_of(design), to_string(design.automorphisms)});
  for (const std::string& line : in_columns(rows, {Align::left, Align::right})) console.line(line);
}

void list_designs(const Parameters& parameters, Console& console) {
  const int size = parameters.integer("size");
  const Designs designs = matrix::rps_designs(size);
  if (console.format() == Format::json) return write_designs_json(console, size, designs);
  if (console.format() == Format::text) return write_designs_text(console, size, designs);
  write_designs_grid(console, designs);
}

}  // namespace

Tool rps_designs_tool() {
  return {"rps-designs",
          "the balanced games of N options that a rotation preserves",
          {"7"},
          {{.name = "size",
            .type = Type::integer,
            .placeholder = "N",
            .help = fmt::format("the number of options: odd, up to {}", matrix::max_design_size),
            .least = 1,
            .positional = true}},
          list_designs};
}

}  // namespace oddsmith::cli
