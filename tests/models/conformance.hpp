// What must hold of every game.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <functional>

#include "solver/dp/solution.hpp"
#include "solver/stats/simulator.hpp"

namespace oddsmith {

// Outcomes and distributions sum to exactly 1 and agree with the means, bounds enclose the exact values, and
// the simulator's games fit the answer.
void expect_conforms(const std::function<Answer(const Query&)>& solve, const Simulator& simulator,
                     std::uint64_t trials = 20'000);

void expect_same_numbers(const Answer& a, const Answer& b);

// Weights are positive, every move and mix is optimal, and nobody circles for ever where that loses. For a
// game whose values are finite and exact.
void expect_sound_states(const Graph& graph, const StateSpace& space, const Schema& schema,
                         Evaluation& evaluation);

// The state space is sound, and the forward and backward passes agree on it.
template <Game G>
void expect_sound(const G& game) {
  const Query exact{.arithmetic = Arithmetic::exact};
  const std::array twice{game.start(), game.start()};  // several starts take the backward pass
  Solution<G> backward(game, exact, twice);
  expect_same_numbers(backward.answer(1),
                      solve(game, {.arithmetic = Arithmetic::exact, .distributions = true}));
  expect_sound_states(backward.graph(), backward.states(), game.schema(), backward.evaluation());
}

}  // namespace oddsmith
