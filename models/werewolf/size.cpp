// The number of states is a poor guide to the work here, since one vote can take longer than a thousand
// nights. So the work is estimated by formulas fitted to measured runs, in which no role has a figure of its
// own. They count in budgets: one is about a minute of a core or 1.5 GB, whichever comes first.
#include "models/werewolf/size.hpp"

#include <fmt/format.h>

#include <cmath>

#include "models/werewolf/ballot_counter.hpp"
#include "models/werewolf/role_game.hpp"
#include "solver/error.hpp"
#include "solver/game/explore.hpp"

namespace oddsmith::werewolf {
namespace {

constexpr int most_with_roles = 10'000;
constexpr int most_at_a_table = 10'000'000;

double factor(bool applies, double size) { return applies ? size : 1; }

// Weights with many digits make every count longer.
double cost_of_digits(const Ballots& ballots) {
  double words = 0;
  for (const Rational& weight : {ballots.betrayal, ballots.suspicion.yesterday, ballots.suspicion.day_before})
    words += static_cast<double>(denominator_bits(weight) - 1) / 64;
  return std::pow(1 + words, 1.5);
}

double cost_of_ballots(const Rules& rules) {
  const double players = rules.players;
  const double smaller_camp = std::min(rules.wolves, rules.players - rules.wolves);
  return std::pow(players, 5) * smaller_camp * factor(rules.ballots.captain, 6) *
         factor(rules.roles.seer || rules.cleared > 0, 1 + players / 8) / 4e9;
}

double cost_of_suspicion(const Rules& rules) {
  const double crowd = rules.players - rules.wolves / 2.0 + (rules.start == Phase::day ? 1 : 0);
  const double wolves = std::pow(rules.wolves / 3.0, 1.6);
  if (rules.ballots.suspicion.day_before == 0)
    return std::pow(crowd / 31.5, 8) * wolves * factor(rules.ballots.captain, 12);
  return std::pow(crowd / 19, 10) * wolves * factor(rules.ballots.captain, 16);
}

// With roles, the states go with the players times the wolves. The seer splits the village in two, which is a
// factor of the players again. Without her, so do those who are cleared from the start.
double crowds(const Rules& rules) {
  return 1.0 * rules.players * rules.wolves * factor(rules.roles.seer, rules.players) *
         (rules.roles.seer ? 1 : 1 + rules.cleared);
}

// The states for each of those, counted in a small game.
double sampled_density(const Roles& roles) {
  const Rules sample{.players = 16, .wolves = 2, .roles = roles};
  StatesOf<RoleGame> states{RoleGame(sample)};
  return static_cast<double>(explore(states, {states.number(states.game().start())}, {}).size()) /
         crowds(sample);
}

double cost_of_roles(const Rules& rules, double density) {
  const double players = rules.players;
  return crowds(rules) * density * (1 + players / 80) *
         factor(rules.vote == Vote::ballots, 1 + std::pow(players / 17, 4)) *
         factor(rules.ballots.captain, 10) / 9.4e6;
}

int most_players(const Rules& rules) {
  return rules.vote == Vote::ballots ? BallotCounter::most_players : most_with_roles;
}

bool is_within_budget(const Rules& rules, double density) {
  double cost = 0;
  if (rules.vote == Vote::ballots) cost = cost_of_ballots(rules);
  if (rules.ballots.suspicion.any()) cost = std::max(cost, cost_of_suspicion(rules));
  if (follows_script(rules)) cost = std::max(cost, cost_of_roles(rules, density));
  return rules.players <= most_players(rules) && cost * cost_of_digits(rules.ballots) <= 1;
}

// Each day makes the fractions longer by the length of this chance, and multiplies them by it.
void require_short_catch(double states, const Rules& rules, const Limits& limits) {
  const double words = static_cast<double>(denominator_bits(rules.catch_chance)) / 64;
  try {
    require_short_fractions(states, 8.0 * rules.players * std::pow(words, 1.6), "players", limits);
  } catch (const LimitError&) {
    throw LimitError(message("a {catch} of {} digits among {} players is past the limit for an exact answer",
                             std::llround(words * 64 * std::log10(2)), rules.players),
                     {message("use {arithmetic=bounds}"), message("round {catch}")});
  }
}

}  // namespace

void require_solvable_size(const Rules& rules, const Query& query) {
  if (is_plain(rules)) {
    const double states = 1.0 * rules.wolves * (rules.players - rules.wolves);
    // Two die in each round, so half of the villages never arise, unless a vote may be skipped.
    require_states(rules.allow_skip ? states : states / 2, query.limits,
                   rules.allow_skip ? message("{} without {allow-skip}", use_simulate()) : use_simulate());
    if (query.arithmetic == Arithmetic::bounds) return;
    require_short_fractions(states, rules.players, "players", query.limits);
    if (rules.vote == Vote::constant) require_short_catch(states, rules, query.limits);
    return;
  }
  // A game that passes even at a generous density needs no sample.
  if (is_within_budget(rules, std::pow(5, rules.roles.count() - (rules.roles.seer ? 1 : 0)))) return;
  const double density = sampled_density(rules.roles);
  if (is_within_budget(rules, density)) return;
  Rules smaller = rules;
  smaller.players = std::min(rules.players, most_players(rules));
  while (smaller.players > smaller.wolves && !is_within_budget(smaller, density)) --smaller.players;
  if (smaller.players <= smaller.wolves) {
    throw LimitError(
        message("with these rules, {wolves=} is past the limit for an exact answer", rules.wolves),
        {use_simulate()});
  }
  throw LimitError(message("{} players are past the limit for an exact answer, which with these rules and "
                           "{wolves=} is {} players",
                           rules.players, rules.wolves, smaller.players),
                   {use_simulate()});
}

void require_playable_size(const Rules& rules) {
  if (rules.players <= most_at_a_table) return;
  throw LimitError(
      fmt::format("{} players are past the limit of {} that a simulation seats; ask about a smaller game",
                  rules.players, most_at_a_table));
}

}  // namespace oddsmith::werewolf
