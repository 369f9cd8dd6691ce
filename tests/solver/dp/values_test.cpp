// What states and moves are worth, with and without an objective, against all pure strategies.
#include <gtest/gtest.h>

#include "solver/dp/solution.hpp"
#include "solver/error.hpp"
#include "tests/solver/dp/brute_force.hpp"

namespace oddsmith {
namespace {

class AgainstBruteForce {
 public:
  AgainstBruteForce(const ListedGame& game, std::optional<std::size_t> objective)
      : game_(game), objective_(objective), moves_(game.nodes.size()) {
    values_ = best_of_all(game_, Player::maximizer, moves_, [this] { return best_reply(Player::minimizer); });
  }

  const Worth& value(int state) const { return values_[state]; }

  void expect_agreement() {
    for (const Arithmetic arithmetic : {Arithmetic::exact, Arithmetic::bounds}) {
      const Query query{.arithmetic = arithmetic,
                        .objective = objective_ ? ListedGame::schema().measures[*objective_] : ""};
      if (values_[0].infinite != 0) {
        EXPECT_THROW(solve(game_, query), InputError);
        continue;
      }
      is_exact_ = arithmetic == Arithmetic::exact;
      Solution solution(game_, query);
      expect_holds({*solution.answer().payoff}, values_[0]);
      for (int state = 0; state < std::ssize(values_); ++state) {
        if (!solution.states().find(state)) continue;
        expect_holds(solution.value(state), values_[state]);
        if (const auto* choice = std::get_if<Choice<int>>(&game_.nodes[state]))
          expect_moves(solution, state, *choice);
      }
      for (const Player replying : {Player::maximizer, Player::minimizer})
        expect_no_better_reply(solution, replying);
    }
  }

 private:
  std::vector<Worth> best_reply(Player player) {
    return best_of_all(game_, player, moves_, [this] { return values_under(game_, moves_, objective_); });
  }

  void expect_holds(const Worth& found, const Worth& truth) const {
    EXPECT_EQ(found.infinite, truth.infinite);
    if (truth.infinite != 0) return;
    EXPECT_EQ(found.value.is_exact(), is_exact_);
    EXPECT_TRUE(found.value.contains(truth.value.exact()) && found.value.is_narrow())
        << found.value << " for " << truth.value;
  }

  void expect_moves(Solution<ListedGame>& solution, int state, const Choice<int>& choice) const {
    const std::vector<Worth> worths = solution.move_values(state);
    const std::vector<std::uint32_t> best = solution.best_moves(state);
    EXPECT_EQ(best.front(), solution.move(state));
    for (std::uint32_t move = 0; move < worths.size(); ++move) {
      Worth truth = values_[choice.moves[move].next];
      if (objective_ && truth.infinite == 0)
        truth.value = truth.value + Value(measure_of(choice.moves[move].measures, *objective_));
      expect_holds(worths[move], truth);
      EXPECT_EQ(std::ranges::count(best, move), truth == values_[state] ? 1 : 0) << "state " << state;
    }
  }

  void expect_no_better_reply(Solution<ListedGame>& solution, Player replying) {
    for (int state = 0; state < std::ssize(moves_); ++state) {
      const bool is_solved =
          solution.states().find(state) && std::holds_alternative<Choice<int>>(game_.nodes[state]);
      moves_[state] = is_solved ? static_cast<int>(solution.move(state)) : 0;
    }
    const std::vector<Worth> replied = best_reply(replying);
    for (int state = 0; state < std::ssize(moves_); ++state) {
      if (solution.states().find(state)) expect_holds(solution.value(state), replied[state]);
    }
  }

