#pragma once

#include <vector>

#include "models/risk/rules.hpp"
#include "solver/dp/answer.hpp"
#include "solver/dp/query.hpp"
#include "solver/stats/simulator.hpp"

namespace oddsmith::risk {

// The rules, if they make a game. Throws NoGameError if not.
Exchange checked(Exchange exchange);
Battle checked(Battle battle);

// The measures are attacker_losses and defender_losses, and for a battle attackers_left and defenders_left.
Schema schema_of(const Exchange& exchange);
Schema schema_of(const Battle& battle);

struct BattleAnswer : Answer {
  std::vector<Value> taken;  // for each territory, the probability that the attacker takes it
};

// With the optimal defence, the answer has a strategy for each opening throw: its state is the attacker's
// highest dice, "6-4", and its one move the number of dice to throw, "1".
Answer solve(const Exchange& exchange, const Query& query = {});
BattleAnswer solve(const Battle& battle, const Query& query = {});

// Battles that differ only in where they start share their work.
Answers solve_all(std::vector<Battle> battles, const Query& query = {});

// The same, with the territories taken, which costs a long chain more.
std::function<BattleAnswer(std::size_t)> solve_chains(std::vector<Battle> battles, const Query& query = {});

// The fewest attackers, counted as the battle counts them, who win with at least this probability. The
// battle's own number is ignored. Throws NoGameError if no number does.
int fewest_attackers(Battle battle, const Rational& odds, const Query& query = {});

Simulator simulator(const Exchange& exchange, const Query& query = {});
Simulator simulator(const Battle& battle, const Query& query = {});

}  // namespace oddsmith::risk
