// The simulator's players, with their cards dealt.
#pragma once

#include <boost/container/small_vector.hpp>
#include <span>

#include "models/werewolf/rules.hpp"
#include "solver/stats/random.hpp"

namespace oddsmith::werewolf {

// A game of the usual size allocates nothing.
template <class Item>
using PerPerson = boost::container::small_vector<Item, 20>;

// The roles' cards follow, in the order of role_cards.
enum class Card : std::uint8_t { villager, wolf };

constexpr Card card_for(bool Roles::*role) { return static_cast<Card>(2 + position_of(role)); }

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

inline bool lives(const Person* person) { return person != nullptr && person->alive; }

class Seating {
 public:
  Seating(const PerPerson<Card>& cards, Random& random) : random_(random), people_(cards.size()) {
    for (std::uint32_t seat = 0; seat < cards.size(); ++seat) {
      people_[seat] = {.card = cards[seat], .seat = seat};
      living_.push_back(&people_[seat]);
      if (people_[seat].is_wolf()) ++wolves_;
    }
  }
  Seating(const Seating&) = delete;
  Seating& operator=(const Seating&) = delete;

  std::span<Person* const> living() const { return {living_.data(), living_.size()}; }
  int wolves() const { return wolves_; }
  int villagers() const { return static_cast<int>(living_.size()) - wolves_; }

  Person* holder_of(Card card) {
    const auto holder = std::ranges::find(people_, card, &Person::card);
    return holder == people_.end() ? nullptr : &*holder;
  }

  Person* draw() { return living_[random_.below(living_.size())]; }

  // One of the living who fit, if any does. A few blind tries mostly spare the search.
  template <class Fits>
  Person* draw(const Fits& fits) {
    for (int tries = 0; tries < 4; ++tries) {
      if (Person* person = draw(); fits(*person)) return person;
    }
    PerPerson<Person*> fitting;
    for (Person* person : living_) {
      if (fits(*person)) fitting.push_back(person);
    }
    return fitting.empty() ? nullptr : fitting[random_.below(fitting.size())];
  }

  Person* draw_suspect() {
    return draw([](const Person& person) { return !person.cleared; });
  }

  void clear(Person& person) { anyone_cleared_ = person.cleared = true; }
  bool was_anyone_cleared() const { return anyone_cleared_; }

  void kill(Person* person) {
    if (!lives(person)) return;
    person->alive = false;
    if (person->is_wolf()) --wolves_;
    living_[person->seat] = living_.back();
    living_[person->seat]->seat = person->seat;
    living_.pop_back();
  }

 private:
  Random& random_;
  PerPerson<Person> people_;
  PerPerson<Person*> living_;
  int wolves_ = 0;
  bool anyone_cleared_ = false;
};

}  // namespace oddsmith::werewolf
