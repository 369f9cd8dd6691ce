// Bidding games. Each round Alice and Bob bid in secret from their own points. Both bids are spent, and the
// strictly higher one takes the round. The payoff to Alice is 1 for a win, 0 for a draw and -1 for a loss.
#pragma once

#include <optional>

namespace oddsmith::bidding {

// Bids run from 0 to all that is left. Whoever has taken more rounds at the end wins.
struct Rules {
  int alice = 0;
  int bob = 0;
  int quiet_rounds = 1;         // the game ends once both have bid 0 this many times in a row
  std::optional<int> rounds{};  // or, if given, after this many rounds instead
  int lead = 0;                 // Alice's, at the start
  bool blind = false;           // bids are never shown, only who took each round; it needs `rounds`
};

// All that a blind player is told before he bids: what came of the round before.
enum class News { start, won, tied, lost };

inline News news_of(int rounds_gained) {
  if (rounds_gained == 0) return News::tied;
  return rounds_gained > 0 ? News::won : News::lost;
}

// Blind players stop bidding once both know that the rounds left cannot change the outcome.
inline bool is_settled(int lead, int rounds_left) {
  return rounds_left == 0 || lead > rounds_left || lead < -rounds_left;
}

inline constexpr int max_size = 1'000'000;

// Alice's rounds push a wrestler up a line of cells from -size to size, and Bob's push him down. Whoever
// pushes him off wins. Once neither has points, the sign of his cell decides.
struct OshiZumo {
  int alice = 0;
  int bob = 0;
  int size = 3;
  int min_bid = 1;  // a player with less bids all that is left
  int position = 0;
  bool alesia = false;  // only pushing him off wins
};

enum Outcome { alice_wins, draw, bob_wins };

}  // namespace oddsmith::bidding
