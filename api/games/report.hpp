// What solving gives: an Answer, and what some games have to say beyond it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "api/options/parameters.hpp"
#include "models/matrix/analysis.hpp"
#include "models/matrix/designs.hpp"
#include "models/matrix/rules.hpp"
#include "models/werewolf/decks.hpp"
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
  std::vector<Value> taken{};           // for a chain of Risk, the probability that each territory is
};

struct Designs {
  int size = 0;
  std::vector<matrix::Design> designs;
};

struct Decks {
  Parameters parameters;
  std::string title;
  std::vector<werewolf::Deck> decks;  // the fairest first
  std::size_t tried = 0;
  std::vector<std::string> notes{};
};

// What a tool gives.
using Listing = std::variant<Designs, Decks>;

}  // namespace oddsmith::api
