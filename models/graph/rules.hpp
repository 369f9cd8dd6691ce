// A user's own game, given as its states.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <variant>
#include <vector>

#include "solver/game/node.hpp"

namespace oddsmith::graph {

using Place = std::uint32_t;  // a position in Rules::states

struct Ending {
  int outcome = 0;
  Rational payoff;
};

struct Draw {
  std::vector<Weight> weights;  // all positive
};

struct Decision {
  Player player = Player::maximizer;
  std::vector<std::string> moves;
};

struct Duel {
  std::vector<std::string> rows;
  std::vector<std::string> columns;
};

struct State {
  std::string name;
  std::variant<Ending, Draw, Decision, Duel> what;
  std::vector<Place> next;             // for each weight, move or cell, row by row
  std::vector<std::int64_t> measures;  // added at each visit
  std::vector<std::string>
      sees{};  // where information is hidden: the player's view, or the row's and column's
};

struct Rules {
  Schema schema;  // its last outcome is never_ends
  std::deque<State> states;
  Place start = 0;
  bool views_name_sets = false;  // whether a view alone tells which information set a state is in
};

}  // namespace oddsmith::graph
