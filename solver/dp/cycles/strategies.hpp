// Optimal play inside one cycle in exact numbers, given the values of the states that it leads to.
#pragma once

#include <functional>
#include <vector>

#include "solver/dp/cycles/component.hpp"
#include "solver/dp/query.hpp"
#include "solver/dp/scoring.hpp"

namespace oddsmith {

// By place. The moves achieve the values: nobody circles for ever among equally good ones.
struct ExactPlay {
  std::vector<Rational> values;
  std::vector<std::uint32_t> moves;
  std::vector<bool> ruled_out;  // by edge, place after place: the moves that are worse
};

// `guess` has a move of finite value for each place of finite value. A right one costs one linear solve.
ExactPlay improve_strategies(const Component& component, const Scoring& scoring,
                             const std::function<Rational(StateId)>& beyond, std::vector<std::uint32_t> guess,
                             const Query& query);

}  // namespace oddsmith
