#pragma once

#include <memory>

#include "models/graph/rules.hpp"
#include "solver/dp/query.hpp"
#include "solver/model/model.hpp"

namespace oddsmith::graph {

// What a question may change of the rules.
struct Variation {
  Place start = 0;
  std::string objective;
};

// Explores the states that play can reach. Views, and moves, are the same where their names are.
std::shared_ptr<Model> model_of(const std::shared_ptr<const Rules>& rules, const Variation& asked,
                                const Query& query = {});

// The states that no play from the rules' own start reaches.
std::vector<Place> unreachable(const Rules& rules);

}  // namespace oddsmith::graph
