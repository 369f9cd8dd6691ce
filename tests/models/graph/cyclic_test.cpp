#include "models/graph/graph.hpp"
#include "solver/error.hpp"
#include "solver/model/walk.hpp"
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

void expect_sound_model(const std::shared_ptr<Model>& model) {
  SolvedModel solved(model, {Arithmetic::exact});
  expect_sound_states(model->graph(), *model, model->schema(), solved.evaluation());
}

TEST(CyclicGraph, AGameWithTrapsConforms) {
  const std::shared_ptr<Model> model = model_of(tug_of_war(), {});
  EXPECT_EQ(SolvedModel(model, {}).answer().payoff, Value(ratio(1, 2)));  // v = 1/3 + 2/3 * v/2
  expect_sound_model(model);
  expect_conforms([&](const Query& query) { return SolvedModel(model, query).answer(); },
                  simulator(std::make_shared<SolvedModel>(model, Query())));
}

TEST(CyclicGraph, AGameWithAnObjectiveIsSound) { expect_sound_model(model_of(tug_of_war(), {0, "pulls"})); }

TEST(CyclicGraph, APayoffThatNoPlayReachesIsNothingToPlayFor) {
  const std::shared_ptr<Rules> rules = tug_of_war();
  rules->states[4].what = Ending{0, 0};
  rules->states.push_back({"apart", Ending{0, 1}, {}, {}});
  EXPECT_THROW(SolvedModel(model_of(rules, {}), {}), InputError);
}

}  // namespace
}  // namespace oddsmith::graph
