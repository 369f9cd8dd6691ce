// Risk. In one exchange the attacker throws, then the defender. The highest dice are compared, then the
// second highest, as far as both have dice, and each pair costs its loser one army. A battle repeats this
// until one side has none left. A side throws no more dice than it has armies in the fight.
#pragma once

#include <compare>
#include <optional>
#include <vector>

namespace oddsmith::risk {

inline constexpr int max_dice = 6;
inline constexpr int max_sides = 20;

// How many dice the defender throws, having seen the attacker's.
//   threshold: one if the attacker's second die is above the threshold, else all.
//   optimal:   whatever serves him best; on a tie, fewer.
enum class Defence { max, one, threshold, optimal };
enum class Ties { defender, attacker };

// `territory` counts the army that must stay at home among the attackers; `fighting` does not.
enum class Counting { fighting, territory };

struct Hand {
  int dice = 0;  // the most that it may throw
  int sides = 6;
  std::vector<int> bonus{};  // added from the highest die down; each is then kept within 1..sides

  std::strong_ordering operator<=>(const Hand&) const = default;
};

struct Exchange {
  Hand attack{3};
  Hand defend{2};
  Defence defence = Defence::max;
  int threshold = 3;
  Ties ties = Ties::defender;

  std::strong_ordering operator<=>(const Exchange&) const = default;
};

// The rules of one territory in a chain. What is left out is as in the battle's exchange.
struct Territory {
  std::optional<int> defend_dice{};
  std::optional<int> defend_sides{};
  std::optional<std::vector<int>> defend_bonus{};
  std::optional<Ties> ties{};
  int leave = 1;  // so many stay here once it is taken, or all if they are fewer

  std::strong_ordering operator<=>(const Territory&) const = default;
};

struct Battle {
  int attackers = 0;
  // A chain of territories. All survivors move in, and some stay there before the next attack.
  std::vector<int> defenders{};
  Exchange exchange{};
  Counting counting = Counting::fighting;
  std::optional<int> retreat_at{};       // the attacker stops at this many armies or fewer
  std::optional<int> rounds{};           // or after this many exchanges
  std::vector<Territory> territories{};  // in the order of `defenders`; it may end sooner
};

// The rules that hold in a territory, counted from 0.
Exchange exchange_in(const Battle& battle, std::size_t territory);
int left_in(const Battle& battle, std::size_t territory);

// Whether the defender's dice are the same whatever the attacker has thrown.
inline bool throws_alike(const Exchange& exchange) {
  return exchange.defence == Defence::max || exchange.defence == Defence::one;
}

enum Outcome { attacker_wins, defender_wins, stopped };

struct Losses {
  int attacker = 0;
  int defender = 0;

  std::strong_ordering operator<=>(const Losses&) const = default;
};

// The outcomes of one exchange that the rules allow, in the order of its answer.
std::vector<Losses> possible_losses(const Exchange& exchange);

}  // namespace oddsmith::risk
