// A battle under the optimal defence, with nearly all of the defender's choices made beforehand.
//
// As BattleGame plays it, an exchange has a choice for each throw that the defender may see, and a draw for
// each reply: some fifty states. But bounds on the attacker's chance prove the best reply to almost any
// throw, and the exchange is then a single draw. Only the choices that bounds leave open remain for the
// engine.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "models/risk/games.hpp"
#include "solver/progress.hpp"

namespace oddsmith::risk {

class DefendedBattle : public BattleGame {
 public:
  // Of a family that differs only in its attackers and first defenders.
  DefendedBattle(std::span<const Battle> family, Outcomes outcomes, Monitor monitor);

  Node<Front> node(const Front& front) const;

  // The defender's move where he has seen a throw, unless that is open.
  std::optional<std::uint32_t> settled_move(const Front& front) const;

 private:
  class BoundingPass;

  // The fronts with so many defenders, from the fewest attackers who fight on to the most who can get there.
  struct Row {
    Front strongest;
    std::size_t first_cell;
  };

  static constexpr std::uint8_t open = UINT8_MAX;

  std::size_t lay_out_rows(std::span<const Battle> family);
  std::size_t cell(const Front& front) const;

  std::vector<Row> rows_;                 // by falling defenders
  std::vector<std::size_t> first_moves_;  // by cell
  std::vector<std::uint8_t> moves_;       // for each throw that can be seen in a cell
};

}  // namespace oddsmith::risk
