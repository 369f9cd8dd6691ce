#pragma once

#include <map>
#include <string>
#include <utility>

#include "solver/game/node.hpp"

namespace oddsmith::api {

// What a text calls the players of a game with hidden information, and any sets that are known by a number.
struct StrategyNames {
  std::string maximizer = "max";
  std::string minimizer = "min";
  std::map<std::pair<Player, std::string>, std::string> sets{};  // by player and view
};

}  // namespace oddsmith::api
