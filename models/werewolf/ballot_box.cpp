#include "models/werewolf/ballot_box.hpp"

#include <algorithm>

namespace oddsmith::werewolf {
namespace {

// Draws a seat in proportion to its weight.
class WeightedSeats {
 public:
  void add(double weight) { edges_.push_back(edges_.back() + weight); }

  // Any seat but the voter's own, if there is one to draw.
  std::optional<std::size_t> draw(std::size_t own, Random& random) const {
    const double others = edges_[own] + (edges_.back() - edges_[own + 1]);
    if (others <= 0) return std::nullopt;
    for (;;) {
      double point = static_cast<double>(random.bits() >> 11) * 0x1p-53 * others;
      if (point >= edges_[own]) point = point - edges_[own] + edges_[own + 1];
      if (point < edges_.back()) return seat_at(point);
    }
  }

 private:
  // A bisection without branches, which a random point would make unpredictable.
  std::size_t seat_at(double point) const {
    std::size_t first = 0;
    for (std::size_t left = edges_.size() - 1; left > 1; left -= left / 2)
      first += edges_[first + left / 2] <= point ? left / 2 : 0;
    return first;
  }

  PerPerson<double> edges_{0.0};
};

}  // namespace

BallotBox::BallotBox(const Ballots& rules)
    : betrayal_(to_double(rules.betrayal)),
      yesterday_(to_double(rules.suspicion.yesterday)),
      day_before_(to_double(rules.suspicion.day_before)),
      bloc_(rules.bloc),
      tie_(rules.tie) {}

// Each seat's ballot, which is blank for a voter with nobody to vote for.
PerPerson<Person*> BallotBox::fill_in(std::span<Person* const> living, Random& random) const {
  WeightedSeats of_villagers;
  WeightedSeats of_wolves;
  for (const Person* person : living) {
    const double suspicion =
        (person->wronged_yesterday ? yesterday_ : 0) + (person->wronged_before ? day_before_ : 0);
    const double for_wolves = person->is_wolf() ? betrayal_ : 1;
    of_villagers.add(person->cleared ? 0 : 1 + suspicion);
    of_wolves.add(person->cleared ? 0 : for_wolves);
  }
  PerPerson<Person*> ballots;
  const Person* first_wolf = nullptr;
  for (const Person* voter : living) {
    if (bloc_ && voter->is_wolf() && first_wolf != nullptr) {
      ballots.push_back(ballots[first_wolf->seat]);
      continue;
    }
    if (voter->is_wolf()) first_wolf = voter;
    const auto seat = (voter->is_wolf() ? of_wolves : of_villagers).draw(voter->seat, random);
    ballots.push_back(seat ? living[*seat] : nullptr);
  }
  return ballots;
}

Person* BallotBox::hold_vote(std::span<Person* const> living, const Person* captain, Random& random) const {
  const PerPerson<Person*> ballots = fill_in(living, random);
  PerPerson<int> votes(living.size());
  int most = 0;
  for (const Person* voter : living) {
    if (const Person* choice = ballots[voter->seat])
      most = std::max(most, votes[choice->seat] += voter == captain ? 2 : 1);
  }
  PerPerson<Person*> leaders;
  for (Person* person : living) {
    if (votes[person->seat] == most) leaders.push_back(person);
  }
  const bool is_decided = leaders.size() == 1 || tie_ == Tie::random;
  Person* lynched = is_decided ? leaders[random.below(leaders.size())] : nullptr;
  const bool was_innocent = is_decided && !lynched->is_wolf();
  for (Person* voter : living) {
    voter->wronged_before = voter->wronged_yesterday;
    voter->wronged_yesterday = was_innocent && ballots[voter->seat] == lynched;
  }
  return lynched;
}

}  // namespace oddsmith::werewolf
