// What the moderator calls, step by step, in a game with roles.
#pragma once

#include <vector>

#include "models/werewolf/company.hpp"
#include "models/werewolf/rules.hpp"

namespace oddsmith::werewolf {

// All that is left to chance after the deal: one player of a pool gets some traits. A draw among nobody does
// nothing, and nor does one that gives nothing.
struct Draw {
  enum By : std::uint16_t { lot, vote };

  Pool among{};
  Traits gives = 0;
  By by = lot;

  bool operator==(const Draw&) const = default;
};

struct Scene {
  static constexpr std::int8_t undecided = -1;

  Company living;
  Traits fallen = 0;      // of the dead, those traits that a rule has yet to act on
  std::uint8_t days = 0;  // begun since the last draw
  std::int8_t outcome = undecided;

  bool operator==(const Scene&) const = default;
};

// Does what is certain, and returns what is not.
using Step = Draw (*)(Scene&, const Rules&);

struct Script {
  std::vector<Step> steps;
  std::size_t repeat_from = 0;  // the steps before this one are taken once, before play
};

Script script_of(const Rules& rules);

// The ways for the cards to be in play once the thief has chosen.
Chance<Scene> deals(const Rules& rules);

}  // namespace oddsmith::werewolf