  const ListedGame& game_;
  std::optional<std::size_t> objective_;
  PureMoves moves_;
  std::vector<Worth> values_;
  bool is_exact_ = true;
};

TEST(Values, AreTheBestOfAllPureStrategiesAndTheStrategiesAchieveThem) {
  for (int seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const ListedGame game = random_game({.states = 10, .choices = true, .cycles = seed % 8 != 0}, random);
    AgainstBruteForce(game, std::nullopt).expect_agreement();
  }
}

TEST(Values, IncludeTheObjectiveAndMayBeInfinite) {
  int with_infinite_states = 0;
  for (int seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const ListedGame game = random_game({.states = 10, .choices = true, .cycles = seed % 8 != 0}, random);
    AgainstBruteForce brute_force(game, seed % 2);
    brute_force.expect_agreement();
    const auto is_infinite = [&](int state) { return brute_force.value(state).infinite != 0; };
    if (!is_infinite(0) && std::ranges::any_of(std::array{1, 2, 3, 4, 5, 6}, is_infinite))
      ++with_infinite_states;
  }
  EXPECT_GT(with_infinite_states, 10);
}

// One player chooses, most steps cost him, and the endings pay either way.
ListedGame game_with_costs(Player player, Random& random) {
  ListedGame game = random_game({.states = 8, .choices = true, .cycles = true}, random);
  const auto cost = [&] {
    return Measures{(player == Player::minimizer ? 1L : -1L) *
                    std::array{1, 1, 1, 2, 3, 0, 0, -1}[random.below(8)]};
  };
  for (Node<int>& node : game.nodes) {
    if (auto* choice = std::get_if<Choice<int>>(&node)) {
      choice->player = player;
      for (Move<int>& move : choice->moves) move.measures = cost();
    } else if (auto* chance = std::get_if<Chance<int>>(&node)) {
      for (Branch<int>& branch : chance->branches) branch.measures = cost();
    } else {
      std::get<Terminal>(node).payoff = -1 - random.below(9);
      std::get<Terminal>(node).payoff *= 1 - 2 * (&node == &game.nodes.back() ? 1 : 0);
    }
  }
  // The start leads everywhere, so that every fault counts.
  Choice<int> start{player};
  for (int state = 1; state < std::ssize(game.nodes); ++state) start.moves.push_back({state, cost()});
  game.nodes[0] = start;
  return game;
}

TEST(Values, OnePlayerMayWeighCostsAgainstPrizesIfAllEndlessPlayCostsHim) {
  int solved = 0;
  for (int seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Player player = seed % 2 == 0 ? Player::maximizer : Player::minimizer;
    const ListedGame game = game_with_costs(player, random);
    bool all_costs = true;
    PureMoves moves(game.nodes.size());
    visit_strategies(game, player, moves, [&] {
      for (const auto& [is_recurrent, gains, loses] : recurrence_under(game, moves, 0))
        all_costs =
            all_costs && (!is_recurrent || (gains != loses && gains == (player == Player::minimizer)));
    });
    if (all_costs) {
      AgainstBruteForce(game, 0).expect_agreement();
      ++solved;
    } else {
      EXPECT_THROW(solve(game, {.objective = "x"}), InputError);
    }
  }
  EXPECT_GT(solved, 20);
  EXPECT_LT(solved, 90);
}

TEST(Values, TwoPlayersMayNotHaveCostsWherePlayCanBeEndless) {
  const ListedGame game{{Choice<int>{Player::maximizer, {{1, {-1}}, {2}}},
                         Choice<int>{Player::minimizer, {{0}, {2}}}, Terminal{}}};
  EXPECT_THROW(solve(game, {.objective = "x"}), InputError);
  EXPECT_THROW(solve(game, {.objective = "laps"}), InputError);
}

// Too large for brute force, so the solver's two methods must agree: Newton's, and exact improvement.
TEST(Values, BoundsEncloseTheExactValuesOfLargerGames) {
  for (int seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    ListedGame game = random_game({.states = 80, .choices = true, .cycles = true}, random);
    for (Node<int>& node : game.nodes) {
      if (auto* chance = std::get_if<Chance<int>>(&node))
        chance->branches.push_back({1, 77 + random.below(3)});
    }
    Solution exact(game);
    Solution rough(game, {.arithmetic = Arithmetic::bounds});
    for (int state = 0; state < 80; ++state) {
      if (!exact.states().find(state)) continue;
      EXPECT_TRUE(rough.value(state).value.contains(exact.value(state).value.exact())) << state;
    }
  }
}

TEST(Values, TwoMovesThatBothWinAlmostSurelyAreToldApart) {
  const ListedGame game{{Choice<int>{Player::maximizer, {{1}, {2}}},
                         Chance<int>{{{power(10, 40), 3}, {2, 4}}}, Chance<int>{{{power(10, 40), 3}, {1, 4}}},
                         Terminal{0, 1}, Terminal{1}}};
  EXPECT_EQ(Solution(game).best_moves(0), std::vector<std::uint32_t>{1});
}

}  // namespace
}  // namespace oddsmith
