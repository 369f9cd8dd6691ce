#include <map>

#include "models/risk/games.hpp"
#include "models/risk/risk.hpp"
#include "tests/exactly.hpp"
#include "tests/models/conformance.hpp"
#include "tests/models/risk/random_rules.hpp"

namespace oddsmith::risk {
namespace {

TEST(RiskRoll, ThreeDiceBeatTwoDiceAndTheTies) {
  EXPECT_EQ(solve(Exchange{}).outcomes,
            (std::vector{exactly("2890/7776"), exactly("2611/7776"), exactly("2275/7776")}));
}

TEST(RiskRoll, OtherDiceGiveTheKnownOdds) {
  EXPECT_EQ(solve(Exchange{.attack = {1}}).outcome("defender_loses_1"), exactly("55/216"));
  EXPECT_EQ(solve(Exchange{.defend = {2, 6, {1}}}).outcome("attacker_loses_2"), exactly("685/1944"));
  EXPECT_EQ(solve(Exchange{.defend = {2, 6, {-1}}}).outcome("defender_loses_2"), exactly("515/972"));
  EXPECT_EQ(solve(Exchange{.defend = {3}}).outcome("attacker_loses_1_defender_loses_2"), exactly("371/1728"));
}

TEST(RiskRoll, EachThresholdCostsTheAttackerTheKnownAmount) {
  const std::array losses{"49/144", "1109/2592", "19/32", "1945/2592", "1111/1296", "785/864", "2387/2592"};
  for (int threshold = 0; threshold <= 6; ++threshold) {
    const Answer answer = solve(Exchange{.defence = Defence::threshold, .threshold = threshold});
    EXPECT_EQ(answer.expectation("attacker_losses"), exactly(losses[threshold]));
    EXPECT_EQ(answer.outcomes.size(), 5);
  }
}

TEST(RiskRoll, TheOptimalDefenderThrowsTwoDiceAgainstASecondDieOfThreeOrLess) {
  const Answer answer = solve(Exchange{.defence = Defence::optimal});
  EXPECT_EQ(answer.outcome("attacker_loses_2"), exactly("1763/7776"));
  ASSERT_EQ(answer.strategies.size(), 21);
  for (const Strategy& strategy : answer.strategies) {
    EXPECT_EQ(strategy.moves.front().first, strategy.state.back() <= '3' ? "2" : "1") << strategy.state;
  }
}

std::vector<std::vector<int>> every_throw(const Hand& hand, int dice) {
  std::vector<std::vector<int>> throws;
  for (int code = 0; code < power(hand.sides, dice); ++code) {
    std::vector<int>& faces = throws.emplace_back();
    for (int rest = code; std::ssize(faces) < dice; rest /= hand.sides)
      faces.push_back(1 + rest % hand.sides);
    std::ranges::sort(faces, std::greater());
    for (std::size_t i = 0; i < std::min(faces.size(), hand.bonus.size()); ++i)
      faces[i] = std::clamp(faces[i] + hand.bonus[i], 1, hand.sides);
    std::ranges::sort(faces, std::greater());
  }
  return throws;
}

// The attacker's losses less the defender's, on average over all the defender's throws.
Rational mean_gain(const Exchange& rules, const std::vector<int>& attack,
                   const std::vector<std::vector<int>>& replies) {
  int gain = 0;
  for (const std::vector<int>& reply : replies) {
    for (std::size_t i = 0; i < std::min(attack.size(), reply.size()); ++i) {
      gain += reply[i] > attack[i] || (reply[i] == attack[i] && rules.ties == Ties::defender) ? 1 : -1;
    }
  }
  return ratio(gain, replies.size());
}

TEST(RiskRoll, CountingSortedThrowsMatchesTryingEveryThrow) {
  Random random(3);
  for (int trial = 0; trial < 60; ++trial) {
    const Exchange rules = random_exchange(random, 4, 4);
    const auto attacks = every_throw(rules.attack, rules.attack.dice);
    std::vector<std::vector<std::vector<int>>> replies;
    for (int dice = 1; dice <= rules.defend.dice; ++dice) replies.push_back(every_throw(rules.defend, dice));
    Rational gain;
    for (const std::vector<int>& attack : attacks) {
      std::vector<Rational> gains;
      gains.reserve(replies.size());
      for (const auto& throws : replies) gains.push_back(mean_gain(rules, attack, throws));
      const bool daunted = attack.size() > 1 && attack[1] > rules.threshold;
      gain += std::array{gains.back(), gains.front(), daunted ? gains.front() : gains.back(),
                         std::ranges::max(gains)}[static_cast<int>(rules.defence)];
    }
    const Answer answer = solve(rules);
    EXPECT_EQ(answer.means[0]->exact() - answer.means[1]->exact(), gain / attacks.size()) << trial;
  }
}

TEST(Conformance, RiskRoll) {
  Random random(4);
  for (int trial = 0; trial < 12; ++trial) {
    SCOPED_TRACE(trial);
    const Exchange rules = trial == 0 ? Exchange{} : random_exchange(random, max_dice, 6);
    expect_sound(RollGame(rules));
    expect_conforms([&](const Query& query) { return solve(rules, query); }, simulator(rules), 5'000);
  }
}

}  // namespace
}  // namespace oddsmith::risk
