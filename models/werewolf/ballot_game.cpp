#include "models/werewolf/ballot_game.hpp"

namespace oddsmith::werewolf {
namespace {

// A place is a kind of commoner, or this. Factions are listed by place.
constexpr int captains_place = Electorate::kinds;

int kind_at(int place, const Electorate& electorate) {
  return place == captains_place ? electorate.captain : place;
}

int size_at(int place, const Electorate& electorate) {
  if (place != captains_place) return electorate.commoners[place];
  return electorate.captain < Electorate::kinds ? 1 : 0;
}

bool is_wolf(int kind) { return (kind & Electorate::wolf) != 0; }

int head_count(bool wolves, const Electorate& electorate) {
  int count = 0;
  for (int place = 0; place <= captains_place; ++place) {
    if (is_wolf(kind_at(place, electorate)) == wolves) count += size_at(place, electorate);
  }
  return count;
}

Electorate without(int place, Electorate electorate) {
  if (place == captains_place) {
    electorate.captain = is_wolf(electorate.captain) ? Electorate::open_to_wolves : Electorate::open_to_all;
  } else {
    --electorate.commoners[place];
  }
  return electorate;
}

Electorate unmarked(int villagers, int wolves) {
  Electorate electorate;
  electorate.commoners[0] = static_cast<std::uint8_t>(villagers);
  electorate.commoners[Electorate::wolf] = static_cast<std::uint8_t>(wolves);
  return electorate;
}

Chance<Electorate> pass_the_title(const Electorate& electorate) {
  Chance<Electorate> chance;
  for (std::uint8_t kind = 0; kind < Electorate::kinds; ++kind) {
    if (electorate.captain == Electorate::open_to_wolves && !is_wolf(kind)) continue;
    Electorate next = without(kind, electorate);
    next.captain = kind;
    chance.branches.push_back({electorate.commoners[kind], next});
  }
  return chance;
}

Chance<Electorate> kill_a_villager(Electorate electorate) {
  electorate.next = Electorate::day;
  Chance<Electorate> chance;
  for (int place = 0; place <= captains_place; ++place) {
    if (size_at(place, electorate) > 0 && !is_wolf(kind_at(place, electorate)))
      chance.branches.push_back({size_at(place, electorate), without(place, electorate)});
  }
  return chance;
}

// In lowest terms, which keeps the solver's denominators short.
Chance<Electorate> one_day_later(const Series<Electorate>& successors) {
  std::vector<Integer> counts;
  counts.reserve(successors.size());
  Integer divisor;
  for (const Term<Electorate>& successor : successors) {
    counts.push_back(successor.ways.integer());
    if (mpz_divisible_p(raw(counts.back()), raw(divisor)) == 0)
      mpz_gcd(raw(divisor), raw(divisor), raw(counts.back()));
  }
  Chance<Electorate> chance;
  chance.branches.reserve(successors.size());
  for (std::size_t s = 0; s < counts.size(); ++s) {
    mpz_divexact(raw(counts[s]), raw(counts[s]), raw(divisor));
    Branch<Electorate> branch{std::move(counts[s]), successors[s].key, {1}};
    chance.branches.push_back(std::move(branch));
  }
  return chance;
}

}  // namespace

BallotGame::BallotGame(Rules rules)
    : rules_(checked(std::move(rules))), election_(rules_.ballots, rules_.players) {
  const auto& [yesterday, before] = rules_.ballots.suspicion;
  vote_weights_ = weights_of(std::vector<Rational>{1, 1 + yesterday, 1 + before, 1 + yesterday + before});
}

Electorate BallotGame::start_of(const Rules& rules) {
  Electorate electorate = unmarked(rules.players - rules.wolves, rules.wolves);
  if (rules.ballots.captain) electorate.captain = Electorate::open_to_all;
  if (rules.start == Phase::day) electorate.next = Electorate::day;
  return electorate;
}

Node<Electorate> BallotGame::node(const Electorate& electorate) const {
  if (const auto outcome = winner(electorate))
    return Terminal{*outcome, 0, {0, head_count(false, electorate) + head_count(true, electorate)}};
  if (electorate.captain > Electorate::no_title) return pass_the_title(electorate);
  return electorate.next == Electorate::night ? kill_a_villager(electorate) : vote(electorate);
}

std::optional<Outcome> BallotGame::winner(const Electorate& electorate) const {
  const int wolves = head_count(true, electorate);
  if (wolves == 0) return village_wins;
  if (head_count(false, electorate) <= (rules_.win == Win::parity ? wolves : 0)) return wolves_win;
  return std::nullopt;
}

// A player's cohort is the mark that he will still bear tomorrow.
Chance<Electorate> BallotGame::vote(const Electorate& electorate) const {
  const int lasting_mark = rules_.ballots.suspicion.day_before != 0 ? Electorate::marked_yesterday : 0;
  std::vector<Faction> factions;
  for (int place = 0; place <= captains_place; ++place) {
    const int kind = kind_at(place, electorate);
    factions.push_back({is_wolf(kind), size_at(place, electorate),
                        vote_weights_[kind % Electorate::wolf].integer(), kind & lasting_mark,
                        place == captains_place && rules_.ballots.captain});
  }
  SeriesSum<Electorate> successors;
  for (const auto& [result, ways] : election_.results(factions))
    successors[after(result, electorate)].add_product(ways, 1);
  return one_day_later(std::move(successors).terms());
}

Electorate BallotGame::after(const Lynching& result, Electorate electorate) const {
  if (result.lynched != Lynching::nobody) electorate = without(result.lynched, electorate);
  if (winner(electorate)) return unmarked(head_count(false, electorate), head_count(true, electorate));

  const bool marks_last = rules_.ballots.suspicion.day_before != 0;
  const auto aged = [&](int kind) {
    const bool still_marked = marks_last && (kind & Electorate::marked_yesterday) != 0;
    return (kind & Electorate::wolf) + (still_marked ? Electorate::marked_before : 0);
  };
  Electorate successor{.captain = electorate.captain};
  for (int kind = 0; kind < Electorate::kinds; ++kind)
    successor.commoners[aged(kind)] += electorate.commoners[kind];
  const auto mark = [&](int kind, std::uint8_t backers) {
    successor.commoners[aged(kind)] -= backers;
    successor.commoners[aged(kind) + Electorate::marked_yesterday] += backers;
  };
  for (const int cohort : {0, 1}) {
    mark(cohort, result.backers.villagers[cohort]);
    mark(Electorate::wolf + cohort, result.backers.wolves[cohort]);
  }
  if (electorate.captain < Electorate::kinds)
    successor.captain = aged(electorate.captain) + (result.captain_backs ? Electorate::marked_yesterday : 0);
  return successor;
}

}  // namespace oddsmith::werewolf
