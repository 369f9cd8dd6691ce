#include <gtest/gtest.h>

#include "solver/hidden/optimal_plans.hpp"
#include "solver/hidden/solution.hpp"
#include "solver/number/parse.hpp"
#include "tests/card_games.hpp"
#include "tests/solver/hidden/random_tree.hpp"

namespace oddsmith {
namespace {

// The same game with nothing said of views.
struct OpenGame {
  using State = int;

  ViewedGame viewed;

  static Schema schema() { return ViewedGame::schema(); }
  static int start() { return 0; }
  Node<int> node(int state) const { return viewed.node(state); }
  int after(int state, int row, int column) const { return viewed.after(state, row, column); }
};

template <class Refusal>
std::string refusal_of(const ViewedGame& game, const Query& query = {}) {
  try {
    solve(game, query);
  } catch (const Refusal& error) {
    return error.what();
  }
  return "no refusal";
}

void expect_certified(const ViewedGame& game) {
  const Answer answer = solve(game);
  EXPECT_EQ(answer.payoff, Value(best_reply_payoff(game, answer, Player::maximizer)));
  EXPECT_EQ(answer.payoff, Value(best_reply_payoff(game, answer, Player::minimizer)));
  EXPECT_EQ(answer.outcomes[0] + answer.outcomes[1], Value(1));
}

// A coin is tossed for the maximizer to call, and he sees `heads` or `tails`.
ViewedGame coin_call(int heads, int tails) {
  return {{{Chance<int>{{{2, 1, {1}}, {1, 2, {10}}}}},
           {Choice<int>{Player::maximizer, {{3, {100}}, {4}}}, heads},
           {Choice<int>{Player::maximizer, {{4, {100}}, {3}}}, tails},
           {Terminal{0, 1}},
           {Terminal{1, 0}}}};
}

TEST(Hidden, LeducHasItsKnownValue) {
  EXPECT_EQ(solve(Leduc()).payoff,
            Value(*parse_rational("-1454920850547486749701863871533/16995463438839962469905132501930")));
}

TEST(Hidden, LiarsDiceHasItsPublishedValues) {
  EXPECT_EQ(solve(LiarsDice{.wild = 6}).payoff, Value(ratio(-7, 258)));
  EXPECT_EQ(solve(LiarsDice{.wild = 0}).payoff, Value(ratio(-1, 9)));
  EXPECT_EQ(solve(LiarsDice{.wild = 1}).payoff, Value(ratio(-7, 327)));
}

TEST(Hidden, AnUnseenCoinIsCalledOnItsLikelierSide) {
  EXPECT_EQ(solve(coin_call(1, 2)).payoff, Value(1));
  const Answer answer = solve(coin_call(7, 7), {.distributions = true});
  EXPECT_EQ(answer.payoff, Value(ratio(2, 3)));
  EXPECT_EQ(answer.outcome("b"), Value(ratio(1, 3)));
  EXPECT_EQ(answer.expectation("x"), Value(104));
  EXPECT_EQ(answer.distribution("x").values.at(110), Value(ratio(1, 3)));
  EXPECT_TRUE(answer.strategies.empty());
  ASSERT_EQ(answer.information_sets.size(), 1);
  EXPECT_EQ(answer.information_sets[0].history, std::vector<std::string>{"7"});
  EXPECT_EQ(answer.information_sets[0].moves[0].second, 1);
}

TEST(Hidden, APlayerRemembersWhatHeSawBefore) {
  ViewedGame game = coin_call(7, 7);
  game.states[0] = {Chance<int>{{{2, 5}, {1, 6}}}};
  game.states.push_back({Choice<int>{Player::maximizer, {{1}}}, 1});
  game.states.push_back({Choice<int>{Player::maximizer, {{2}}}, 2});
  const Answer answer = solve(game);
  EXPECT_EQ(answer.payoff, Value(1));
  EXPECT_EQ(answer.information_sets.at(3).history, (std::vector<std::string>{"2", "0", "7"}));
}

TEST(Hidden, BothStrategiesGuaranteeTheValueOnRandomTrees) {
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    expect_certified(random_viewed_game({.layers = 2 + seed % 4, .views = 1 + seed % 3}, random));
  }
}

TEST(Hidden, WildlyScaledTreesAreSolvedExactly) {
  for (int seed = 0; seed < 80; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    expect_certified(random_viewed_game({.layers = 3 + seed % 3, .wild = true}, random));
  }
}

TEST(Hidden, WhereEverythingIsSeenTheOrdinaryEngineAgrees) {
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const ViewedGame game = random_viewed_game({.layers = 4, .views = 0, .wild = seed % 2 == 0}, random);
    EXPECT_EQ(solve(game).payoff, solve(OpenGame{game}, {.arithmetic = Arithmetic::exact}).payoff) << seed;
  }
}

