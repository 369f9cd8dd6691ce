#include "models/werewolf/simulator.hpp"

#include <algorithm>

#include "models/werewolf/ballot_box.hpp"

namespace oddsmith::werewolf {
namespace {

// What all games under the same rules have in common.
struct House {
  Rules rules;
  BallotBox ballot_box;
  Lottery catches;  // 0 if the constant vote finds a wolf
  SkipPolicy skips;
};

bool lives(const Person* person) { return person != nullptr && person->alive; }

// One game.
class Evening {
 public:
  Evening(const House& house, Random& random) : house_(house), rules_(house.rules), random_(random) {
    seat_players(deal());
    if (holder_of(Card::cupid) != nullptr) {
      lovers_[0] = draw();
      lovers_[1] = draw([&](const Person& person) { return &person != lovers_[0]; });
    }
    if (rules_.ballots.captain) captain_ = draw();
  }

  Trial play() {
    int days = 0;
    for (bool night = rules_.start == Phase::night;; night = !night) {
      if (const auto outcome = ending()) return {*outcome, {days, std::ssize(living_)}};
      if (captain_ != nullptr && !captain_->alive)
        captain_ = draw([&](const Person& heir) { return heir.is_wolf() || !captain_->is_wolf(); });
      if (night) {
        play_night();
      } else {
        ++days;
        kill(lynch());
      }
      settle_deaths();
    }
  }

 private:
  PerPerson<Card> deal() {
    const Roles& roles = rules_.roles;
    PerPerson<Card> deck(rules_.wolves, Card::wolf);
    if (roles.seer) deck.push_back(Card::seer);
    if (roles.witch) deck.push_back(Card::witch);
    if (roles.hunter) deck.push_back(Card::hunter);
    if (roles.cupid) deck.push_back(Card::cupid);
    if (roles.thief) deck.push_back(Card::thief);
    deck.resize(rules_.players + (roles.thief ? 2 : 0), Card::villager);
    random_.shuffle(deck);
    const auto undealt = deck.begin() + rules_.players;
    const auto thief = std::find(deck.begin(), undealt, Card::thief);
    for (const Card wanted : {Card::wolf, Card::seer, Card::witch, Card::hunter, Card::cupid}) {
      if (thief == undealt || std::find(undealt, deck.end(), wanted) == deck.end()) continue;
      *thief = wanted;
      break;
    }
    deck.resize(rules_.players);
    return deck;
  }

  void seat_players(const PerPerson<Card>& cards) {
    people_.resize(cards.size());
    for (std::uint32_t seat = 0; seat < cards.size(); ++seat) {
      people_[seat] = {.card = cards[seat], .seat = seat};
      living_.push_back(&people_[seat]);
      if (people_[seat].is_wolf()) ++wolves_;
    }
    seer_ = holder_of(Card::seer);
    witch_ = holder_of(Card::witch);
    armed_hunter_ = holder_of(Card::hunter);
  }

  Person* holder_of(Card card) {
    if (rules_.roles.count() == 0) return nullptr;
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

  int villagers() const { return static_cast<int>(living_.size()) - wolves_; }
  bool love_crosses_camps() const {
    return lives(lovers_[0]) && lovers_[0]->is_wolf() != lovers_[1]->is_wolf();
  }

  std::optional<Outcome> ending() const {
    if (living_.empty()) return nobody_wins;
    if (living_.size() == 2 && love_crosses_camps()) return lovers_win;
    if (wolves_ == 0) return village_wins;
    if (villagers() == 0 || (rules_.win == Win::parity && wolves_ >= villagers())) return wolves_win;
    return std::nullopt;
  }

  void play_night() {
    if (lives(seer_)) {
      Person* seen = draw([&](const Person& person) { return &person != seer_ && !person.inspected; });
      if (seen != nullptr) seen->inspected = true;
      if (seen != nullptr && seen->is_wolf()) found_wolf_ = seen;
    }
    Person* victim = choose_victim();
    const bool saved =
        lives(witch_) && has_cure_ && (rules_.roles.witch_heals == Heals::first || victim == witch_);
    if (saved) has_cure_ = false;
    const Poisons habit = rules_.roles.witch_poisons;
    if (lives(witch_) &&
        (habit == Poisons::first ? is_first_night_ : habit == Poisons::dying && victim == witch_ && !saved))
      kill(draw(
          [&](const Person& person) { return &person != witch_ && &person != victim && !person.cleared; }));
    if (!saved) kill(victim);
    is_first_night_ = false;
  }

  Person* choose_victim() {
    const bool spare_lover = love_crosses_camps() && villagers() > 1;
    const auto is_prey = [&](const Person& person) {
      const bool is_spared = spare_lover && (&person == lovers_[0] || &person == lovers_[1]);
      return !person.is_wolf() && !is_spared;
    };
    if (seer_ != nullptr && seer_->cleared) {
      if (seer_->alive && is_prey(*seer_)) return seer_;
      if (Person* known = draw([&](const Person& person) { return person.cleared && is_prey(person); }))
        return known;
    }
    return draw(is_prey);
  }

  Person* lynch() {
    if (house_.skips && house_.skips(villagers(), wolves_)) return nullptr;
    if (lives(seer_) && (lives(found_wolf_) || seer_->cleared)) seer_speaks();
    if (lives(seer_) && lives(found_wolf_)) return found_wolf_;
    Person* accused = vote();
    if (accused == nullptr || accused != seer_) return accused;
    seer_speaks();
    return vote();
  }

  void seer_speaks() {
    seer_->cleared = true;
    for (Person* person : living_) person->cleared |= person->inspected && !person->is_wolf();
  }

  Person* vote() {
    if (rules_.vote == Vote::ballots)
      return house_.ballot_box.hold_vote({living_.data(), living_.size()}, captain_, random_);
    if (rules_.vote == Vote::uniform) return draw([](const Person& person) { return !person.cleared; });
    const bool caught = house_.catches.draw(random_) == 0;
    return draw([&](const Person& person) { return person.is_wolf() == caught; });
  }

  void kill(Person* person) {
    if (!lives(person)) return;
    person->alive = false;
    if (person->is_wolf()) --wolves_;
    living_[person->seat] = living_.back();
    living_[person->seat]->seat = person->seat;
    living_.pop_back();
  }

  void settle_deaths() {
    if (lives(lovers_[0]) != lives(lovers_[1])) {
      kill(lovers_[0]);
      kill(lovers_[1]);
    }
    if (armed_hunter_ == nullptr || armed_hunter_->alive) return;
    armed_hunter_ = nullptr;
    if (wolves_ > 0) kill(draw([](const Person& person) { return !person.cleared; }));
    settle_deaths();
  }

  const House& house_;
  const Rules& rules_;
  Random& random_;
  PerPerson<Person> people_;
  PerPerson<Person*> living_;
  int wolves_ = 0;
  Person* seer_ = nullptr;
  Person* found_wolf_ = nullptr;
  Person* witch_ = nullptr;
  Person* armed_hunter_ = nullptr;
  Person* captain_ = nullptr;
  std::array<Person*, 2> lovers_{};
  bool has_cure_ = true;
  bool is_first_night_ = true;
};

}  // namespace

Simulator table_play(const Rules& rules, SkipPolicy skips) {
  const House house{rules, BallotBox(rules.ballots),
                    Lottery(std::vector{rules.catch_chance, 1 - rules.catch_chance}), std::move(skips)};
  return [house](Random& random) { return Evening(house, random).play(); };
}

}  // namespace oddsmith::werewolf
