// The simulator's vote: every living player fills in a ballot, and the ballots are counted.
#pragma once

#include <boost/container/small_vector.hpp>
#include <span>

#include "models/werewolf/rules.hpp"
#include "solver/stats/random.hpp"

namespace oddsmith::werewolf {

// A game of the usual size allocates nothing.
template <class Item>
using PerPerson = boost::container::small_vector<Item, 20>;

enum class Card : std::uint8_t { villager, wolf, seer, witch, hunter, cupid, thief };

struct Person {
  Card card = Card::villager;
  bool alive = true;
  bool inspected = false;
  bool cleared = false;
  bool wronged_yesterday = false;  // voted for a villager who was then lynched
  bool wronged_before = false;
  std::uint32_t seat = 0;  // among the living

  bool is_wolf() const { return card == Card::wolf; }
};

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
