// The odds of one exchange, by counting sorted throws.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "models/risk/rules.hpp"

namespace oddsmith::risk {

struct Way {
  Losses losses;
  std::uint64_t count;  // at most 20^12

  std::strong_ordering operator<=>(const Way&) const = default;
};

// Each result that can happen, the counts in lowest terms.
using Odds = std::vector<Way>;

// How many pairs of dice are compared, where that is the same for every result.
inline int pairs_of(const Odds& odds) { return odds.front().losses.attacker + odds.front().losses.defender; }

// The attacker's highest dice, from the highest down and after their bonus.
using SeenDice = std::vector<int>;

// Where the attacker throws `thrown` dice and the defender may throw up to `allowed`, under a fixed defence.
Odds fixed_odds(const Exchange& exchange, int thrown, int allowed);

// The same exchange, cut open where the defender chooses.
struct DefenceOptions {
  struct Case {
    SeenDice sight;
    std::uint64_t count;                 // of the attacker's throws that show it
    std::vector<std::uint32_t> replies;  // for 1, 2... dice, a position in `odds`
  };

  std::vector<Case> cases;  // by rising sight
  std::vector<Odds> odds;   // each distinct one once

  // The position of the case that a whole throw shows.
  int case_of(const std::vector<int>& dice) const;
};

DefenceOptions defence_options(const Exchange& exchange, int thrown, int allowed);

}  // namespace oddsmith::risk
