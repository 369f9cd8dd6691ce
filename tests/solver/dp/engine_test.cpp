// The engine against a naive evaluator, on random games without cycles.
#include <gtest/gtest.h>

#include <map>
#include <numeric>

#include "solver/dp/solution.hpp"
#include "solver/error.hpp"
#include "tests/solver/dp/random_game.hpp"

namespace oddsmith {
namespace {

// Recursion on reduced fractions. It carries the whole joint distribution: each (outcome, x, y) with its
// probability.
class Naive {
 public:
  struct Future {
    Rational value;
    std::map<std::array<std::int64_t, 3>, Rational> joint;
  };

  // Where players move at once it follows the solution's strategies, having checked them against the value.
  explicit Naive(const Solution<ListedGame>& solution) : solution_(solution) {}

  const Future& at(int state) {
    if (!memo_.contains(state)) {
      memo_[state] =
          std::visit([&](const auto& node) { return evaluate(state, node); }, solution_.game().node(state));
    }
    return memo_[state];
  }

 private:
  static void mix_in(Future& sum, const Rational& probability, const Future& next, Measures step) {
    if (probability == 0) return;
    step.resize(2);
    sum.value += probability * next.value;
    for (const auto& [result, chance] : next.joint)
      sum.joint[{result[0], result[1] + step[0], result[2] + step[1]}] += probability * chance;
  }

  static Future evaluate(int /*state*/, const Terminal& terminal) {
    Future future;
    mix_in(future, 1, {terminal.payoff, {{{terminal.outcome, 0, 0}, 1}}}, terminal.measures);
    return future;
  }

  Future evaluate(int /*state*/, const Chance<int>& chance) {
    Integer total;
    for (const auto& branch : chance.branches) total += branch.weight.integer();
    Future future;
    for (const auto& [weight, next, step] : chance.branches) {
      if (!weight.is_zero()) mix_in(future, ratio(weight.integer(), total), at(next), step);
    }
    return future;
  }

  Future evaluate(int /*state*/, const Choice<int>& choice) {
    const int sign = choice.player == Player::maximizer ? 1 : -1;
    const Move<int>* best = choice.moves.data();
    for (const Move<int>& move : choice.moves) {
      if (sign * at(move.next).value > sign * at(best->next).value) best = &move;
    }
    Future future;
    mix_in(future, 1, at(best->next), best->measures);
    return future;
  }

  Future evaluate(int state, const Simultaneous& moves) {
    const std::vector<Rational> row = probabilities(solution_.play(state).row, moves.rows);
    const std::vector<Rational> column = probabilities(solution_.play(state).column, moves.columns);
    std::vector<Rational> row_gains(moves.rows);
    std::vector<Rational> column_pays(moves.columns);
    Future future;
    for (std::size_t r = 0; r < moves.rows; ++r) {
      for (std::size_t c = 0; c < moves.columns; ++c) {
        const Future& next = at(solution_.game().matrices[state][r][c]);
        mix_in(future, row[r] * column[c], next, moves.measures);
        row_gains[r] += column[c] * next.value;
        column_pays[c] += row[r] * next.value;
      }
    }
    EXPECT_EQ(std::ranges::max(row_gains), std::ranges::min(column_pays));
    return future;
  }

  const Solution<ListedGame>& solution_;
  std::map<int, Future> memo_;
};

void expect_matches(const Answer& answer, const Naive::Future& future) {
  std::vector<Value> outcomes(3);
  std::vector<std::optional<Value>> means(2, Value());
  std::vector<std::map<std::int64_t, Value>> distributions(2);
  for (const auto& [result, chance] : future.joint) {
    outcomes[result[0]] = outcomes[result[0]] + chance;
    for (const int m : {0, 1}) {
      means[m] = *means[m] + Value(chance * result[m + 1]);
      distributions[m][result[m + 1]] = distributions[m][result[m + 1]] + chance;
    }
  }
  EXPECT_EQ(answer.payoff, Value(future.value));
  EXPECT_EQ(answer.outcomes, outcomes);
  EXPECT_EQ(answer.means, means);
  if (answer.distributions.empty()) return;
  for (const int m : {0, 1}) EXPECT_EQ(answer.distributions[m].values, distributions[m]);
  ASSERT_EQ(answer.joint.results.size(), future.joint.size());
  for (const auto& [outcome, counted, probability] : answer.joint.results) {
    EXPECT_NEAR(probability / to_double(future.joint.at({outcome, counted[0], counted[1]})), 1, 1e-12);
  }
}

class RandomGames : public testing::TestWithParam<Recipe> {};

TEST_P(RandomGames, BothPassesMatchTheNaiveEvaluator) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const ListedGame game = random_game(GetParam(), random);
    std::vector<int> starts(game.nodes.size());
    std::iota(starts.begin(), starts.end(), 0);
    Solution backward(game, {.arithmetic = Arithmetic::exact}, starts);
    Naive naive(backward);
    for (const int start : starts) expect_matches(backward.answer(start), naive.at(start));
    expect_matches(solve(game, {.arithmetic = Arithmetic::exact, .distributions = true, .joint = true}),
                   naive.at(0));
  }
}

