// Counts the ways for one player, the target, to win a vote, without listing the ballots.
//
// Fix the target's votes at k. The other ballots must give no rival more than k, and none may go to its own
// voter. Drop that last rule, and all voters of a camp (the villagers, or the wolves) become alike: the ways
// for m of them to vote are the coefficient of x^m/m! in a product of one exponential series a rival, each
// cut off at k. Inclusion and exclusion bring the rule back: a rival's series gets a second, negative part,
// in which he has voted for himself. One more variable counts the rivals who reach k, and so share the lot.
//
// The two camps meet only in how many ballots cross each way. So each is counted alone and remembered, and a
// vote is a join of two tables that many states have in common.
#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "models/werewolf/rules.hpp"
#include "models/werewolf/series.hpp"

namespace oddsmith::werewolf {

// A camp's voters fall into two cohorts, and the target's backers are counted in each.
using ByCohort = std::array<std::uint8_t, 2>;

struct Backers {
  ByCohort villagers{};
  ByCohort wolves{};

  std::uint64_t hash() const { return std::bit_cast<std::uint32_t>(*this); }
  bool operator==(const Backers& other) const { return hash() == other.hash(); }
};

struct Rival {
  bool votes = true;  // false if his ballot is cast already, or he abstains
  int lead = 0;       // the votes that he has already

  // NOLINTNEXTLINE(readability-implicit-bool-conversion): in what the compiler writes
  auto operator<=>(const Rival&) const = default;
};

// What tells rivals apart for the voters.
struct VoteWeights {
  std::uint32_t own;      // their weight for a voter of their camp, by the counter's number for it
  std::uint32_t foreign;  // and for one of the other
  int cohort = 0;

  auto operator<=>(const VoteWeights&) const = default;
};

// The villagers or the wolves, without the target.
struct Camp {
  std::map<VoteWeights, std::vector<Rival>> rivals;  // each list sorted
  ByCohort voters{};                                 // still to vote, whether rivals or not
  bool target_votes = false;                         // the target is of this camp, and still to vote

  int ballots() const { return voters[0] + voters[1] + (target_votes ? 1 : 0); }
  // NOLINTNEXTLINE(readability-implicit-bool-conversion): in what the compiler writes
  auto operator<=>(const Camp&) const = default;
};

class BallotCounter {
 public:
  // Binomial coefficients stay within a machine word up to here.
  static constexpr int most_players = 64;

  BallotCounter(int players, Tie tie);

  std::uint32_t number_of(const Integer& weight) { return weights_.number(weight); }

  // A lot among up to this many candidates is a whole number of shares out of lot_shares(candidates).
  static Integer lot_shares(int candidates);

  // The ways for a target who has `lead` votes already to be lynched, by who votes for him. A way counts the
  // product of the weights of the ballots for his rivals, times his shares of the lot.
  const Series<Backers>& wins(const Camp& villagers, const Camp& wolves, int lead);

 private:
  // The ballots that some rivals receive.
  struct alignas(std::uint64_t) Received {
    ByCohort from_self{};
    std::uint8_t own = 0;  // from the rest of their camp
    std::uint8_t foreign = 0;
    std::uint8_t level = 0;                // how many of the rivals tie with the target
    std::array<std::uint8_t, 3> unused{};  // so that it is one machine word

    // No count passes a byte, so they are all added at once.
    Received operator+(const Received& other) const { return std::bit_cast<Received>(hash() + other.hash()); }
    std::uint64_t hash() const { return std::bit_cast<std::uint64_t>(*this); }
    int from_camp() const { return from_self[0] + from_self[1] + own; }
    int all() const { return from_camp() + foreign; }
    bool operator==(const Received& other) const { return hash() == other.hash(); }
  };

  // The most ballots that a camp's rivals can receive.
  struct Supply {
    int from_camp;
    int foreign;
    int all;
  };

  // What the two camps must agree on.
  struct Crossing {
    std::uint8_t score;    // the target's votes
    std::uint8_t backers;  // this camp's ballots for the target
    std::uint8_t out;      // this camp's ballots for the other's rivals
    std::uint8_t in;

    std::uint64_t hash() const { return std::bit_cast<std::uint32_t>(*this); }
    bool operator==(const Crossing& other) const { return hash() == other.hash(); }
  };

  // What stays within one camp.
  struct Detail {
    ByCohort backers;
    std::uint8_t level;
  };

  struct Table {
    Numbering<Crossing> crossings;
    std::vector<Series<Detail>> details;  // by crossing
    int most_level = 0;
  };

  Series<Received> product(const Series<Received>& a, const Series<Received>& b, Supply supply);
  static Received most_of(const Series<Received>& series);
  Series<Received> series_of(Rival rival, int score) const;
  const Series<Received>& series_of(const std::vector<Rival>& rivals, int score);
  Series<Received> weighted(const Series<Received>& plain, const VoteWeights& vote_weight,
                            Supply supply) const;
  Series<Received> series_of(const Camp& camp, int score, Supply supply);
  void tabulate(const Camp& camp, int foreign_ballots, int score, int backers, Table& table);
  const Table& table_of(const Camp& camp, int foreign_ballots, int lead);
  Series<Backers> join(const Camp& villagers, const Camp& wolves, int lead);

  int players_;
  Tie tie_;
  std::vector<std::vector<std::int64_t>> choose_;  // Pascal's triangle
  Numbering<Weight> weights_;
  std::vector<std::uint32_t> numbers_;  // of a product's terms, from 1. All 0 between products
  std::vector<Ways> lots_;              // all 0 between joins
  std::map<std::pair<int, std::vector<Rival>>, Series<Received>> series_;
  std::map<std::tuple<int, int, Camp>, Table> tables_;
  std::map<std::tuple<int, Camp, Camp>, Series<Backers>> wins_;
};

}  // namespace oddsmith::werewolf
