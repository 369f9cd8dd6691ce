// Each role of the simulator in one place. A seed plays the same games in every release, so no role may
// change what is drawn in a game that lacks it.
#pragma once

#include <array>
#include <optional>
#include <tuple>

#include "models/werewolf/seating.hpp"

namespace oddsmith::werewolf::simulated {

struct Night {
  PerPerson<const Person*> spared;  // villagers whom the wolves leave alone
  Person* victim = nullptr;
  bool saved = false;

  bool is_prey(const Person& person) const {
    return !person.is_wolf() && std::ranges::count(spared, &person) == 0;
  }

  // Unless that would leave the wolves no prey.
  void spare(const Person* villager, const Seating& table) {
    if (is_prey(*villager) && table.villagers() > std::ssize(spared) + 1) spared.push_back(villager);
  }
};

// The moderator's calls. A role hides those that it answers, and says which `card` is its own.
struct Part {
  static void before_play(Seating& /*table*/, const Rules& /*rules*/) {}
  static void at_dusk(Seating& /*table*/, Night& /*night*/) {}
  static void before_attack(Night& /*night*/) {}  // may name the victim
  static void after_attack(Seating& /*table*/, Night& /*night*/, const Rules& /*rules*/) {}
  static void before_vote(Seating& /*table*/, Person*& /*accused*/) {}  // there is none if someone is accused
  static void after_vote(Seating& /*table*/, const Person* /*accused*/, bool& /*vote_again*/) {}
  static void after_deaths(Seating& /*table*/) {}  // again and again, until nobody more dies
  static void at_ending(const Seating& /*table*/, std::optional<Outcome>& /*outcome*/) {}

  Person* self = nullptr;
};

// The thief acts on the deck, before anyone is seated.
inline void thief_chooses(std::span<Card> dealt, std::span<const Card> undealt) {
  const auto thief = std::ranges::find(dealt, card_for(&Roles::thief));
  const auto [better, worse] = std::ranges::minmax(undealt);
  if (thief != dealt.end()) *thief = better == Card::villager ? worse : better;
}

class Cupid : public Part {
 public:
  static constexpr auto card = &Roles::cupid;

  void before_play(Seating& table, const Rules& /*rules*/) {
    lovers_[0] = table.draw();
    lovers_[1] = table.draw([&](const Person& person) { return &person != lovers_[0]; });
  }

  void at_dusk(Seating& table, Night& night) const {
    if (love_crosses_camps()) night.spare(lovers_[0]->is_wolf() ? lovers_[1] : lovers_[0], table);
  }

  void after_deaths(Seating& table) const {
    if (lovers_[0]->alive == lovers_[1]->alive) return;
    for (Person* lover : lovers_) table.kill(lover);
  }

  void at_ending(const Seating& table, std::optional<Outcome>& outcome) const {
    if (table.living().size() == 2 && love_crosses_camps()) outcome = lovers_win;
  }

 private:
  bool love_crosses_camps() const {
    return lovers_[0]->alive && lovers_[0]->is_wolf() != lovers_[1]->is_wolf();
  }

  std::array<Person*, 2> lovers_{};
};

class Seer : public Part {
 public:
  static constexpr auto card = &Roles::seer;

  void before_play(Seating& table, const Rules& rules) const {
    if (rules.cleared > 0) table.clear(*self);
  }

  void at_dusk(Seating& table, Night& /*night*/) {
    if (!self->alive) return;
    Person* seen = table.draw([&](const Person& person) { return &person != self && !person.inspected; });
    if (seen == nullptr) return;
    seen->inspected = true;
    if (seen->is_wolf()) found_wolf_ = seen;
  }

  void before_attack(Night& night) const {
    if (self->alive && self->cleared && night.is_prey(*self)) night.victim = self;
  }

  void before_vote(Seating& table, Person*& accused) const {
    if (!self->alive) return;
    if (lives(found_wolf_)) accused = found_wolf_;
    if (lives(found_wolf_) || self->cleared) speak(table);
  }

  void after_vote(Seating& table, const Person* accused, bool& vote_again) const {
    if (accused != self) return;
    speak(table);
    vote_again = true;
  }

 private:
  void speak(Seating& table) const {
    for (Person* person : table.living()) {
      if (person == self || (person->inspected && !person->is_wolf())) table.clear(*person);
    }
  }

  Person* found_wolf_ = nullptr;
};

class Witch : public Part {
 public:
  static constexpr auto card = &Roles::witch;

  void before_play(Seating& /*table*/, const Rules& rules) {
    has_cure_ = !rules.spent.cure;
    has_poison_ = !rules.spent.poison;
  }

  void after_attack(Seating& table, Night& night, const Rules& rules) {
    if (!self->alive) return;
    if (has_cure_ && night.victim != nullptr &&
        (rules.roles.witch_heals == Heals::first || night.victim == self)) {
      night.saved = true;
      has_cure_ = false;
    }
    const Poisons habit = rules.roles.witch_poisons;
    const bool is_dying = night.victim == self && !night.saved;
    if (!has_poison_ || habit == Poisons::never || (habit == Poisons::dying && !is_dying)) return;
    has_poison_ = false;
    table.kill(table.draw(
        [&](const Person& person) { return &person != self && &person != night.victim && !person.cleared; }));
  }

 private:
  bool has_cure_ = true;
  bool has_poison_ = true;
};

class Hunter : public Part {
 public:
  static constexpr auto card = &Roles::hunter;

  void after_deaths(Seating& table) {
    if (self->alive || std::exchange(has_shot_, true)) return;
    if (table.wolves() > 0) table.kill(table.draw_suspect());
  }

 private:
  bool has_shot_ = false;
};

class Doctor : public Part {
 public:
  static constexpr auto card = &Roles::doctor;

  void before_play(Seating& table, const Rules& /*rules*/) { seer_ = table.holder_of(card_for(Seer::card)); }

  void at_dusk(Seating& table, Night& night) {
    const bool seer_is_known = lives(seer_) && seer_->cleared;
    patient_ = nullptr;
    if (!self->alive) return;
    patient_ = seer_is_known ? seer_ : table.draw([&](const Person& person) { return &person != self; });
    if (seer_is_known) night.spare(seer_, table);
  }

  void after_attack(Seating& /*table*/, Night& night, const Rules& /*rules*/) const {
    if (night.victim == patient_) night.victim = nullptr;
  }

 private:
  const Person* seer_ = nullptr;
  const Person* patient_ = nullptr;
};

// In the order in which they answer one call.
using Cast = std::tuple<Cupid, Seer, Doctor, Witch, Hunter>;

}  // namespace oddsmith::werewolf::simulated
