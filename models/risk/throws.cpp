// Six dice of twenty sides fall in 64 million ways, but in only 177,100 sorted ones. Pairing each sorted
// throw with each of the other side's would still be too slow, so the dice are compared one pair at a time:
// once a pair is settled, the defender's throws that agree on the remaining dice are merged, and the
// attacker's throws that agree on the settled ones share that work.
#include "models/risk/throws.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

namespace oddsmith::risk {
namespace {

using Faces = std::array<std::int8_t, max_dice>;  // from the highest down, then zeros
using Throws = std::map<Faces, std::uint64_t>;
using ByLosses = std::array<std::uint64_t, max_dice + 1>;  // ways for the attacker to lose 0, 1, 2... armies

std::uint64_t orderings(const Faces& faces, int dice) {
  std::uint64_t count = 1;
  for (int i = 1, run = 1; i < dice; ++i) {
    run = faces[i] == faces[i - 1] ? run + 1 : 1;
    count = count * (i + 1) / run;
  }
  return count;
}

// The highest `kept` of so many dice, after their bonus, with the number of throws that show them.
Throws highest_of(const Hand& hand, int dice, int kept) {
  Throws throws;
  Faces faces{};
  std::fill_n(faces.begin(), dice, 1);
  for (int turned = 0; turned >= 0;) {
    Faces shown = faces;
    for (int i = 0; i < std::min<int>(dice, static_cast<int>(hand.bonus.size())); ++i) {
      shown[i] = static_cast<std::int8_t>(std::clamp(faces[i] + hand.bonus[i], 1, hand.sides));
    }
    std::ranges::sort(shown, std::greater());
    std::fill(shown.begin() + kept, shown.end(), 0);
    throws[shown] += orderings(faces, dice);

    // The next sorted throw: raise the last die that can rise, and put those after it back to 1.
    for (turned = dice - 1; turned >= 0 && faces[turned] == (turned == 0 ? hand.sides : faces[turned - 1]);)
      faces[turned--] = 1;
    if (turned >= 0) ++faces[turned];
  }
  return throws;
}

// All the defender's throws of so many dice, against one of the attacker's after another.
class Replies {
 public:
  Replies(const Exchange& exchange, int thrown, int dice)
      : pairs_(std::min(thrown, dice)),
        edge_(exchange.ties == Ties::defender ? 1 : 0),
        links_(pairs_),
        ways_(pairs_ + 1) {
    std::vector<Faces> remaining;
    for (const auto& [faces, count] : highest_of(exchange.defend, dice, pairs_)) {
      remaining.push_back(faces);
      ways_[0].push_back({count});
      total_ += count;
    }
    for (int pair = 0; pair < pairs_; ++pair) {
      std::map<Faces, std::size_t> places;
      std::vector<Faces> rests;
      for (Faces faces : remaining) {
        const std::int8_t face = std::exchange(faces[pair], 0);
        const auto [place, is_new] = places.emplace(faces, rests.size());
        if (is_new) rests.push_back(faces);
        links_[pair].push_back({face, place->second});
      }
      ways_[pair + 1].resize(rests.size());
      remaining = std::move(rests);
    }
  }

  std::uint64_t total() const { return total_; }

  // Cheapest when the attacker's throws come in order.
  Odds against(const Faces& attack) {
    for (auto pair = std::ranges::mismatch(attack, settled_).in1 - attack.begin(); pair < pairs_; ++pair) {
      std::ranges::fill(ways_[pair + 1], ByLosses{});
      for (std::size_t i = 0; i < links_[pair].size(); ++i) {
        const auto [face, rest] = links_[pair][i];
        const int lost = face + edge_ > attack[pair] ? 1 : 0;
        for (int before = 0; before <= pair; ++before)
          ways_[pair + 1][rest][before + lost] += ways_[pair][i][before];
      }
    }
    settled_ = attack;
    Odds odds;
    for (int lost = 0; lost <= pairs_; ++lost) {
      if (const std::uint64_t count = ways_.back()[0][lost]) odds.push_back({{lost, pairs_ - lost}, count});
    }
    return odds;
  }

 private:
  struct Link {
    std::int8_t face;  // the defender's die in this pair
    std::size_t rest;  // the place of his remaining dice at the next pair
  };

  int pairs_;
  int edge_;  // what winning ties is worth to the defender's die
  std::uint64_t total_ = 0;
  std::vector<std::vector<Link>> links_;
  std::vector<std::vector<ByLosses>> ways_;  // after 0, 1, 2... pairs, by the defender's remaining dice
  Faces settled_{};
};

Odds in_lowest_terms(Odds odds) {
  std::uint64_t divisor = 0;
  for (const Way& way : odds) divisor = std::gcd(divisor, way.count);
  for (Way& way : odds) way.count /= divisor;
  return odds;
}

}  // namespace

Odds fixed_odds(const Exchange& exchange, int thrown, int allowed) {
  if (exchange.defence == Defence::one) allowed = 1;
  Replies all(exchange, thrown, allowed);
  Replies one(exchange, thrown, 1);
  std::map<Losses, std::uint64_t> counts;
  for (const auto& [attack, count] : highest_of(exchange.attack, thrown, std::max(allowed, 2))) {
    Replies& replies =
        exchange.defence == Defence::threshold && thrown > 1 && attack[1] > exchange.threshold ? one : all;
    for (const Way& way : replies.against(attack))
      counts[way.losses] += count * way.count * (all.total() / replies.total());
  }
  Odds odds;
  for (const auto& [losses, count] : counts) odds.push_back({losses, count});
  return in_lowest_terms(std::move(odds));
}

DefenceOptions defence_options(const Exchange& exchange, int thrown, int allowed) {
  std::vector<Replies> by_dice;
  for (int dice = 1; dice <= allowed; ++dice) by_dice.emplace_back(exchange, thrown, dice);
  const int seen = std::min(thrown, allowed);
  DefenceOptions options;
  std::map<Odds, std::uint32_t> places;
  for (const auto& [attack, count] : highest_of(exchange.attack, thrown, seen)) {
    DefenceOptions::Case& next =
        options.cases.emplace_back(DefenceOptions::Case{{attack.begin(), attack.begin() + seen}, count});
    for (Replies& replies : by_dice) {
      const auto [place, is_new] = places.emplace(in_lowest_terms(replies.against(attack)), places.size());
      if (is_new) options.odds.push_back(place->first);
      next.replies.push_back(place->second);
    }
  }
  return options;
}

int DefenceOptions::case_of(const std::vector<int>& dice) const {
  const SeenDice sight(dice.begin(), dice.begin() + std::ssize(cases.front().sight));
  return static_cast<int>(std::ranges::lower_bound(cases, sight, std::less(), &Case::sight) - cases.begin());
}

}  // namespace oddsmith::risk
