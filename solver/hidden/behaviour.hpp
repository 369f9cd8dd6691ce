#pragma once

#include <optional>
#include <vector>

#include "solver/hidden/views.hpp"

namespace oddsmith::hidden {

// One player's strategy, as a mix of moves in each information set that it can bring him to.
class Behaviour {
 public:
  // All that a player remembers: the set in which he last moved, and the position of his move in it.
  struct Memory {
    std::uint32_t set = UINT32_MAX;  // before his first move
    std::uint32_t move = 0;

    bool operator==(const Memory&) const = default;
  };

  struct Decision {
    Memory before;
    Sight sight;
    std::vector<Rational> probabilities;  // of the sight's moves
  };

  // Each set is followed by those that its moves lead to.
  const std::vector<Decision>& sets() const { return sets_; }

  std::optional<std::uint32_t> find(Memory before, ViewId view) const {
    return numbers_.find({before, view});
  }

  // The numbers of a view, a move, a view... ending with the set's own view.
  std::vector<std::uint32_t> history(std::uint32_t set) const;

  std::uint32_t add(Decision decision);

 private:
  struct Key {
    Memory before;
    ViewId view;

    bool operator==(const Key&) const = default;
  };

  std::vector<Decision> sets_;
  Numbering<Key> numbers_;
};

}  // namespace oddsmith::hidden
