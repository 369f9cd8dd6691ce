#include "models/risk/size.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "models/risk/games.hpp"
#include "solver/error.hpp"

namespace oddsmith::risk {
namespace {

// The optimal defender weighs a choice and a throw for each sorted set of dice that he may see. Few of those
// reach the graph, but they are the work, so each counts as a state.
double states_per_exchange(const Exchange& exchange, int seen) {
  if (exchange.defence != Defence::optimal) return 1;
  double sights = 1;
  for (int die = 1; die <= seen; ++die) sights = sights * (exchange.attack.sides + die - 1) / die;
  return 1 + (exchange.attack.bonus.empty() ? 2 : 1) * sights;
}

int pairs_in(const Battle& battle, std::size_t territory) {
  const Exchange exchange = exchange_in(battle, territory);
  if (exchange.defence == Defence::one) return 1;
  return std::min({exchange.attack.dice, exchange.defend.dice, fighting(battle, battle.attackers)});
}

double states_of_optimal_defence(const Battle& battle, double attackers) {
  double states = 0;
  for (std::size_t territory = 0; territory < battle.defenders.size() && attackers > 0; ++territory) {
    const int defenders = battle.defenders[territory];
    const int seen = std::min(pairs_in(battle, territory), defenders);
    states += std::max(attackers - seen + 1, 1.0) * (defenders - seen + 1) *
              states_per_exchange(battle.exchange, seen);
    attackers -= left_in(battle, territory);
  }
  return states;
}

}  // namespace

Size size_of(const Battle& battle) {
  const Exchange& exchange = battle.exchange;
  const int start = fighting(battle, battle.attackers);
  int pairs = 0;
  for (std::size_t territory = 0;
       territory < std::min(battle.territories.size() + 1, battle.defenders.size()); ++territory)
    pairs = std::max(pairs, pairs_in(battle, territory));
  const double reach = battle.rounds ? 1.0 * pairs * *battle.rounds : HUGE_VAL;
  const double attackers =
      std::clamp<double>(start - fighting(battle, battle.retreat_at.value_or(0)), 0, reach);
  const double first = std::min<double>(battle.defenders.front(), reach);
  const double beyond =
      std::min(std::accumulate(battle.defenders.begin() + 1, battle.defenders.end(), 0.0), reach - first);
  if (attackers == 0) return {0, 1, 1};

  // Where each exchange costs the same, only one total in `pairs` occurs; where not, the rounds multiply
  // states.
  const bool even = exchange.defence == Defence::max || pairs == 1;
  double density = even ? 1.0 / pairs : 1;
  if (reach < attackers + first + beyond) density *= even ? 0.5 : *battle.rounds / 16.0;

  const double marching = std::max(0.0, attackers + 1 - left_in(battle, 0));
  const double later_states = marching * beyond * density;
  const double states = exchange.defence == Defence::optimal ? states_of_optimal_defence(battle, attackers)
                                                             : attackers * first * density + later_states;
  const double armies = std::min(attackers + first + beyond, reach);
  return {armies, states, armies + later_states};
}

void require_feasible(const Battle& battle, double states, const Query& query) {
  const double armies = size_of(battle).armies;
  const bool is_exact = query.arithmetic != Arithmetic::bounds;
  if (armies > max_exact_armies && (is_exact || states > static_cast<double>(most_states_ever))) {
    std::vector<Message> ways_out{use_simulate()};
    if (states <= static_cast<double>(query.limits.max_states))
      ways_out.push_back(message("{arithmetic=bounds}"));
    throw LimitError(fmt::format("{:.0f} armies are past the limit of {}", armies, max_exact_armies),
                     ways_out);
  }
  require_states(
      states, query.limits,
      battle.exchange.defence == Defence::optimal ? message("choose a fixed {defence}") : use_simulate());
  if (is_exact) require_short_fractions(states, armies, "armies", query.limits);
}

}  // namespace oddsmith::risk
