// The state spaces. after() and index() run once for every cell of every matrix, so they are kept inline.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "models/bidding/bidding.hpp"

namespace oddsmith::bidding {

struct Standing {
  int alice;  // points left
  int bob;
  int lead;       // Alice's rounds less Bob's: in Oshi-Zumo, the wrestler's cell
  int clock = 0;  // the rounds still to play, or the quiet rounds that would end the game

  bool operator==(const Standing&) const = default;
};

// Numbers the standings within some limits, densely. There are fewer than 2^31.
class Box {
 public:
  Box(int alice, int bob, int least_lead, int most_lead, int clock)
      : bobs_(bob + 1U),
        leads_(most_lead - least_lead + 1U),
        clocks_(clock + 1U),
        least_lead_(least_lead),
        size_((alice + 1U) * bobs_ * leads_ * clocks_) {}

  std::size_t size() const { return size_; }
  std::size_t index(const Standing& s) const {
    return ((s.alice * clocks_ + s.clock) * leads_ + (s.lead - least_lead_)) * bobs_ + s.bob;
  }

  std::optional<Standing> with_players_exchanged(const Standing& s) const {
    const Standing other{s.bob, s.alice, -s.lead, s.clock};
    const bool fits = static_cast<std::uint32_t>(other.bob) < bobs_ &&
                      static_cast<std::uint32_t>(other.lead - least_lead_) < leads_ &&
                      static_cast<std::uint32_t>(other.alice) < size_ / (bobs_ * leads_ * clocks_);
    return fits ? std::optional(other) : std::nullopt;
  }

 private:
  std::uint32_t bobs_;  // narrow, so that a row's indices are computed side by side
  std::uint32_t leads_;
  std::uint32_t clocks_;
  int least_lead_;
  std::uint32_t size_;
};

inline int sign(int x) { return static_cast<int>(x > 0) - static_cast<int>(x < 0); }

inline Terminal decided_by(int lead) {
  return {lead > 0 ? alice_wins : static_cast<int>(lead < 0 ? bob_wins : draw), sign(lead)};
}

// Each game is built from a family of rules that differ only in where they start, and is as large as all
// need.
class BiddingGame {
 public:
  using State = Standing;

  BiddingGame(std::span<const Rules> family, const Limits& limits);

  static Schema schema() { return bidding::schema(); }
  Standing start() const { return start_of(rules_); }
  Standing start_of(const Rules& rules) const {
    return canonical({rules.alice, rules.bob, rules.lead, rules.rounds.value_or(rules.quiet_rounds)});
  }

  static Node<Standing> node(const Standing& standing);
  static int least_bid(int /*points*/) { return 0; }

  Standing after(const Standing& s, int alice_bids, int bob_bids) const {
    const bool clock_runs = rules_.rounds || alice_bids + bob_bids == 0;
    return canonical({s.alice - alice_bids, s.bob - bob_bids, s.lead + sign(alice_bids - bob_bids),
                      clock_runs ? s.clock - 1 : rules_.quiet_rounds});
  }

  // Taking a round costs a point. So all leads that the other's points or the rounds left cannot undo are
  // alike, and once no points are left the clock no longer matters.
  Standing canonical(Standing s) const {
    if (s.alice + s.bob == 0) s.clock = 0;
    const int rounds = rules_.rounds || s.clock == 0 ? s.clock : INT32_MAX;
    s.lead = std::clamp(s.lead, -1 - std::min(s.alice, rounds), 1 + std::min(s.bob, rounds));
    return s;
  }

  std::size_t index_size() const { return box_.size(); }
  std::size_t index(const Standing& standing) const { return box_.index(standing); }
  auto with_players_exchanged(const Standing& standing) const {
    return box_.with_players_exchanged(standing);
  }

 private:
  Rules rules_;
  Box box_;
};

class OshiZumoGame {
 public:
  using State = Standing;

  OshiZumoGame(std::span<const OshiZumo> family, const Limits& limits);

  static Schema schema() { return bidding::schema(); }
  Standing start() const { return start_of(rules_); }
  static Standing start_of(const OshiZumo& rules) { return {rules.alice, rules.bob, rules.position}; }

  Node<Standing> node(const Standing& standing) const;
  int least_bid(int points) const { return std::min(points, rules_.min_bid); }

  Standing after(const Standing& s, int row, int column) const {
    const int alice_bids = least_bid(s.alice) + row;
    const int bob_bids = least_bid(s.bob) + column;
    return {s.alice - alice_bids, s.bob - bob_bids, s.lead + sign(alice_bids - bob_bids)};
  }

  static Standing canonical(const Standing& standing) { return standing; }

  std::size_t index_size() const { return box_.size(); }
  std::size_t index(const Standing& standing) const { return box_.index(standing); }
  auto with_players_exchanged(const Standing& standing) const {
    return box_.with_players_exchanged(standing);
  }

 private:
  OshiZumo rules_;
  Box box_;
};

}  // namespace oddsmith::bidding