TEST_P(RandomGames, BoundsEncloseTheExactValue) {
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const ListedGame game = random_game(GetParam(), random);
    const Answer exact = solve(game, {.arithmetic = Arithmetic::exact});
    const Answer bounds = solve(game, {.arithmetic = Arithmetic::bounds, .settling_work = 0});
    EXPECT_TRUE(bounds.payoff->contains(exact.payoff->exact())) << seed;
    EXPECT_LE(to_double(bounds.payoff->upper() - bounds.payoff->lower()), 1e-9);
    if (GetParam().choices) continue;
    for (const int o : {0, 1, 2}) EXPECT_TRUE(bounds.outcomes[o].contains(exact.outcomes[o].exact())) << seed;
    for (const int m : {0, 1}) EXPECT_TRUE(bounds.means[m]->contains(exact.means[m]->exact())) << seed;
  }
}

std::string name_of_recipe(const testing::TestParamInfo<Recipe>& recipe) {
  return std::array{"Chance", "Choices", "Simultaneous"}[recipe.index];
}

INSTANTIATE_TEST_SUITE_P(Engine, RandomGames,
                         testing::Values(Recipe{.states = 16}, Recipe{.states = 20, .choices = true},
                                         Recipe{.states = 16, .choices = true, .simultaneous = true}),
                         name_of_recipe);

struct Corridor {
  using State = int;

  int length;

  static Schema schema() { return {{"out"}, {"steps"}}; }
  static int start() { return 0; }
  Node<int> node(int place) const {
    return place == length ? Node<int>(Terminal{}) : certainly(place + 1, {1});
  }
};

TEST(Engine, ADeepGameNeedsNoRecursion) {
  EXPECT_EQ(solve(Corridor{100'000}).expectation("steps"), Value(100'000));
}

TEST(Engine, AnEndlessStateSpaceMeetsTheLimit) {
  EXPECT_THROW(solve(Corridor{-1}, {.limits = {.max_states = 1'000}}), LimitError);
}

struct Gauntlet {
  using State = int;

  static Schema schema() { return {{"through", "caught"}, {}}; }
  static int start() { return 0; }
  static Node<int> node(int place) {
    if (place < 0 || place == 2'000) return Terminal{place < 0 ? 1 : 0};
    return Chance<int>{{{254, place + 1}, {1, -1}}};
  }
};

TEST(Engine, NumbersAreFreedOnceNothingNeedsThem) {
  // Each of the 2,000 states has numbers of up to 2,000 bytes.
  const Query tight{.limits = {.max_bytes = 20'000}};
  const Value through = ratio(power(254, 2'000), power(255, 2'000));
  EXPECT_EQ(solve(Gauntlet(), tight).outcome("through"), through);
  EXPECT_EQ(Solution(Gauntlet(), tight, std::array{0, 1}).answer(0).outcome("through"), through);
  EXPECT_THROW(solve(Gauntlet(), {.limits = {.max_bytes = 1'000}}), LimitError);
}

TEST(Engine, BoundsStayNarrowWherePayoffsAreBeyondDoubles) {
  for (const int exponent : {20, 400}) {
    const Rational huge(power(10, exponent));
    const ListedGame game{{Simultaneous{2, 2}, Terminal{0, huge}, Terminal{1, huge + ratio(1, 3)}},
                          {{{1, 2}, {2, 1}}}};
    const Value payoff =
        solve(game, {.arithmetic = Arithmetic::bounds, .settling_work = 0}).expectation("payoff");
    EXPECT_TRUE(payoff.contains(huge + ratio(1, 6)));
    EXPECT_LE(to_double(payoff.upper() - payoff.lower()), 1e-9);
  }
}

TEST(Engine, AGameThatBreaksItsSchemaIsRefused) {
  EXPECT_THROW(solve(ListedGame{{Terminal{3}}}), std::invalid_argument);
  EXPECT_THROW(solve(ListedGame{{Terminal{0, 0, {1, 1, 1}}}}), std::invalid_argument);
  EXPECT_THROW(solve(ListedGame{{Chance<int>{{{0, 0}}}}}), std::invalid_argument);
}

}  // namespace
}  // namespace oddsmith
