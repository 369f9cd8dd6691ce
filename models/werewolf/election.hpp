// A day's vote by ballots, as the odds of each kind of player being lynched. It knows nothing of roles or
// marks.
#pragma once

#include <optional>
#include <span>

#include "models/werewolf/ballot_counter.hpp"

namespace oddsmith::werewolf {

// Players who are alike in the vote.
struct Faction {
  bool wolves = false;
  int size = 0;
  Integer vote_weight = 1;  // a villager's weight for each. At 0 they are cleared, and nobody votes for them
  int cohort = 0;           // where they are counted among the backers
  bool captain = false;     // a faction of one
};

struct Lynching {
  static constexpr std::int8_t nobody = -1;

  std::int8_t lynched = nobody;  // the position of a faction
  // Who voted for him. These are filled only where it matters: under suspicion, if he was a villager.
  Backers backers{};  // but for the captain
  bool captain_backs = false;

  bool operator==(const Lynching&) const = default;
  std::uint64_t hash() const {
    return backers.hash() << 16 | static_cast<std::uint8_t>(lynched) << 1 | (captain_backs ? 1U : 0U);
  }
};

class Election {
 public:
  Election(Ballots rules, int players) : rules_(std::move(rules)), counter_(players, rules_.tie) {}

  // Each possible result, with ways in proportion to its probability. At least one wolf and one villager
  // take part, and no wolf is cleared.
  Series<Lynching> results(std::span<const Faction> factions);

 private:
  Ballots rules_;
  BallotCounter counter_;
};

}  // namespace oddsmith::werewolf
