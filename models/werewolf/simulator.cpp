#include "models/werewolf/simulator.hpp"

#include "models/werewolf/ballot_box.hpp"
#include "models/werewolf/simulated_roles.hpp"

namespace oddsmith::werewolf {
namespace {

// What all plays under the same rules have in common.
struct Fixtures {
  Rules rules;
  BallotBox ballot_box;
  Lottery catches;  // 0 if the constant vote finds a wolf
  SkipPolicy skips;
};

PerPerson<Card> deal(const Rules& rules, Random& random) {
  PerPerson<Card> deck(rules.wolves, Card::wolf);
  for (const RoleCard& role : role_cards) {
    if (rules.roles.*role.dealt) deck.push_back(card_for(role.dealt));
  }
  deck.resize(rules.players + undealt_cards(rules.roles), Card::villager);
  random.shuffle(deck);
  const std::span cards(deck.data(), deck.size());
  if (rules.roles.thief) simulated::thief_chooses(cards.first(rules.players), cards.last(2));
  deck.resize(rules.players);
  return deck;
}

// One play of the game.
class Playout {
 public:
  Playout(const Fixtures& fixtures, Random& random)
      : fixtures_(fixtures), rules_(fixtures.rules), random_(random), table_(deal(rules_, random), random) {
    const auto find = [&](auto& role) {
      if (rules_.roles.*role.card) role.self = table_.holder_of(card_for(role.card));
    };
    std::apply([&](auto&... roles) { (find(roles), ...); }, cast_);
    clear_plain_villagers(cleared_without_a_role(rules_));
    call([&](auto& role) { role.before_play(table_, rules_); });
    if (rules_.ballots.captain) captain_ = table_.draw();
  }

  Trial play() {
    int days = 0;
    for (bool night = rules_.start == Phase::night; !is_over(); night = !night) {
      if (captain_ != nullptr && !captain_->alive)
        captain_ = table_.draw([&](const Person& heir) { return heir.is_wolf() || !captain_->is_wolf(); });
      if (night) {
        play_night();
      } else {
        ++days;
        table_.kill(lynch());
      }
      settle_deaths();
    }
    return {outcome(), {days, std::ssize(table_.living())}};
  }

 private:
  // Each role whose card was dealt, alive or not.
  template <class Call>
  void call(const Call& each) {
    if (!has_roles_) return;
    std::apply([&](auto&... roles) { ((roles.self != nullptr ? each(roles) : void()), ...); }, cast_);
  }

  void clear_plain_villagers(int count) {
    for (Person* person : table_.living()) {
      if (count == 0) return;
      if (person->card != Card::villager) continue;
      person->inspected = true;
      table_.clear(*person);
      --count;
    }
  }

  std::optional<Outcome> ending_by_a_role() {
    std::optional<Outcome> ending;
    call([&](auto& role) { role.at_ending(table_, ending); });
    return ending;
  }

  bool is_over() {
    return table_.wolves() == 0 || table_.villagers() <= (rules_.win == Win::parity ? table_.wolves() : 0) ||
           (has_roles_ && ending_by_a_role());
  }

  Outcome outcome() {
    if (const std::optional<Outcome> ending = ending_by_a_role()) return *ending;
    if (table_.wolves() > 0) return wolves_win;
    return table_.living().empty() ? nobody_wins : village_wins;
  }

  void play_night() {
    simulated::Night night;
    call([&](auto& role) { role.at_dusk(table_, night); });
    call([&](auto& role) { role.before_attack(night); });
    if (night.victim == nullptr && table_.was_anyone_cleared())
      night.victim =
          table_.draw([&](const Person& person) { return person.cleared && night.is_prey(person); });
    if (night.victim == nullptr)
      night.victim = table_.draw([&](const Person& person) { return night.is_prey(person); });
    call([&](auto& role) { role.after_attack(table_, night, rules_); });
    if (!night.saved) table_.kill(night.victim);
  }

  Person* lynch() {
    if (fixtures_.skips && fixtures_.skips(table_.villagers(), table_.wolves())) return nullptr;
    Person* accused = nullptr;
    call([&](auto& role) { role.before_vote(table_, accused); });
    if (accused != nullptr) return accused;
    accused = vote();
    bool vote_again = false;
    call([&](auto& role) { role.after_vote(table_, accused, vote_again); });
    return vote_again ? vote() : accused;
  }

  Person* vote() {
    if (rules_.vote == Vote::ballots)
      return fixtures_.ballot_box.hold_vote(table_.living(), captain_, random_);
    if (rules_.vote == Vote::uniform) return table_.draw_suspect();
    const bool caught = fixtures_.catches.draw(random_) == 0;
    return table_.draw([&](const Person& person) { return person.is_wolf() == caught; });
  }

  void settle_deaths() {
    for (std::size_t before = 0; std::exchange(before, table_.living().size()) != table_.living().size();)
      call([&](auto& role) { role.after_deaths(table_); });
  }

  const Fixtures& fixtures_;
  const Rules& rules_;
  Random& random_;
  bool has_roles_ = rules_.roles.count() > 0;
  Seating table_;
  simulated::Cast cast_;
  Person* captain_ = nullptr;
};

}  // namespace

Simulator table_play(const Rules& rules, SkipPolicy skips) {
  const Fixtures fixtures{rules, BallotBox(rules.ballots),
                          Lottery(std::vector{rules.catch_chance, 1 - rules.catch_chance}), std::move(skips)};
  return [fixtures](Random& random) { return Playout(fixtures, random).play(); };
}

}  // namespace oddsmith::werewolf
