// The stretch of a fight for one territory in which both sides throw all their dice.
//
// There, every exchange settles the same number of pairs with the same odds. If q(x) counts the ways for the
// attacker to lose 0, 1, 2... armies in one, then the ways to be at each point of the stretch are the
// coefficients of a polynomial, and an exchange multiplies it by q. Play leaves the stretch at the two ends.
#pragma once

#include <functional>
#include <optional>

#include "models/risk/games.hpp"
#include "models/risk/long_polynomial.hpp"
#include "models/risk/power_window.hpp"

namespace oddsmith::risk {

// Receives the ways in which an exchange takes play out of the stretch, and may use them up.
using Exit = std::function<void(const Front&, Integer& ways)>;

// What each side can lose and still throw all its dice. Nothing if one is short already.
std::optional<Losses> spare_armies(const BattleGame& game, const Front& front);

// The closed form, for play that enters the stretch at one point. The polynomial is then q^n, of which only a
// few coefficients at each end are needed, so the work grows with the armies and not with their product.
class PowerStretch {
 public:
  // Whether the battle starts in a stretch whose exchanges have several results, with none missing between
  // the best and the worst.
  static bool suits(const BattleGame& game);

  // `q` has the ways of each of the odds at the game's start.
  PowerStretch(const BattleGame& game, std::vector<Integer> q);

  int pairs() const { return least_.attacker + least_.defender + static_cast<int>(degree()); }
  bool is_over() const { return is_last_round(played_) || lowest(played_) > highest(played_); }
  void play_exchange(const Exit& exit);

 private:
  // A result of n exchanges is told by its index: the attacker's losses beyond the least that n can cost him.
  std::int64_t degree() const { return std::ssize(q_) - 1; }
  bool is_last_round(std::int64_t n) const { return n == start_.rounds_left; }
  std::int64_t lowest(std::int64_t n) const;  // of the indices that are still in the stretch
  std::int64_t highest(std::int64_t n) const;

  const BattleGame& game_;
  Front start_;
  std::vector<Integer> q_;
  Losses least_;  // that one exchange costs each side
  Losses spare_;
  std::int64_t played_ = 0;
  Integer ways_;
  PowerWindow by_attacker_;  // follows the end where the attacker runs short
  PowerWindow by_defender_;  // the other end: the same coefficients, counted from there
};

// The whole polynomial, for play that enters the stretch with any number of attackers, as it does in the
// later territories of a chain. It counts no rounds.
class DenseStretch {
 public:
  // Whether an exchange compares few enough pairs, and has few enough ways, for a LongPolynomial.
  static bool suits(std::span<const Integer> q, int pairs);

  // `entry` is the start of a territory, and `q` has the ways of each of the odds there.
  DenseStretch(const BattleGame& game, std::span<const Integer> q, const Front& entry);

  // Adds play that starts on the territory with as many armies in all as the rest have left.
  void enter(const Integer& ways);

  int pairs() const { return static_cast<int>(q_.size()) - 1; }
  bool is_over() const { return ways_.size() == 0; }
  std::size_t size() const { return ways_.size(); }
  void play_exchange(const Exit& exit);

 private:
  Front front_at(std::size_t position) const;

  const BattleGame& game_;
  std::vector<LongPolynomial::Digit> q_;  // by the defender's losses
  Front first_;                           // the point with the fewest attackers
  LongPolynomial ways_;                   // from there on: an attacker more, and a defender fewer, at each
};

}  // namespace oddsmith::risk
