#include "models/risk/attrition.hpp"
#include "models/risk/optimal_defence.hpp"
#include "models/risk/risk.hpp"
#include "solver/dp/solution.hpp"
#include "solver/error.hpp"
#include "tests/exactly.hpp"
#include "tests/models/conformance.hpp"
#include "tests/models/risk/random_rules.hpp"

namespace oddsmith::risk {
namespace {

Value wins(const Battle& battle) { return solve(battle).outcome("attacker_wins"); }

TEST(Risk, SmallBattlesGiveTheKnownFractions) {
  EXPECT_EQ(wins({1, {1}}), exactly("5/12"));
  EXPECT_EQ(wins({2, {2}}), exactly("235/648"));
  EXPECT_EQ(wins({5, {3}}), exactly("208367138941435/270826551115776"));
  EXPECT_EQ(solve(Battle{2, {2}}).expectation("attacker_losses"), exactly("203/144"));
  EXPECT_EQ(wins({.attackers = 11, .defenders = {5}, .retreat_at = 7}),
            exactly("29667012530658715/58498535041007616"));
}

TEST(Risk, TenAgainstTenIsOsbornes) { EXPECT_TRUE(rounds_to(wins({10, {10}}), "0.568")); }

TEST(Risk, TheChainOfFourteenTerritoriesIsNorvigs) {
  EXPECT_TRUE(
      rounds_to(wins({72, {22, 8, 2, 2, 2, 7, 1, 1, 3, 1, 2, 3, 5, 1}, {}, Counting::territory}), "0.81055"));
}

TEST(Risk, ThirtyAgainstACapitalLoseTwelveAsOftenAsGlobalDominationsMakersSay) {
  const Answer answer = solve(Battle{30, {15}, {.defend = {3}}}, {.distributions = true});
  EXPECT_TRUE(rounds_to(answer.distribution("attacker_losses").values.at(12), "0.0222128"));
}

TEST(Risk, TheThresholdIsNotBestOverAWholeBattle) {
  EXPECT_TRUE(rounds_to(wins({10, {10}, {.defence = Defence::threshold}}), "0.456120276068"));
  EXPECT_TRUE(rounds_to(wins({10, {10}, {.defence = Defence::optimal}}), "0.452924426215"));
  EXPECT_TRUE(rounds_to(wins({12, {4, 3, 3}, {.defence = Defence::optimal}}), "0.525844374291"));
}

// An exchange of three dice against two costs the attacker 2387/2592 on average. But after 99 double losses
// he has two armies and two dice for the last one, which costs him 1582/1296.
TEST(Risk, AHundredExchangesCostWhatOneDoesExceptWhenTheAttackerRunsShort) {
  const Rational runs_short = ratio(power(2275, 99), power(7776, 99));
  const Rational lost = 100 * ratio(2387, 2592) + runs_short * (ratio(1582, 1296) - ratio(2387, 2592));
  EXPECT_EQ(solve(Battle{.attackers = 200, .defenders = {200}, .rounds = 100}).expectation("attackers_left"),
            Value(200 - lost));
}

TEST(Risk, AFewRoundsCanBeAskedOfAnyArmies) {
  const Answer answer = solve(Battle{.attackers = 2'000'000'000, .defenders = {2'000'000'000}, .rounds = 10});
  EXPECT_EQ(answer.expectation("attacker_losses"), exactly("23870/2592"));
}

TEST(Risk, AHugeBattleIsRefused) {
  EXPECT_THROW(solve(Battle{1'000'000'000, {1'000'000'000}}), LimitError);
  EXPECT_THROW(solve(Battle{5'000, {5'000}, {.defence = Defence::optimal}}), LimitError);
}

TEST(Risk, TheClosedFormMatchesTheGeneralEngine) {
  Random random(5);
  const Query query{.distributions = true, .joint = true};
  for (int compared = 0; compared < 250;) {
    const Battle battle = random_battle(random, 20);
    if (!throws_alike(battle.exchange)) continue;
    SCOPED_TRACE(compared++);
    const BattleGame game(battle, Outcomes::by_territory);
    const Answer fast = solve_by_attrition(game, query);
    const Answer plain = oddsmith::solve(game, query);
    expect_same_numbers(fast, plain);
    for (const int m : {0, 1}) EXPECT_EQ(fast.distributions[m].values, plain.distributions[m].values);
    ASSERT_EQ(fast.joint.results.size(), plain.joint.results.size());
    for (std::size_t r = 0; r < fast.joint.results.size(); ++r)
      EXPECT_NEAR(fast.joint.results[r].probability / plain.joint.results[r].probability, 1, 1e-12);
  }
}

