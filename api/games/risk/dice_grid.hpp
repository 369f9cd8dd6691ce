#pragma once

#include "api/games/report.hpp"

namespace oddsmith::api {

// How many dice the defender throws, by the attacker's highest dice, with the last of those along the top.
class DiceGrid final : public Section {
 public:
  // Each strategy's state is named as in "6-4", and its one move is a number of dice.
  explicit DiceGrid(const std::vector<Strategy>& strategies);

  void describe(Document& document) const override;
  void print(Printer& printer) const override;

 private:
  std::vector<std::pair<std::string, int>> picks_;
};

}  // namespace oddsmith::api
