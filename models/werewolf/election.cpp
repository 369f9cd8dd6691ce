// The bloc's vote and the captain's are unlike the others, so they are cast first, case by case. What is left
// in each case is independent single ballots, which the counter takes.
#include "models/werewolf/election.hpp"

#include <algorithm>

namespace oddsmith::werewolf {
namespace {

// Members of a faction who are still alike after the early votes.
struct Party : Faction {
  Rival standing;
  Lynching if_lynched;  // with the early voters among the backers
};

struct Poll {
  Integer ways;
  std::vector<Party> parties;
};

Integer weight_for(const Faction& candidate, bool voter_is_wolf, const Ballots& rules) {
  if (!voter_is_wolf || candidate.vote_weight == 0) return candidate.vote_weight;
  return candidate.wolves ? numerator(rules.betrayal) : denominator(rules.betrayal);
}

// The sum of a voter's weights for all the others.
Integer choices_of(const Faction& voter, const Poll& poll, const Ballots& rules) {
  Integer sum = -weight_for(voter, voter.wolves, rules);
  for (const Party& party : poll.parties) sum += weight_for(party, voter.wolves, rules) * party.size;
  return sum;
}

// Splits each poll by who gets an early vote, which `receive` records. With nobody to vote for, it is not
// cast.
template <class WeightOf, class Receive>
std::vector<Poll> after_early_vote(const std::vector<Poll>& polls, WeightOf weight_of, Receive receive) {
  std::vector<Poll> cases;
  for (const Poll& poll : polls) {
    for (std::size_t p = 0; p < poll.parties.size(); ++p) {
      Party chosen = poll.parties[p];
      const Integer ways = weight_of(chosen) * chosen.size;
      if (ways == 0) continue;
      Poll& next = cases.emplace_back(Poll{poll.ways * ways, poll.parties});
      chosen.size = 1;
      receive(chosen);
      --next.parties[p].size;
      next.parties.push_back(std::move(chosen));
    }
  }
  return cases.empty() ? polls : cases;
}

std::vector<Poll> after_bloc(const std::vector<Poll>& polls, std::span<const Faction> factions) {
  const auto weight_of = [](const Party& party) {
    return Integer(party.wolves || party.vote_weight == 0 ? 0 : 1);
  };
  return after_early_vote(polls, weight_of, [&](Party& chosen) {
    for (const Faction& faction : factions) {
      if (!faction.wolves) continue;
      chosen.standing.lead += faction.captain ? 2 : faction.size;
      if (faction.captain) {
        chosen.if_lynched.captain_backs = true;
      } else {
        chosen.if_lynched.backers.wolves[faction.cohort] += faction.size;
      }
    }
  });
}

std::vector<Poll> after_captain(const std::vector<Poll>& polls, bool is_wolf, const Ballots& rules) {
  const auto weight_of = [&](const Party& party) {
    return party.captain ? Integer(0) : weight_for(party, is_wolf, rules);
  };
  return after_early_vote(polls, weight_of, [](Party& chosen) {
    chosen.standing.lead += 2;
    chosen.if_lynched.captain_backs = true;
  });
}

std::vector<Poll> after_early_votes(std::span<const Faction> factions, const Ballots& rules) {
  Poll poll{1};
  for (std::size_t f = 0; f < factions.size(); ++f) {
    if (factions[f].size > 0) poll.parties.push_back({factions[f], {}, {static_cast<std::int8_t>(f)}});
  }
  for (Party& party : poll.parties) {
    const bool votes_early = party.captain || (party.wolves && rules.bloc);
    party.standing.votes = !votes_early && choices_of(party, poll, rules) > 0;
  }
  std::vector<Poll> polls{poll};
  if (rules.bloc) polls = after_bloc(polls, factions);
  for (const Party& party : poll.parties) {
    if (party.captain && !(party.wolves && rules.bloc)) polls = after_captain(polls, party.wolves, rules);
  }
  return polls;
}

Camp camp_of(bool wolves, const Poll& poll, const Party& target, bool by_cohort, const Ballots& rules,
             BallotCounter& counter) {
  Camp camp{.target_votes = target.wolves == wolves && target.standing.votes};
  for (const Party& party : poll.parties) {
    const int size = party.size - (&party == &target ? 1 : 0);
    if (party.wolves != wolves || size == 0) continue;
    const int cohort = by_cohort ? party.cohort : 0;
    if (party.standing.votes) camp.voters[cohort] += size;
    if (party.vote_weight == 0) continue;
    auto& rivals = camp.rivals[{counter.number_of(weight_for(party, wolves, rules)),
                                counter.number_of(weight_for(party, !wolves, rules)), cohort}];
    rivals.insert(std::ranges::upper_bound(rivals, party.standing), size, party.standing);
  }
  return camp;
}

Lynching with_backers(Lynching result, const Backers& more) {
  for (const int cohort : {0, 1}) {
    result.backers.villagers[cohort] += more.villagers[cohort];
    result.backers.wolves[cohort] += more.wolves[cohort];
  }
  return result;
}

void add_lynchings(const Poll& poll, const Party& target, const Ballots& rules, BallotCounter& counter,
                   SeriesSum<Lynching>& sum) {
  const bool traced = !target.wolves && rules.suspicion.any();
  const bool by_cohort = traced && rules.suspicion.day_before != 0;
  const Camp villagers = camp_of(false, poll, target, by_cohort, rules, counter);
  const Camp wolves = camp_of(true, poll, target, by_cohort, rules, counter);
  const auto by_villagers =
      powers_of(target.vote_weight, villagers.ballots(), Integer(poll.ways * target.size));
  const auto by_wolves = powers_of(weight_for(target, true, rules), wolves.ballots());
  Ways weight;
  for (const auto& [backers, ways] : counter.wins(villagers, wolves, target.standing.lead)) {
    weight.set_product(by_villagers[backers.villagers[0] + backers.villagers[1]],
                       by_wolves[backers.wolves[0] + backers.wolves[1]]);
    const Lynching result =
        traced ? with_backers(target.if_lynched, backers) : Lynching{target.if_lynched.lynched};
    sum[result].add_product(ways, weight);
  }
}

Integer all_ways(const Poll& poll, const Ballots& rules) {
  Integer ways = poll.ways;
  int candidates = 0;
  for (const Party& party : poll.parties) {
    if (party.standing.votes) ways *= power(choices_of(party, poll, rules), party.size);
    if (party.vote_weight != 0) candidates += party.size;
  }
  return ways * BallotCounter::lot_shares(candidates);
}

}  // namespace

Series<Lynching> Election::results(std::span<const Faction> factions) {
  SeriesSum<Lynching> sum;
  Ways undecided;
  for (const Poll& poll : after_early_votes(factions, rules_)) {
    undecided.add_product(all_ways(poll, rules_), 1);
    for (const Party& target : poll.parties) {
      if (target.size > 0 && target.vote_weight != 0) add_lynchings(poll, target, rules_, counter_, sum);
    }
  }
  Series<Lynching> results = std::move(sum).terms();
  for (const Term<Lynching>& result : results) undecided.add_product(result.ways, -1);
  if (!undecided.is_zero()) results.push_back({{}, std::move(undecided)});
  return results;
}

}  // namespace oddsmith::werewolf
