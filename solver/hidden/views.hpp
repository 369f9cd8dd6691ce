#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "solver/game/graph.hpp"

namespace oddsmith::hidden {

// Equal views have equal numbers, and so have equal moves. The numbers need not be consecutive.
using ViewId = std::uint32_t;
using MoveId = std::uint32_t;

// What a player is faced with at one of his choices.
struct Sight {
  ViewId view = 0;
  // All different, in the order of the state's edges, rows or columns. If there are none, a move's number is
  // its position.
  std::vector<MoveId> moves{};

  bool operator==(const Sight&) const = default;
};

// What the players of an explored game see, with no trace of the game's own types.
class Views {
 public:
  virtual ~Views() = default;

  // Asked once for each state and each player who moves there. Nothing if the game does not say.
  virtual std::optional<Sight> sight(StateId state, Player player) = 0;

  virtual std::string view_name(ViewId view) const = 0;
  virtual std::string move_name(MoveId move) const { return std::to_string(move); }

  // Whether a view alone names an information set, so that an answer need not give what came before it.
  virtual bool views_name_sets() const { return false; }
};

}  // namespace oddsmith::hidden
