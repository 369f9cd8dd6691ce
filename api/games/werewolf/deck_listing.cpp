#include "api/games/werewolf/deck_listing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/forms/figures.hpp"
#include "api/forms/quantities.hpp"
#include "api/text/typeset.hpp"

namespace oddsmith::api {
namespace {

// Those of any deck. Each deck's are the first few of them.
std::vector<Quantity> outcomes_of(const std::vector<werewolf::Deck>& decks) {
  std::vector<Quantity> outcomes;
  for (const werewolf::Deck& deck : decks) {
    const std::vector<std::string>& names = deck.answer.schema.outcomes;
    while (outcomes.size() < names.size()) outcomes.push_back({names[outcomes.size()], true});
  }
  return outcomes;
}

}  // namespace

void DeckListing::describe(Document& document) const {
  document.parameters(parameters).key("decks").begin_array();
  for (const auto& [wolves, roles, answer] : decks) {
    document.begin_object(Spacing::one_line)
        .key("wolves")
        .integer(wolves)
        .key("roles")
        .setting(roles.names());
    document.key("outcomes").begin_object();
    for (std::size_t o = 0; o < answer.outcomes.size(); ++o)
      document.key(answer.schema.outcomes[o]).number(answer.outcomes[o]);
    document.end().end();
  }
  document.end();
}

std::vector<std::string> DeckListing::columns() const {
  std::vector<std::string> header{"wolves", "roles"};
  for (const Quantity& outcome : outcomes_of(decks))
    header.insert(header.end(), {outcome.name, outcome.name + "_exact"});
  return header;
}

void DeckListing::tabulate(Grid& grid) const {
  const std::vector<Quantity> outcomes = outcomes_of(decks);
  for (const auto& [wolves, roles, answer] : decks) {
    grid.figure(std::to_string(wolves)).name(to_text(roles.names()));
    for (const Quantity& outcome : outcomes) grid.number(outcome.in_row(answer));
    grid.end_row();
  }
}

void DeckListing::print(Printer& printer) const {
  const std::vector<Quantity> outcomes = outcomes_of(decks);
  std::vector<std::vector<std::string>> rows{{"wolves", "roles"}};
  for (const Quantity& outcome : outcomes) rows[0].push_back(outcome.label());
  for (const auto& [wolves, roles, answer] : decks) {
    const std::string names = roles.count() == 0 ? "none" : fmt::to_string(fmt::join(roles.names(), ", "));
    std::vector<std::string>& row = rows.emplace_back(std::vector{std::to_string(wolves), names});
    for (const Quantity& outcome : outcomes)
      row.push_back(as_percent(*outcome.in_row(answer), printer.digits().value_or(2)));
  }
  std::vector<Align> alignments(rows[0].size(), Align::right);
  alignments[1] = Align::left;
  printer.paragraph(title);
  printer.line();
  for (const std::string& line : in_columns(rows, alignments)) printer.line(line);
  printer.line();
  printer.paragraph(
      fmt::format("Of {}, these have the least gap between the wolves' chance and the village's.",
                  counted(static_cast<long long>(tried), "deck", "decks")));
  for (const std::string& note : notes) printer.paragraph(note);
}

}  // namespace oddsmith::api
