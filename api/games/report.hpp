// What solving gives: an Answer, and what some games have to say beyond it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "models/matrix/analysis.hpp"
#include "models/matrix/designs.hpp"
#include "models/matrix/rules.hpp"
#include "solver/dp/answer.hpp"

namespace oddsmith::api {

struct MatrixFindings {
  std::shared_ptr<const matrix::Rules> rules;
  Equilibrium optimum;
  std::optional<matrix::Analysis> analysis{};
  std::optional<matrix::Exploitation> against{};
  bool as_graph = false;  // who beats whom was asked for, in place of the text
};

// Strategies that each pick a number, at states named by numbers such as "6-4". They are shown as a grid,
// with a state's last number along the top.
struct ChoiceGrid {
  std::string player;
  std::string heading;
  std::vector<std::pair<std::string, int>> picks;
};

struct Report {
  Answer answer;
  std::optional<MatrixFindings> matrix{};
  std::optional<ChoiceGrid> choices{};  // shown in place of the answer's strategies
  bool with_distributions = false;      // they were asked for, even if the game has no measures
};

struct Designs {
  int size = 0;
  std::vector<matrix::Design> designs;
};

// What a tool gives.
using Listing = std::variant<Designs>;

}  // namespace oddsmith::api
