// The simulator's vote: every living player fills in a ballot, and the ballots are counted.
#pragma once

#include <span>

#include "models/werewolf/seating.hpp"

namespace oddsmith::werewolf {

class BallotBox {
 public:
  explicit BallotBox(const Ballots& rules);

  // Returns who has the most votes, if anyone, and updates everyone's record of wrongs.
  Person* hold_vote(std::span<Person* const> living, const Person* captain, Random& random) const;

 private:
  PerPerson<Person*> fill_in(std::span<Person* const> living, Random& random) const;

  double betrayal_;
  double yesterday_;
  double day_before_;
  bool bloc_;
  Tie tie_;
};

}  // namespace oddsmith::werewolf
