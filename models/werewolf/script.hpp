// What the moderator calls, step by step, in a game with roles. His own steps are in script.cpp. Between them
// come cues, at which the roles of roles.cpp take theirs.
#pragma once

#include <vector>

#include "models/werewolf/census.hpp"
#include "models/werewolf/rules.hpp"

namespace oddsmith::werewolf {

// The traits that the moderator reads. The roles have those from `first_free` up.
namespace trait {
enum : Traits {
  cleared = 1 << 0,
  attacked = 1 << 1,  // tonight
  dying = 1 << 2,
  captain = 1 << 3,
  wolf = 1 << 4,  // and next come the other cards, in the order of role_cards
  first_free = wolf << (1 + role_cards.size()),
};

constexpr Traits card_of(bool Roles::*role) { return wolf << (1 + position_of(role)); }
}  // namespace trait

// All that is left to chance: one player of a pool gets some traits. A draw among nobody does nothing, and
// nor does one that gives nothing.
struct Draw {
  enum By : std::uint8_t { lot, vote };

  Pool among{};
  Traits gives = 0;
  By by = lot;
  // If not 0, players who agree on these traits are alike to this draw, since its gift is soon taken back.
  Traits tells_apart = 0;

  bool operator==(const Draw&) const = default;
};

// The day's vote, among those who are not cleared.
inline constexpr Draw lynching{{.without = trait::cleared}, trait::dying, Draw::vote};

struct Scene {
  static constexpr std::int8_t undecided = -1;

  Census living;
  Pool prey{};            // while the wolves choose
  Traits fallen = 0;      // of the dead, those traits that a rule has yet to act on
  std::uint8_t days = 0;  // begun since the last draw
  std::int8_t outcome = undecided;

  // The wolves keep to those of their prey who are in the pool, if there are any.
  void narrow_prey(Pool pool);

  bool operator==(const Scene&) const = default;
};

// Does what is certain, and returns what is not. It drops the traits that no rule will read again, so that
// states merge.
using Step = Draw (*)(Scene&, const Rules&);

enum class Cue {
  before_play,
  dusk,
  choosing_prey,  // for narrow_prey(), and no draws
  after_attack,   // the victim is attacked and dying
  before_vote,    // there is none if this leaves someone dying
  after_vote,
  at_death,     // before the dying are removed
  after_death,  // whoever this leaves dying dies too
  ending,       // before the usual outcomes are tested
};

struct Script {
  std::vector<Step> steps;
  std::size_t repeat_from = 0;  // the steps before this one are taken once, before play
};

Script script_of(const Rules& rules);

// Where the script begins.
Scene first_scene(const Rules& rules);

}  // namespace oddsmith::werewolf
