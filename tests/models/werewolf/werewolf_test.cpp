#include "models/werewolf/werewolf.hpp"

#include <gtest/gtest.h>

#include "models/werewolf/decks.hpp"
#include "solver/error.hpp"
#include "solver/number/format.hpp"

namespace oddsmith::werewolf {
namespace {

constexpr Roles every_role{true, true, true, true, true};

Rational chance_of(Outcome outcome, const Rules& rules) { return solve(rules).outcomes[outcome].lower(); }
std::string wolves_chance(const Rules& rules) { return to_string(chance_of(wolves_win, rules)); }

Rules with_ballots(int players, int wolves, Ballots ballots = {}, Roles roles = {}) {
  return {.players = players,
          .wolves = wolves,
          .vote = Vote::ballots,
          .ballots = std::move(ballots),
          .roles = roles};
}

// In the order of Outcome.
using Odds = std::vector<std::string>;

Odds odds_of(const Rules& rules) {
  Odds odds;
  for (const Value& outcome : solve(rules).outcomes) odds.push_back(to_string(outcome.lower()));
  return odds;
}

TEST(Werewolf, OneWolfAmongSixWinsEightTimesInFifteen) {
  const Answer answer = solve({6, 1}, {.distributions = true});
  EXPECT_EQ(answer.outcome("wolves_win").lower(), ratio(8, 15));
  EXPECT_EQ(answer.expectation("days").lower(), ratio(9, 5));
  EXPECT_EQ(answer.expectation("survivors").lower(), ratio(28, 15));
  EXPECT_EQ(answer.distribution("days").values.at(2).lower(), ratio(4, 5));
}

TEST(Werewolf, TheStartTheWinRuleAndTheVoteChangeTheOdds) {
  EXPECT_EQ(wolves_chance({.players = 6, .wolves = 1, .start = Phase::day}), "5/16");
  EXPECT_EQ(wolves_chance({9, 2, Win::parity}), "27/32");
  EXPECT_EQ(wolves_chance({.players = 7, .wolves = 2, .vote = Vote::constant}), "1/2");
  EXPECT_EQ(wolves_chance({23, 3}), "130169/262144");
  EXPECT_NEAR(to_double(chance_of(wolves_win, {200, 10})), 0.66647952263179, 1e-13);
}

TEST(Werewolf, TheUsualSetUpsHaveTheirKnownOdds) {
  const Odds known{"27/35", "35/64",    "221/315",   "63/128",    "193/231",  "21/32",
                   "61/77", "627/1024", "1619/2145", "4719/8192", "1549/2145"};
  std::vector<Rules> games;
  for (int players = 8; players <= 18; ++players) games.push_back({players, usual_wolves(players).value()});
  const Answers answers = solve_all(games);
  Rational sum;
  for (std::size_t game = 0; game < games.size(); ++game) {
    const Rational chance = answers(game).outcome("wolves_win").lower();
    EXPECT_EQ(to_string(chance), known[game]);
    sum += chance;
  }
  EXPECT_EQ(to_string(Rational(sum / 11)), "550657687/811819008");
}

TEST(Werewolf, AgreesWithMafiaScumsTables) {
  EXPECT_NEAR(to_double(chance_of(village_wins, {6, 1, Win::parity})), 0.4667, 0.00005);
  EXPECT_NEAR(to_double(chance_of(village_wins, {12, 2, Win::parity})), 0.3521, 0.00005);
  EXPECT_NEAR(to_double(chance_of(village_wins, {20, 3, Win::parity})), 0.3066, 0.00005);
}

TEST(Werewolf, AnEvenVillageSkipsOneLynching) {
  EXPECT_EQ(wolves_chance(
                {.players = 12, .wolves = 2, .win = Win::parity, .start = Phase::day, .allow_skip = true}),
            "449/693");
}

TEST(Werewolf, GamesOfEveryKindShareOneTable) {
  const std::vector<Rules> games{{8, 2},
                                 with_ballots(8, 2),
                                 {.players = 6, .wolves = 1, .roles = {.witch = true}},
                                 with_ballots(8, 2, {.bloc = true}),
                                 {6, 1}};
  const Odds known{"27/35", "22081957/26127360", "1/3", "3342721/3732480", "8/15"};
  const Answers answers = solve_all(games);
  for (std::size_t game = 0; game < games.size(); ++game)
    EXPECT_EQ(to_string(answers(game).outcomes[wolves_win].lower()), known[game]);
}

TEST(WerewolfBalance, FindsTheNumberNearestToAnEvenChance) {
  EXPECT_EQ(balanced({15}).wolves, 2);
  const Rules two_villagers = balanced({3, 1}, Keep::villagers);
  EXPECT_EQ(std::pair(two_villagers.players, two_villagers.wolves), std::pair(3, 1));
}

// Three villagers lose to one wolf 2 times in 3, but two wolves who turn on each other do worse than that.
TEST(WerewolfBalance, LooksPastTheFirstNumberThatWinsHalfTheTime) {
  EXPECT_EQ(balanced(with_ballots(4, 1, {.betrayal = 20}), Keep::villagers).wolves, 2);
}

TEST(WerewolfBalance, TakesTheSmallerOfTwoAsNear) {
  EXPECT_EQ(balanced({.players = 20, .vote = Vote::constant, .catch_chance = 1}).wolves, 1);
}

TEST(WerewolfBalance, NoOtherNumberOfWolvesIsFairer) {
  const auto gap_of = [](const Rules& rules) {
    const Answer answer = solve(rules);
    return Rational(abs(answer.outcome("wolves_win").exact() - answer.outcome("village_wins").exact()));
  };
  for (Rules rules : {Rules{40}, Rules{.players = 7, .roles = {.seer = true, .cupid = true}},
                      Rules{.players = 12, .roles = {.seer = true, .witch = true, .hunter = true}},
                      with_ballots(9, 0, {.betrayal = 3})}) {
    const Rational gap = gap_of(balanced(rules));
    for (rules.wolves = 1; rules.wolves < rules.players - rules.roles.count(); ++rules.wolves)
      EXPECT_GE(gap_of(rules), gap) << rules.wolves;
  }
}

TEST(WerewolfBalance, BoundsFindWhatTheExactOddsOfEveryNumberDo) {
  Random random(3);
  for (int game = 0; game < 40; ++game) {
    Rules rules{3 + random.below(25),  1,
                Win(random.below(2)),  Phase(random.below(2)),
                Vote(random.below(2)), ratio(random.below(5), 4)};
    rules.allow_skip = rules.vote == Vote::uniform && random.below(2) == 0;
    std::pair<Rational, int> fairest{1, 0};
    for (Rules tried = rules; tried.wolves < rules.players; ++tried.wolves)
      fairest = std::min(fairest, {abs(chance_of(wolves_win, tried) - ratio(1, 2)), tried.wolves});
    EXPECT_EQ(balanced(rules).wolves, fairest.second) << game;
  }
}

TEST(WerewolfBalance, ASearchThatCannotEndIsRefused) {
  EXPECT_THROW(balanced({2'000'000'000, 1}), LimitError);
  EXPECT_THROW(balanced({.players = 9'000, .wolves = 1, .roles = {.witch = true}}), LimitError);
}

TEST(WerewolfDecks, TheFairestComeFirst) {
  const std::vector<Deck> decks = fairest_decks({.players = 9, .roles = {true, true, true}});
  ASSERT_EQ(decks.size(), 8 * 4);
  EXPECT_EQ(decks[0].wolves, 3);
  EXPECT_EQ(decks[0].answer.outcome("wolves_win").exact(), ratio(2261049127, 4877107200));
  EXPECT_EQ(decks[1].wolves, 2);
  EXPECT_EQ(decks[1].answer.outcome("wolves_win").exact(), ratio(8614, 19845));
  for (const Deck& deck : decks)
    EXPECT_EQ(deck.answer.outcomes,
              solve({.players = 9, .wolves = deck.wolves, .roles = deck.roles}).outcomes);
}

TEST(WerewolfDecks, NoDeckHasMoreRolesThanVillagers) {
  EXPECT_EQ(fairest_decks({.players = 3, .roles = {true, true, true}}).size(), 7);
  EXPECT_THROW(fairest_decks({.players = 2}), NoGameError);
  EXPECT_THROW(fairest_decks({.players = 2'000'000'000}), LimitError);
}

TEST(WerewolfMiddle, TheClearedAndTheSpentChangeTheOdds) {
  EXPECT_EQ(wolves_chance({.players = 6, .wolves = 1, .start = Phase::day, .cleared = 2}), "1/4");
  EXPECT_EQ(
      odds_of({.players = 7, .wolves = 2, .roles = {true, true}, .cleared = 2, .spent = {.cure = true}}),
      (Odds{"3/5", "2/5", "0"}));
}

TEST(WerewolfMiddle, AWitchWithNothingLeftIsAPlainVillager) {
  EXPECT_EQ(wolves_chance({.players = 6, .wolves = 1, .roles = {.witch = true}, .spent = {true, true}}),
            "8/15");
}

TEST(WerewolfMiddle, WhatCannotHaveHappenedIsRefused) {
  EXPECT_NO_THROW(checked({.players = 6, .wolves = 1, .roles = {true, true}, .cleared = 4}));
  EXPECT_THROW(checked({.players = 6, .wolves = 1, .roles = {true, true}, .cleared = 5}), NoGameError);
  EXPECT_THROW(checked({.players = 8, .wolves = 2, .roles = {.cupid = true}, .cleared = 1}), InputError);
  EXPECT_THROW(checked({.players = 8, .wolves = 2, .vote = Vote::constant, .cleared = 1}), InputError);
  EXPECT_THROW(checked({.players = 8, .wolves = 2, .spent = {.cure = true}}), InputError);
}

TEST(WerewolfBallots, EachRuleHasItsKnownOdds) {
  EXPECT_EQ(wolves_chance(with_ballots(8, 2)), "22081957/26127360");
  EXPECT_EQ(wolves_chance(with_ballots(12, 3)), "804328805837367813398611189/864064406827302912000000000");
  EXPECT_EQ(wolves_chance(with_ballots(8, 2, {.betrayal = ratio(1, 10)})), "757624081421/907040695680");
  EXPECT_EQ(wolves_chance(with_ballots(8, 2, {.bloc = true})), "3342721/3732480");
  EXPECT_EQ(wolves_chance(with_ballots(8, 2, {.tie = Tie::none})), "8698582741/9331200000");
  EXPECT_EQ(wolves_chance(with_ballots(8, 2, {.captain = true})), "20827069393/25082265600");
  EXPECT_EQ(wolves_chance(with_ballots(6, 1, {.suspicion = {2, 1}})), "16073/30720");
  EXPECT_EQ(wolves_chance(with_ballots(8, 2, {.suspicion = {2, 1}})), "946367350673441/1142810726400000");
}

TEST(WerewolfBallots, FullBetrayalIsTheUniformVote) {
  EXPECT_EQ(wolves_chance(with_ballots(18, 3, {.betrayal = 1})), "1549/2145");
}

TEST(WerewolfRoles, EachAloneHasItsKnownOdds) {
  const auto among_six = [](Roles roles) { return odds_of({.players = 6, .wolves = 1, .roles = roles}); };
  EXPECT_EQ(among_six({.seer = true}), (Odds{"334/1125", "791/1125", "0"}));
  EXPECT_EQ(among_six({.witch = true}), (Odds{"1/3", "2/3", "0"}));
  EXPECT_EQ(among_six({.hunter = true}), (Odds{"17/75", "2/3", "8/75"}));
  EXPECT_EQ(among_six({.cupid = true}), (Odds{"121/450", "299/450", "0", "1/15"}));
  EXPECT_EQ(among_six({.thief = true}), (Odds{"18/35", "17/35", "0"}));
}

TEST(WerewolfRoles, TheWitchsHabitsChangeTheOdds) {
  const Roles witch{.witch = true, .witch_heals = Heals::self, .witch_poisons = Poisons::first};
  EXPECT_EQ(odds_of({.players = 8, .wolves = 2, .roles = witch}),
            (Odds{"376189/635040", "258851/635040", "0"}));
}

TEST(WerewolfRoles, CombineWithEachOther) {
  EXPECT_EQ(odds_of({.players = 12, .wolves = 3, .roles = {true, true, true}}),
            (Odds{"3147802449497971/7435637637120000", "84085492854581/177038991360000",
                  "756244487729627/7435637637120000"}));
  EXPECT_EQ(odds_of({.players = 8, .wolves = 2, .roles = every_role}),
            (Odds{"153348113/564480000", "98332903147/160030080000", "9113864477/106686720000",
                  "2276095051/80015040000"}));
}

TEST(WerewolfRoles, CombineWithBallotsAndTheCaptain) {
  EXPECT_EQ(odds_of(with_ballots(7, 1, {.captain = true}, {.witch = true})),
            (Odds{"13/42", "43/70", "8/105"}));
  EXPECT_EQ(odds_of(with_ballots(8, 2, {.captain = true}, {true, true, true})),
            (Odds{"1841348052101877021752593/5354119247938191360000000",
                  "46083439478640132447611/84986019808542720000000",
                  "304757254340992997023957/2677059623969095680000000"}));
}

TEST(WerewolfRoles, TheDoctorHasHisKnownOddsAloneAndWithOthers) {
  EXPECT_EQ(chance_of(wolves_win, {.players = 7, .wolves = 1, .win = Win::parity, .roles = {.doctor = true}}),
            ratio(416333, 725760));
  const Roles with_seer{.seer = true, .doctor = true};
  EXPECT_EQ(wolves_chance({.players = 9, .wolves = 2, .roles = with_seer}),
            "4444776341058479/15485790781440000");
  EXPECT_EQ(wolves_chance(with_ballots(6, 1, {}, with_seer)), "1938947/8640000");
  const Roles with_witch{.witch = true, .witch_poisons = Poisons::first, .doctor = true};
  EXPECT_EQ(wolves_chance({.players = 8, .wolves = 2, .roles = with_witch}), "410294503/666792000");
}

TEST(WerewolfRoles, AGameWithCyclesHasTheUsualOutcomes) {
  const Rules rules = with_ballots(5, 1, {.tie = Tie::none}, {.doctor = true});
  EXPECT_EQ(solve(rules).schema, schema_of(rules));
}

TEST(WerewolfRules, NeedAWolfAVillagerAndAVillagerForEachRole) {
  EXPECT_THROW(checked({6, 6}), NoGameError);
  EXPECT_THROW(checked({6, 0}), NoGameError);
  EXPECT_THROW(checked({.players = 4, .wolves = 1, .roles = {true, true, true, true}}), NoGameError);
}

TEST(WerewolfRules, MayNotContradictEachOther) {
  EXPECT_THROW(checked({.players = 8, .wolves = 2, .ballots = {.captain = true}}), InputError);
  EXPECT_THROW(checked({.players = 8, .wolves = 2, .vote = Vote::constant, .roles = every_role}), InputError);
  EXPECT_THROW(checked({.players = 8, .wolves = 2, .roles = every_role, .allow_skip = true}), InputError);
  EXPECT_THROW(checked(with_ballots(8, 2, {.suspicion = {2, 1}}, every_role)), InputError);
  EXPECT_THROW(checked(with_ballots(8, 2, {.betrayal = 1, .bloc = true})), InputError);
}

TEST(WerewolfSize, ACatchOfManyDigitsIsRefusedExactlyAndAnsweredWithinBounds) {
  const Rules rules{
      .players = 600, .wolves = 15, .vote = Vote::constant, .catch_chance = ratio(1, power(10, 10'000))};
  EXPECT_THROW(solve(rules), LimitError);
  EXPECT_GT(solve(rules, {.arithmetic = Arithmetic::bounds}).outcome("wolves_win").lower(), ratio(999, 1000));
}

TEST(WerewolfSize, WhatIsTooLargeToSolveCanBeSimulated) {
  Random random(1);
  for (const Rules& rules : {with_ballots(300, 9), with_ballots(30, 5, {.suspicion = {2, 1}}),
                             Rules{.players = 200, .wolves = 9, .roles = every_role}, Rules{100'000, 1000}}) {
    EXPECT_THROW(solve(rules), LimitError);
    EXPECT_LT(simulator(rules)(random).measures[1], rules.players);
  }
}

}  // namespace
}  // namespace oddsmith::werewolf