TEST(Risk, TheClosedFormMatchesTheGeneralEngineOnLongChains) {
  for (const Battle& battle : {Battle{70, {5, 40, 1, 30}}, Battle{50, {1, 30}, {.defence = Defence::one}},
                               Battle{.attackers = 60,
                               .defenders = {9, 45},
                               .retreat_at = 4,
                               .territories = {{.leave = 3}, {.defend_dice = 3}}}}) {
    const BattleGame game(battle, Outcomes::by_territory);
    expect_same_numbers(solve_by_attrition(game, {}), oddsmith::solve(game));
  }
}

TEST(Risk, SettlingTheDefenceBeforehandChangesNoNumberAndNoMove) {
  Random random(9);
  int with_open_choices = 0;
  for (int compared = 0; compared < 300; ++compared) {
    SCOPED_TRACE(compared);
    Battle battle = random_battle(random, 7);
    battle.exchange.defence = Defence::optimal;
    battle.rounds.reset();
    Solution settled(DefendedBattle({&battle, 1}, Outcomes::by_territory, {}));
    Solution plain(BattleGame(battle, Outcomes::by_territory));
    expect_same_numbers(settled.answer(), plain.answer());
    with_open_choices += settled.graph().has_decisions() ? 1 : 0;
    for (StateId state = 0; state < plain.graph().size(); ++state) {
      const Front& front = plain.states().state(state);
      if (!plain.graph().is_choice(state)) continue;
      const std::optional<std::uint32_t> move = settled.game().settled_move(front);
      if (move) {
        ASSERT_EQ(*move, plain.move(front));
      }
    }
  }
  EXPECT_GT(with_open_choices, 0);
}

TEST(RiskChains, EachTerritoryHasItsOwnRules) {
  const BattleAnswer capital =
      solve(Battle{.attackers = 20, .defenders = {3, 10, 2}, .territories = {{}, {.defend_dice = 3}}});
  EXPECT_TRUE(rounds_to(capital.outcome("attacker_wins"), "0.41242125161"));
  EXPECT_TRUE(rounds_to(capital.taken[1], "0.53091904232"));

  const BattleAnswer eight_sides =
      solve(Battle{.attackers = 5, .defenders = {2, 2}, .territories = {{.defend_sides = 8}}});
  EXPECT_EQ(eight_sides.taken, (std::vector{exactly("5044070503505/7044820107264"),
                                            exactly("3620100245423375/10271347716390912")}));

  EXPECT_TRUE(rounds_to(
      wins({.attackers = 12, .defenders = {3, 4}, .territories = {{.leave = 4}, {.defend_bonus = {{1, 1}}}}}),
      "0.35168076278"));
}

TEST(RiskChains, AllStayWhereFewerAreLeftThanShouldStay) {
  const BattleAnswer answer =
      solve(Battle{.attackers = 2, .defenders = {2, 1}, .territories = {{.leave = 5}}});
  EXPECT_EQ(answer.taken, (std::vector{exactly("235/648"), exactly("0")}));
  EXPECT_EQ(answer.outcome("defender_wins"), exactly("1"));
}

// The optimal defender is left out, since he plays for the whole chain.
TEST(RiskChains, ATerritoryIsTakenAsOftenAsTheChainThatEndsThereIsWon) {
  Random random(8);
  for (int compared = 0; compared < 30;) {
    Battle battle = random_battle(random, 9);
    if (battle.defenders.size() == 1 || battle.exchange.defence == Defence::optimal) continue;
    SCOPED_TRACE(compared++);
    const std::vector<Value> bounds = solve(battle, {.arithmetic = Arithmetic::bounds}).taken;
    for (const std::vector<Value> taken = solve(battle).taken; !battle.defenders.empty();
         battle.defenders.pop_back()) {
      const std::size_t last = battle.defenders.size() - 1;
      battle.territories.resize(last + 1);
      EXPECT_EQ(taken[last], wins(battle));
      EXPECT_TRUE(bounds[last].contains(taken[last].exact()));
    }
  }
}

