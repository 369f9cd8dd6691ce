#include "api/write/deck_views.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/ask/quantities.hpp"
#include "api/text/typeset.hpp"
#include "api/write/forms/figures.hpp"
#include "api/write/forms/grid.hpp"
#include "api/write/forms/json_writer.hpp"

namespace oddsmith::api {
namespace {

// Those of any deck. Each deck's are the first few of them.
std::vector<Quantity> outcomes_of(const Decks& listing) {
  std::vector<Quantity> outcomes;
  for (const werewolf::Deck& deck : listing.decks) {
    const std::vector<std::string>& names = deck.answer.schema.outcomes;
    while (outcomes.size() < names.size()) outcomes.push_back({names[outcomes.size()], true});
  }
  return outcomes;
}

void write_decks_json(Printer& printer, const Decks& listing) {
  JsonWriter json(printer.out());
  json.begin_object()
      .key("format")
      .string(answer_format)
      .parameters(listing.parameters)
      .key("decks")
      .begin_array();
  for (const auto& [wolves, roles, answer] : listing.decks) {
    json.begin_object(Spacing::one_line).key("wolves").integer(wolves).key("roles").setting(roles.names());
    json.key("outcomes").begin_object();
    for (std::size_t o = 0; o < answer.outcomes.size(); ++o)
      json.key(answer.schema.outcomes[o]).number(answer.outcomes[o]);
    json.end().end();
  }
  json.end().end();
}

void write_decks_grid(Printer& printer, const Decks& listing) {
  const std::vector<Quantity> outcomes = outcomes_of(listing);
  std::vector<std::string> header{"wolves", "roles"};
  for (const Quantity& outcome : outcomes)
    header.insert(header.end(), {outcome.name, outcome.name + "_exact"});
  Grid grid(printer, header);
  for (const auto& [wolves, roles, answer] : listing.decks) {
    grid.figure(std::to_string(wolves)).name(to_text(roles.names()));
    for (const Quantity& outcome : outcomes) grid.number(outcome.in_row(answer));
    grid.end_row();
  }
}

void write_decks_text(Printer& printer, const Decks& listing) {
  const std::vector<Quantity> outcomes = outcomes_of(listing);
  std::vector<std::vector<std::string>> rows{{"wolves", "roles"}};
  for (const Quantity& outcome : outcomes) rows[0].push_back(outcome.label());
  for (const auto& [wolves, roles, answer] : listing.decks) {
    const std::string names = roles.count() == 0 ? "none" : fmt::to_string(fmt::join(roles.names(), ", "));
    std::vector<std::string>& row = rows.emplace_back(std::vector{std::to_string(wolves), names});
    for (const Quantity& outcome : outcomes)
      row.push_back(as_percent(*outcome.in_row(answer), printer.digits().value_or(2)));
  }
  std::vector<Align> alignments(rows[0].size(), Align::right);
  alignments[1] = Align::left;
  printer.paragraph(listing.title);
  printer.line();
  for (const std::string& line : in_columns(rows, alignments)) printer.line(line);
  printer.line();
  printer.paragraph(
      fmt::format("Of {}, these have the least gap between the wolves' chance and the village's.",
                  counted(static_cast<long long>(listing.tried), "deck", "decks")));
  for (const std::string& note : listing.notes) printer.paragraph(note);
}

}  // namespace

void show_listing(Printer& printer, const Decks& listing) {
  if (printer.format() == Format::json) return write_decks_json(printer, listing);
  printer.format() == Format::text ? write_decks_text(printer, listing) : write_decks_grid(printer, listing);
}

}  // namespace oddsmith::api
