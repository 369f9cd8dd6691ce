#pragma once

#include "api/games/report.hpp"
#include "models/werewolf/decks.hpp"

namespace oddsmith::api {

struct DeckListing final : Listing {
  explicit DeckListing(Parameters asked) : parameters(std::move(asked)) {}

  Parameters parameters;
  std::string title;
  std::vector<werewolf::Deck> decks;  // the fairest first
  std::size_t tried = 0;
  std::vector<std::string> notes;

  void describe(Document& document) const override;
  void print(Printer& printer) const override;
  std::vector<std::string> columns() const override;
  void tabulate(Grid& grid) const override;
};

}  // namespace oddsmith::api