TEST(RiskChains, RulesForATerritoryThatIsNotThereOrCannotBeAreRefused) {
  EXPECT_THROW(checked(Battle{.attackers = 5, .defenders = {2}, .territories = {{}, {}}}), NoGameError);
  EXPECT_THROW(checked(Battle{.attackers = 5, .defenders = {2}, .territories = {{.defend_dice = 7}}}),
               NoGameError);
  EXPECT_THROW(checked(Battle{.attackers = 5, .defenders = {2}, .territories = {{.leave = 0}}}), NoGameError);
}

TEST(RiskChains, TargetOddsCountThoseWhoMustStayBehind) {
  Battle battle{.defenders = {3, 4}, .territories = {{.leave = 1'000}}};
  battle.attackers = fewest_attackers(battle, ratio(9, 10));
  EXPECT_GE(wins(battle).exact(), ratio(9, 10));
  --battle.attackers;
  EXPECT_LT(wins(battle).exact(), ratio(9, 10));
}

TEST(Risk, ATablesSharedMemoGivesWhatEachBattleDoesAlone) {
  Random random(6);
  std::vector<Battle> battles;
  for (int family = 0; family < 8; ++family) {
    Battle battle = random_battle(random, 6);
    for (int member = 0; member < 5; ++member) {
      battle.attackers = 2 + random.below(6);
      battle.defenders[0] = 1 + random.below(6);
      if (battle.rounds) battle.rounds = random.below(9);
      battles.push_back(battle);
    }
  }
  const Answers shared = solve_all(battles);
  for (std::size_t i = 0; i < battles.size(); ++i) expect_same_numbers(shared(i), solve(battles[i]));
}

TEST(Risk, BoundsKeepTheOptimalDefenceWhereBothChoicesAreAlmostSureToLose) {
  const Battle rout{90, {6}, {.defence = Defence::optimal}};
  const Answer bounds = solve(rout, {.arithmetic = Arithmetic::bounds});
  EXPECT_TRUE(
      bounds.expectation("attacker_losses").contains(solve(rout).expectation("attacker_losses").exact()));
}

TEST(Risk, BoundsSettleTheDefenceWhereNoFloatCouldHoldTheChances) {
  for (const Battle& rout : {Battle{20'000, {2}, {.defence = Defence::optimal}},
                             Battle{2, {20'000}, {.defence = Defence::optimal}}})
    EXPECT_FALSE(
        Solution(DefendedBattle({&rout, 1}, Outcomes::merged, {}), {.arithmetic = Arithmetic::bounds})
            .graph()
            .has_decisions());
}

TEST(Risk, TargetOddsFindsTheFewestAttackers) {
  EXPECT_EQ(fewest_attackers({0, {3, 2, 1}}, ratio(95, 100)), 14);
  EXPECT_EQ(fewest_attackers({0, {3, 2, 1}, {}, Counting::territory}, ratio(95, 100)), 15);
  EXPECT_EQ(fewest_attackers({0, {1}}, ratio(5, 12)), 1);  // exactly the chance of one against one
  EXPECT_EQ(fewest_attackers({0, {1}}, ratio(5, 12) + ratio(1, power(10, 40))), 2);
  const int found = fewest_attackers({0, {310}}, ratio(1, 2));
  EXPECT_GE(wins({found, {310}}).exact(), ratio(1, 2));
  EXPECT_LT(wins({found - 1, {310}}).exact(), ratio(1, 2));
}

TEST(Risk, TargetOddsThatNoArmyReachesAreRefused) {
  EXPECT_THROW(fewest_attackers({0, {5}}, 1), NoGameError);
  EXPECT_THROW(fewest_attackers({.defenders = {5}, .rounds = 3}, ratio(1, 2)), NoGameError);
  EXPECT_THROW(fewest_attackers({0, {5}, {.attack = {3, 1}}}, ratio(1, 2)), NoGameError);
}

TEST(Conformance, Risk) {
  Random random(7);
  for (int trial = 0; trial < 40; ++trial) {
    SCOPED_TRACE(trial);
    const Battle battle = trial == 0 ? Battle{5, {4}} : random_battle(random, 7);
    expect_sound(BattleGame(battle));
    expect_conforms([&](const Query& query) { return solve(battle, query); }, simulator(battle), 4'000);
  }
}

}  // namespace
}  // namespace oddsmith::risk
