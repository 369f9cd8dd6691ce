#pragma once

#include "models/werewolf/rules.hpp"

namespace oddsmith::werewolf {

// The living, at daybreak or once the game is over. A night leaves nothing to chance, so it needs no state.
struct Village {
  int villagers;
  int wolves;

  bool operator==(const Village&) const = default;
};

// The game without roles, where only the numbers of the living matter.
class PlainGame {
 public:
  using State = Village;

  // It has room for every game with no more villagers and no more wolves.
  explicit PlainGame(Rules rules);

  Schema schema() const { return schema_of(rules_); }
  Village start() const { return start_of(rules_); }
  Village start_of(const Rules& rules) const;
  Node<Village> node(const Village& village) const;

  bool is_over(const Village& village) const {
    return village.wolves == 0 || village.villagers <= (rules_.win == Win::parity ? village.wolves : 0);
  }
  Village after_a_night(const Village& village) const {
    return {village.villagers - (is_over(village) ? 0 : 1), village.wolves};
  }

  std::size_t index_size() const { return index({0, rules_.wolves + 1}); }
  std::size_t index(const Village& village) const {
    return village.wolves * (std::size_t{1} + rules_.players - rules_.wolves) + village.villagers;
  }

 private:
  Rules rules_;
  Weight caught_;  // by the constant vote
  Weight missed_;
};

}  // namespace oddsmith::werewolf
