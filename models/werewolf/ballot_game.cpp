#include "models/werewolf/ballot_game.hpp"

namespace oddsmith::werewolf {
namespace {

// A place is a kind of commoner, or this. Factions are listed by place.
constexpr int captains_place = Assembly::kinds;

int kind_at(int place, const Assembly& assembly) {
  return place == captains_place ? assembly.captain : place;
}

int size_at(int place, const Assembly& assembly) {
  if (place != captains_place) return assembly.commoners[place];
  return assembly.captain < Assembly::kinds ? 1 : 0;
}

bool is_wolf(int kind) { return (kind & Assembly::wolf) != 0; }

int head_count(bool wolves, const Assembly& assembly) {
  int count = 0;
  for (int place = 0; place <= captains_place; ++place) {
    if (is_wolf(kind_at(place, assembly)) == wolves) count += size_at(place, assembly);
  }
  return count;
}

Assembly without(int place, Assembly assembly) {
  if (place == captains_place) {
    assembly.captain = is_wolf(assembly.captain) ? Assembly::open_to_wolves : Assembly::open_to_all;
  } else {
    --assembly.commoners[place];
  }
  return assembly;
}

Assembly unmarked(int villagers, int wolves) {
  Assembly assembly;
  assembly.commoners[0] = static_cast<std::uint8_t>(villagers);
  assembly.commoners[Assembly::wolf] = static_cast<std::uint8_t>(wolves);
  return assembly;
}

Chance<Assembly> pass_the_title(const Assembly& assembly) {
  Chance<Assembly> chance;
  for (std::uint8_t kind = 0; kind < Assembly::kinds; ++kind) {
    if (assembly.captain == Assembly::open_to_wolves && !is_wolf(kind)) continue;
    Assembly next = without(kind, assembly);
    next.captain = kind;
    chance.branches.push_back({assembly.commoners[kind], next});
  }
  return chance;
}

Chance<Assembly> kill_a_villager(Assembly assembly) {
  assembly.next = Assembly::day;
  Chance<Assembly> chance;
  for (int place = 0; place <= captains_place; ++place) {
    if (size_at(place, assembly) > 0 && !is_wolf(kind_at(place, assembly)))
      chance.branches.push_back({size_at(place, assembly), without(place, assembly)});
  }
  return chance;
}

// In lowest terms, which keeps the solver's denominators short.
Chance<Assembly> one_day_later(const Series<Assembly>& evenings) {
  Integer divisor;
  for (const Term<Assembly>& evening : evenings) mpz_gcd(raw(divisor), raw(divisor), raw(evening.ways));
  Chance<Assembly> chance;
  chance.branches.reserve(evenings.size());
  for (const auto& [evening, ways] : evenings) chance.branches.push_back({ways / divisor, evening, {1}});
  return chance;
}

}  // namespace

BallotGame::BallotGame(Rules rules)
    : rules_(checked(std::move(rules))), election_(rules_.ballots, rules_.players) {
  const auto& [yesterday, before] = rules_.ballots.suspicion;
  appeals_ = weights_of(std::vector<Rational>{1, 1 + yesterday, 1 + before, 1 + yesterday + before});
}

Assembly BallotGame::start() const {
  Assembly assembly = unmarked(rules_.players - rules_.wolves, rules_.wolves);
  if (rules_.ballots.captain) assembly.captain = Assembly::open_to_all;
  if (rules_.start == Phase::day) assembly.next = Assembly::day;
  return assembly;
}

Node<Assembly> BallotGame::node(const Assembly& assembly) const {
  if (const auto outcome = winner(assembly))
    return Terminal{*outcome, 0, {0, head_count(false, assembly) + head_count(true, assembly)}};
  if (assembly.captain > Assembly::no_title) return pass_the_title(assembly);
  return assembly.next == Assembly::night ? kill_a_villager(assembly) : vote(assembly);
}

std::optional<Outcome> BallotGame::winner(const Assembly& assembly) const {
  const int wolves = head_count(true, assembly);
  if (wolves == 0) return village_wins;
  if (head_count(false, assembly) <= (rules_.win == Win::parity ? wolves : 0)) return wolves_win;
  return std::nullopt;
}

// A player's cohort is the mark that he will still bear tomorrow.
Chance<Assembly> BallotGame::vote(const Assembly& assembly) const {
  const int lasting_mark = rules_.ballots.suspicion.day_before != 0 ? Assembly::marked_yesterday : 0;
  std::vector<Faction> factions;
  for (int place = 0; place <= captains_place; ++place) {
    const int kind = kind_at(place, assembly);
    factions.push_back({is_wolf(kind), size_at(place, assembly), appeals_[kind % Assembly::wolf].integer(),
                        kind & lasting_mark, place == captains_place && rules_.ballots.captain});
  }
  SeriesSum<Assembly> evenings;
  for (const auto& [verdict, ways] : election_.verdicts(factions)) evenings[after(verdict, assembly)] += ways;
  return one_day_later(std::move(evenings).terms());
}

Assembly BallotGame::after(const Lynching& verdict, Assembly assembly) const {
  if (verdict.lynched != Lynching::nobody) assembly = without(verdict.lynched, assembly);
  if (winner(assembly)) return unmarked(head_count(false, assembly), head_count(true, assembly));

  const bool marks_last = rules_.ballots.suspicion.day_before != 0;
  const auto aged = [&](int kind) {
    const bool still_marked = marks_last && (kind & Assembly::marked_yesterday) != 0;
    return (kind & Assembly::wolf) + (still_marked ? Assembly::marked_before : 0);
  };
  Assembly evening{.captain = assembly.captain};
  for (int kind = 0; kind < Assembly::kinds; ++kind)
    evening.commoners[aged(kind)] += assembly.commoners[kind];
  const auto mark = [&](int kind, std::uint8_t backers) {
    evening.commoners[aged(kind)] -= backers;
    evening.commoners[aged(kind) + Assembly::marked_yesterday] += backers;
  };
  for (const int cohort : {0, 1}) {
    mark(cohort, verdict.backers.villagers[cohort]);
    mark(Assembly::wolf + cohort, verdict.backers.wolves[cohort]);
  }
  if (assembly.captain < Assembly::kinds)
    evening.captain = aged(assembly.captain) + (verdict.captain_backs ? Assembly::marked_yesterday : 0);
  return evening;
}

}  // namespace oddsmith::werewolf
