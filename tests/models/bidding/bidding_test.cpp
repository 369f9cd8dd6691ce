#include "models/bidding/games.hpp"
#include "solver/error.hpp"
#include "tests/exactly.hpp"
#include "tests/models/conformance.hpp"

namespace oddsmith::bidding {
namespace {

TEST(Bidding, WithQuietRoundsTheValueIsTheSignOfLeadPlusPoints) {
  std::vector<Rules> games;
  for (int code = 0; code < 6 * 6 * 3 * 9; ++code) {
    games.push_back(
        {.alice = code % 6, .bob = code / 6 % 6, .quiet_rounds = 1 + code / 36 % 3, .lead = code / 108 - 4});
  }
  const Answers answers = solve_all(games);
  for (std::size_t i = 0; i < games.size(); ++i) {
    EXPECT_EQ(answers(i).payoff, Value(std::clamp(games[i].lead + games[i].alice - games[i].bob, -1, 1)));
  }
}

TEST(Bidding, FixedRoundsGiveTheKnownValues) {
  EXPECT_EQ(solve(Rules{.alice = 5, .bob = 4, .rounds = 3}).payoff, exactly("1/2"));
  EXPECT_EQ(solve(Rules{.alice = 6, .bob = 5, .rounds = 3}).payoff, exactly("17/36"));
  EXPECT_EQ(solve(Rules{.alice = 10, .bob = 9, .rounds = 3}).payoff, exactly("2619/8122"));
  EXPECT_TRUE(rounds_to(*solve(Rules{.alice = 10, .bob = 9, .rounds = 5},
                               {.arithmetic = Arithmetic::bounds, .settling_work = 0})
                             .payoff,
                        "0.376725965"));
}

TEST(Bidding, ALeadThatCannotBeUndoneWins) {
  EXPECT_EQ(solve(Rules{.alice = 0, .bob = 9, .rounds = 3, .lead = INT32_MAX}).outcome("alice_wins"),
            Value(1));
}

TEST(BlindBidding, HidingTheBidsChangesTheValue) {
  EXPECT_EQ(solve(Rules{.alice = 10, .bob = 9, .rounds = 3, .blind = true}).payoff, exactly("1091/3591"));
  EXPECT_EQ(solve(Rules{.alice = 6, .bob = 5, .rounds = 4, .blind = true}).payoff, exactly("103/196"));
}

// The last round takes all that is left, so over two rounds there is nothing to learn.
TEST(BlindBidding, TwoRoundsAreWorthWhatTheyAreInTheOpen) {
  std::vector<Rules> games;
  for (int code = 0; code < 6 * 6 * 5 * 2; ++code)
    games.push_back({.alice = code / 2 % 6,
                     .bob = code / 12 % 6,
                     .rounds = 2,
                     .lead = code / 72 - 2,
                     .blind = code % 2 == 0});
  const Answers answers = solve_all(games);
  for (std::size_t i = 0; i < games.size(); i += 2) {
    EXPECT_TRUE(answers(i).strategies.empty());
    EXPECT_EQ(answers(i).payoff, answers(i + 1).payoff) << i;
  }
}

TEST(BlindBidding, NeedsRoundsAndRefusesAHugeGameAtOnce) {
  EXPECT_THROW(solve(Rules{.alice = 5, .bob = 5, .blind = true}), NoGameError);
  EXPECT_THROW(solve(Rules{.alice = 1000, .bob = 1000, .rounds = 3, .blind = true}), LimitError);
  EXPECT_THROW(solve(Rules{.rounds = INT32_MAX, .blind = true}), LimitError);
  EXPECT_EQ(solve(Rules{.alice = INT32_MAX, .bob = 2, .rounds = 3, .blind = true}).payoff, Value(1));
}

TEST(Conformance, BlindBidding) {
  for (int trial = 0; trial < 8; ++trial) {
    SCOPED_TRACE(trial);
    const Rules rules{
        .alice = trial, .bob = 5, .rounds = 2 + trial % 3, .lead = trial < 4 ? 1 : 0, .blind = true};
    expect_conforms([&](const Query& query) { return solve(rules, query); }, simulator(rules), 3'000);
  }
}

TEST(OshiZumo, ChangesToBoundsWhereFractionsExplode) {
  EXPECT_TRUE(solve(OshiZumo{8, 7}).is_exact());
  const Answer answer = solve(OshiZumo{20, 19});
  EXPECT_FALSE(answer.is_exact());
  EXPECT_TRUE(rounds_to(*answer.payoff, "0.5720021634"));
}

TEST(OshiZumo, EqualPointsAreWorthNothing) {
  EXPECT_TRUE(
      solve(OshiZumo{16, 16}, {.arithmetic = Arithmetic::bounds, .settling_work = 0}).payoff->contains(0));
}

// Bounds solve only one of two states in which the players have changed places. Fractions solve both.
TEST(OshiZumo, BoundsHoldTheFractionsFromEitherSide) {
  for (int alice = 5; alice <= 9; ++alice) {
    for (const bool alesia : {false, true}) {
      const OshiZumo rules{.alice = alice, .bob = 7, .alesia = alesia};
      const Answer bounds = solve(rules, {.arithmetic = Arithmetic::bounds, .settling_work = 0});
      EXPECT_TRUE(bounds.payoff->contains(solve(rules, {.arithmetic = Arithmetic::exact}).payoff->exact()));
      EXPECT_NEAR(bounds.outcome("alice_wins").approx() - bounds.outcome("bob_wins").approx(),
                  bounds.payoff->approx(), 1e-9);
    }
  }
}

TEST(OshiZumo, InAlesiaBeingAheadIsNoWin) {
  EXPECT_EQ(solve(OshiZumo{.alice = 3, .bob = 0}).outcome("alice_wins"), Value(1));
  EXPECT_EQ(solve(OshiZumo{.alice = 3, .bob = 0, .alesia = true}).outcome("draw"), Value(1));
  EXPECT_EQ(solve(OshiZumo{.alice = 4, .bob = 0, .alesia = true}).outcome("alice_wins"), Value(1));
  EXPECT_EQ(solve(OshiZumo{.alice = 6, .bob = 0, .min_bid = 2, .alesia = true}).outcome("draw"), Value(1));
}

TEST(OshiZumo, PastTheLimitsIsRefused) {
  EXPECT_THROW(solve(OshiZumo{1'000, 1'000}), LimitError);
  EXPECT_THROW(solve(OshiZumo{14, 13}, {.arithmetic = Arithmetic::exact, .limits = {.max_bytes = 2'000}}),
               LimitError);
}

template <class G, class GameRules>
void expect_conforming(const GameRules& rules) {
  expect_sound(G({&rules, 1}, {}));
  expect_conforms([&](const Query& query) { return solve(rules, query); },
                  simulator(rules, {.arithmetic = Arithmetic::exact}), 3'000);
}

TEST(Conformance, BiddingAndOshiZumo) {
  Random random(8);
  for (int trial = 0; trial < 10; ++trial) {
    SCOPED_TRACE(trial);
    const int alice = random.below(8);
    const int bob = std::max(0, alice + random.below(3) - 1);
    expect_conforming<BiddingGame>(Rules{alice, bob, 1 + random.below(2),
                                         trial % 3 == 0 ? std::nullopt : std::optional(1 + random.below(4)),
                                         random.below(3) - 1});
    expect_conforming<OshiZumoGame>(OshiZumo{alice + 2, bob + 2, 1 + random.below(2), 1 + random.below(2),
                                             random.below(3) - 1, random.below(2) == 0});
  }
}

}  // namespace
}  // namespace oddsmith::bidding
