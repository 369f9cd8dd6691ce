// The counted odds against a listing of every possible set of ballots.
#include "models/werewolf/election.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "solver/stats/random.hpp"

namespace oddsmith::werewolf {
namespace {

using LynchingOdds = std::map<std::tuple<int, ByCohort, ByCohort, bool>, Rational>;

auto key_of(const Lynching& result) {
  return LynchingOdds::key_type(result.lynched, result.backers.villagers, result.backers.wolves,
                                result.captain_backs);
}

class Listing {
 public:
  Listing(const std::vector<Faction>& factions, Ballots rules)
      : factions_(factions), rules_(std::move(rules)) {
    for (int f = 0; f < std::ssize(factions); ++f) faction_of_.insert(faction_of_.end(), factions[f].size, f);
    cast(1);
  }

  const LynchingOdds& odds() const { return odds_; }

 private:
  static constexpr int blank = -1;

  int players() const { return static_cast<int>(faction_of_.size()); }
  const Faction& at(int player) const { return factions_[faction_of_[player]]; }

  Rational weight(int voter, int candidate) const {
    if (voter == candidate || at(candidate).vote_weight == 0) return 0;
    if (!at(voter).wolves) return at(candidate).vote_weight;
    return at(candidate).wolves ? rules_.betrayal : 1;
  }

  void cast(int choice, const Rational& chance) {
    ballots_.push_back(choice);
    cast(chance);
    ballots_.pop_back();
  }

  void cast(const Rational& chance) {
    const int voter = static_cast<int>(ballots_.size());
    if (voter == players()) return count(chance);
    for (int earlier = 0; earlier < voter; ++earlier) {
      if (rules_.bloc && at(voter).wolves && at(earlier).wolves) return cast(ballots_[earlier], chance);
    }
    Rational total;
    for (int candidate = 0; candidate < players(); ++candidate) total += weight(voter, candidate);
    if (total == 0) return cast(blank, chance);
    for (int candidate = 0; candidate < players(); ++candidate) {
      if (weight(voter, candidate) > 0) cast(candidate, chance * weight(voter, candidate) / total);
    }
  }

  void count(const Rational& chance) {
    std::vector<int> votes(players());
    for (int voter = 0; voter < players(); ++voter) {
      if (ballots_[voter] != blank) votes[ballots_[voter]] += at(voter).captain ? 2 : 1;
    }
    const int most = std::ranges::max(votes);
    const auto tied = std::ranges::count(votes, most);
    if (tied > 1 && rules_.tie == Tie::none) {
      odds_[key_of({})] += chance;
      return;
    }
    for (int player = 0; player < players(); ++player) {
      if (votes[player] == most) odds_[key_of(lynching_of(player))] += chance / tied;
    }
  }

  Lynching lynching_of(int player) const {
    Lynching result{static_cast<std::int8_t>(faction_of_[player])};
    if (at(player).wolves || !rules_.suspicion.any()) return result;
    for (int voter = 0; voter < players(); ++voter) {
      if (ballots_[voter] != player) continue;
      if (at(voter).captain) {
        result.captain_backs = true;
      } else {
        ++(at(voter).wolves ? result.backers.wolves : result.backers.villagers)[at(voter).cohort];
      }
    }
    return result;
  }

  std::vector<Faction> factions_;
  Ballots rules_;
  std::vector<int> faction_of_;
  std::vector<int> ballots_;
  LynchingOdds odds_;
};

LynchingOdds counted_odds(const std::vector<Faction>& factions, const Ballots& rules) {
  const Series<Lynching> results = Election(rules, 6).results(factions);
  Integer total;
  for (const Term<Lynching>& result : results) total += result.ways.integer();
  LynchingOdds odds;
  for (const auto& [result, ways] : results) odds[key_of(result)] = ratio(ways.integer(), total);
  return odds;
}

Ballots random_ballots(Random& random) {
  Ballots rules{.bloc = random.below(3) == 0, .tie = random.below(2) == 0 ? Tie::random : Tie::none};
  if (!rules.bloc) rules.betrayal = ratio(random.below(4), 2);
  if (random.below(3) > 0) rules.suspicion = {1, 1};
  return rules;
}

std::vector<Faction> random_factions(int players, Random& random) {
  std::vector<Faction> factions;
  for (int left = players; left > 0; left -= factions.back().size) {
    const bool wolves = factions.size() < 2 ? factions.empty() : random.below(3) == 0;
    const int room = factions.empty() ? left - 1 : left;
    factions.push_back({wolves, 1 + random.below(std::min(room, 3)),
                        wolves ? 1 + random.below(3) : random.below(4), random.below(2)});
  }
  Faction& any = factions[random.below(factions.size())];
  any.captain = any.size == 1;
  return factions;
}

TEST(Election, CountsWhatAListingOfAllBallotsFinds) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const Ballots rules = random_ballots(random);
    const std::vector<Faction> factions = random_factions(trial < 10 ? 6 : 2 + trial % 4, random);
    ASSERT_EQ(counted_odds(factions, rules), Listing(factions, rules).odds()) << "trial " << trial;
  }
}

TEST(Election, WolvesWithNobodyToVoteForAbstain) {
  const std::vector<Faction> factions{{.wolves = true, .size = 3}, {.size = 1, .vote_weight = 0}};
  const LynchingOdds a_wolf_for_sure{{key_of({0}), 1}};
  EXPECT_EQ(counted_odds(factions, {.tie = Tie::none}), a_wolf_for_sure);
  EXPECT_EQ(counted_odds(factions, {.bloc = true, .tie = Tie::none}), a_wolf_for_sure);
}

}  // namespace
}  // namespace oddsmith::werewolf
