#pragma once

#include <array>

#include "models/werewolf/election.hpp"

namespace oddsmith::werewolf {

// The living, by what the vote can tell apart. A kind of player is a sum of these flags. A mark is for having
// voted for a villager who was then lynched, and is kept only while some rule will still read it.
struct Electorate {
  enum Flag : std::uint8_t { marked_yesterday = 1, marked_before = 2, wolf = 4, kinds = 8 };
  // What `captain` holds when it is not a kind.
  enum Title : std::uint8_t { no_title = kinds, open_to_all, open_to_wolves };
  enum Next : std::uint8_t { night, day };

  std::array<std::uint8_t, kinds> commoners{};  // everyone but the captain
  std::uint8_t captain = no_title;
  Next next = night;

  bool operator==(const Electorate&) const = default;
};

// The game with ballots and without roles.
class BallotGame {
 public:
  using State = Electorate;

  explicit BallotGame(Rules rules);

  Schema schema() const { return schema_of(rules_); }
  Electorate start() const { return start_of(rules_); }
  static Electorate start_of(const Rules& rules);
  Node<Electorate> node(const Electorate& electorate) const;

 private:
  std::optional<Outcome> winner(const Electorate& electorate) const;
  Chance<Electorate> vote(const Electorate& electorate) const;
  Electorate after(const Lynching& result, Electorate electorate) const;

  Rules rules_;
  std::vector<Weight> vote_weights_;  // by marks
  mutable Election election_;         // remembers what it has counted
};

}  // namespace oddsmith::werewolf
