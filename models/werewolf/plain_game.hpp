#pragma once

#include "models/werewolf/rules.hpp"

namespace oddsmith::werewolf {

struct Village {
  int villagers;
  int wolves;
  Phase phase;

  bool operator==(const Village&) const = default;
};

// The game without roles, where only the numbers of the living matter.
class PlainGame {
 public:
  using State = Village;

  explicit PlainGame(Rules rules);

  Schema schema() const { return schema_of(rules_); }
  Village start() const { return {rules_.players - rules_.wolves, rules_.wolves, rules_.start}; }
  Node<Village> node(const Village& village) const;

 private:
  Rules rules_;
  Weight caught_;  // by the constant vote
  Weight missed_;
};

}  // namespace oddsmith::werewolf
