#include <fmt/format.h>

#include <algorithm>

#include "models/risk/risk.hpp"
#include "solver/error.hpp"

namespace oddsmith::risk {
namespace {

void require(bool condition, const Message& cause) {
  if (!condition) throw NoGameError(cause);
}

void check(const Hand& hand, const std::string& side) {
  if (hand.dice < 1 || hand.dice > max_dice)
    throw NoGameError(message("{} must be from 1 to {}", Mention{side + "-dice"}, max_dice));
  if (hand.sides < 1 || hand.sides > max_sides)
    throw NoGameError(message("{} must be from 1 to {}", Mention{side + "-sides"}, max_sides));
}

void check_bonus(const std::vector<int>& bonus, int dice, const std::string& side) {
  if (std::ssize(bonus) <= dice) return;
  throw NoGameError(message("{} has {} numbers, one for each die, but {} is {}", Mention{side + "-bonus"},
                            bonus.size(), Mention{side + "-dice"}, dice),
                    {message("give at most {}", dice)});
}

// All but the length of the defender's bonus, which a territory with fewer dice may share with others.
Exchange with_checked_hands(Exchange exchange) {
  check(exchange.attack, "attack");
  check(exchange.defend, "defend");
  check_bonus(exchange.attack.bonus, exchange.attack.dice, "attack");
  for (Hand* hand : {&exchange.attack, &exchange.defend}) {  // more changes nothing, and could overflow
    for (int& bonus : hand->bonus) bonus = std::clamp(bonus, -max_sides, max_sides);
  }
  return exchange;
}

void check_territory(Battle& battle, std::size_t territory) {
  Territory& own = battle.territories[territory];
  try {
    require(own.leave >= 1, "leave must be at least 1, since a territory cannot be empty");
    const Exchange exchange = with_checked_hands(exchange_in(battle, territory));
    if (own.defend_bonus) check_bonus(*own.defend_bonus, exchange.defend.dice, "defend");
    if (own.defend_bonus) own.defend_bonus = exchange.defend.bonus;
  } catch (NoGameError& error) {
    error.prepend(message("{territory=}: ", territory + 1));
    throw;
  }
}

std::string outcome_name(int attacker_losses, int defender_losses) {
  if (attacker_losses == 0) return fmt::format("defender_loses_{}", defender_losses);
  if (defender_losses == 0) return fmt::format("attacker_loses_{}", attacker_losses);
  return fmt::format("attacker_loses_{}_defender_loses_{}", attacker_losses, defender_losses);
}

}  // namespace

Exchange checked(Exchange exchange) {
  exchange = with_checked_hands(std::move(exchange));
  check_bonus(exchange.defend.bonus, exchange.defend.dice, "defend");
  return exchange;
}

Exchange exchange_in(const Battle& battle, std::size_t territory) {
  Exchange exchange = battle.exchange;
  if (territory >= battle.territories.size()) return exchange;
  const Territory& own = battle.territories[territory];
  exchange.defend = {own.defend_dice.value_or(exchange.defend.dice),
                     own.defend_sides.value_or(exchange.defend.sides),
                     own.defend_bonus.value_or(exchange.defend.bonus)};
  exchange.ties = own.ties.value_or(exchange.ties);
  return exchange;
}

int left_in(const Battle& battle, std::size_t territory) {
  return territory < battle.territories.size() ? battle.territories[territory].leave : 1;
}

Battle checked(Battle battle) {
  battle.exchange = with_checked_hands(battle.exchange);
  require(battle.attackers >= 1, message("{attackers} must be at least 1"));
  require(battle.attackers >= 2 || battle.counting == Counting::fighting,
          message("{attackers} must be at least 2 with {counting=territory}, since one army stays at home"));
  require(!battle.defenders.empty() && std::ranges::min(battle.defenders) >= 1,
          message("{defenders} must be at least 1 in each territory"));
  require(battle.territories.size() <= battle.defenders.size(),
          message("{territory} has rules for territory {}, but {defenders} has only {}",
                  battle.territories.size(), battle.defenders.size()));
  for (std::size_t territory = 0; territory < battle.territories.size(); ++territory)
    check_territory(battle, territory);
  int most_dice = battle.exchange.defend.dice;
  for (const Territory& own : battle.territories)
    most_dice = std::max(most_dice, own.defend_dice.value_or(0));
  check_bonus(battle.exchange.defend.bonus, most_dice, "defend");
  require(battle.retreat_at.value_or(0) >= 0, message("{retreat-at} cannot be negative"));
  require(battle.rounds.value_or(0) >= 0, message("{rounds} cannot be negative"));
  require(!battle.rounds || battle.exchange.defence != Defence::optimal,
          message("{rounds} does not go with {defence=optimal}; choose max, one or threshold"));
  return battle;
}

std::vector<Losses> possible_losses(const Exchange& exchange) {
  const int most =
      exchange.defence == Defence::one ? 1 : std::min(exchange.attack.dice, exchange.defend.dice);
  std::vector<Losses> results;
  for (int pairs = most; pairs >= 1; --pairs) {
    const bool chosen =
        exchange.defence == Defence::optimal || (exchange.defence == Defence::threshold && pairs == 1);
    if (pairs < most && !chosen) continue;
    for (int lost = 0; lost <= pairs; ++lost) results.push_back({lost, pairs - lost});
  }
  return results;
}

Schema schema_of(const Exchange& exchange) {
  Schema schema{{}, {"attacker_losses", "defender_losses"}, false, true};
  for (const Losses losses : possible_losses(exchange))
    schema.outcomes.push_back(outcome_name(losses.attacker, losses.defender));
  return schema;
}

Schema schema_of(const Battle& battle) {
  Schema schema{{"attacker_wins", "defender_wins"},
                {"attacker_losses", "defender_losses", "attackers_left", "defenders_left"},
                false,
                true};
  if (battle.retreat_at || battle.rounds) schema.outcomes.emplace_back("stopped");
  return schema;
}

}  // namespace oddsmith::risk