TEST(Hidden, BoundsEncloseTheExactValue) {
  int stopped_early = 0;
  for (int seed = 0; seed < 80; ++seed) {
    Random random(seed);
    const ViewedGame game = random_viewed_game({.layers = 4, .wild = true}, random);
    const Answer answer = solve(game, {.arithmetic = Arithmetic::bounds});
    const Rational most = best_reply_payoff(game, answer, Player::maximizer);
    const Rational least = best_reply_payoff(game, answer, Player::minimizer);
    EXPECT_TRUE(answer.payoff->contains(least) && answer.payoff->contains(most)) << seed;
    EXPECT_LE(answer.payoff->upper() - answer.payoff->lower(), ratio(1, 1'000'000'000)) << seed;
    stopped_early += least < most ? 1 : 0;
  }
  EXPECT_GT(stopped_early, 0);
}

TEST(Hidden, ASearchPastItsLimitOfWorkGivesTheBoundsThatItReached) {
  int refused = 0;
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    StatesOf states(random_viewed_game({.wild = true}, random));
    hidden::ViewsOf views(states);
    const Graph graph = explore(states, {states.number(0)}, {});
    try {
      const auto plans = optimal_plans(sequence_form(graph, states, views, {}), {}, {HUGE_VAL, 0});
      EXPECT_EQ(plans.maximizer.payoff, plans.minimizer.payoff);
    } catch (const LimitError& error) {
      EXPECT_NE(std::string(error.what()).find("the value between"), std::string::npos);
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
}

TEST(Hidden, PayoffsBeyondAnyDoubleAreNoObstacle) {
  const Rational huge = power(10, 400);
  const ViewedGame game{{{Simultaneous{2, 2}, 0, 0, {1, 2, 2, 3}},
                         {Terminal{0, huge}},
                         {Terminal{1, 0}},
                         {Terminal{0, 1 / huge}}}};
  EXPECT_EQ(solve(game).payoff, Value(1 / (huge + 1 / huge)));
}

TEST(Hidden, TwoMenusUnderOneViewAreRefusedByName) {
  ViewedGame game = coin_call(7, 7);
  std::get<Choice<int>>(game.states[2].node).moves.pop_back();
  EXPECT_NE(refusal_of<InputError>(game).find("states '1' and '2' offer different moves"), std::string::npos);
}

TEST(Hidden, ACycleIsRefused) {
  ViewedGame game = coin_call(7, 7);
  game.states[4] = {Chance<int>{{{1, 0}}}};
  EXPECT_NE(refusal_of<InputError>(game).find("no cycle"), std::string::npos);
}

TEST(Hidden, AHugeTreeOnFewStatesIsRefusedWithoutAWalk) {
  ViewedGame game;
  for (int state = 0; state < 2000; ++state)
    game.states.push_back({Choice<int>{Player::maximizer, {{state + 1}, {state + 1}}}});
  game.states.push_back({Terminal{}});
  EXPECT_NE(refusal_of<LimitError>(game).find("past the limit"), std::string::npos);
}

TEST(Hidden, StopsOnRequest) {
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(solve(Leduc(), {.stop = source.get_token()}), Stopped);
}

struct ViewWithoutResult : OpenGame {
  static void view(int /*state*/, Player /*player*/) {}
};
struct ViewWithoutPlayer final : OpenGame {
  static int view(int state) { return state; }
};
struct ViewOfNumberedPlayer : OpenGame {
  static int view(int state, int /*player*/) { return state; }
  static int view() { return 0; }
};
struct ViewThatIsNotConst : OpenGame {
  int seen = 0;
  int view(int /*state*/, Player /*player*/) { return ++seen; }
};
class PrivateView : public OpenGame {
  static int view(int state, Player /*player*/) { return state; }
};

// StatesOf refuses to compile for such a game.
template <class G>
constexpr bool is_refused = NamesView<G> && !HasViews<G>;

static_assert(is_refused<ViewWithoutResult> && is_refused<ViewWithoutPlayer> &&
              is_refused<ViewOfNumberedPlayer>);
static_assert(is_refused<ViewThatIsNotConst> && is_refused<PrivateView>);
static_assert(!is_refused<OpenGame> && !is_refused<ViewedGame>);

}  // namespace
}  // namespace oddsmith
