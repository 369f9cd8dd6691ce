#include "models/graph/game.hpp"
#include "models/graph/graph.hpp"
#include "tests/models/conformance.hpp"

namespace oddsmith::graph {
namespace {

// Each player in turn may pull, which can win at once, or pass.
std::shared_ptr<Rules> tug_of_war() {
  auto rules = std::make_shared<Rules>();
  rules->schema = {{"first", "second", never_ends}, {"pulls"}, true};
  rules->states = {{"first", Decision{Player::maximizer, {"pass", "pull"}}, {1, 2}, {}},
                   {"second", Decision{Player::minimizer, {"pass", "pull"}}, {0, 3}, {}},
                   {"first pulls", Draw{{1, 2}}, {4, 1}, {1}},
                   {"second pulls", Draw{{1, 1}}, {5, 0}, {1}},
                   {"won", Ending{0, 1}, {}, {}},
                   {"lost", Ending{1, 0}, {}, {}}};
  return rules;
}

TEST(CyclicGraph, AGameWithTrapsConforms) {
  const std::shared_ptr<const Rules> rules = tug_of_war();
  EXPECT_EQ(solve(rules).payoff, Value(ratio(1, 2)));  // v = 1/3 + 2/3 * v/2
  expect_sound(GraphGame(rules));
  expect_conforms([&](const Query& query) { return solve(rules, query); }, simulator(rules));
}

TEST(CyclicGraph, AGameWithAnObjectiveIsSound) {
  const std::shared_ptr<Rules> rules = tug_of_war();
  rules->schema.objective = "pulls";
  expect_sound(GraphGame(rules));
}

}  // namespace
}  // namespace oddsmith::graph
