#include "solver/hidden/behaviour.hpp"

#include <algorithm>

namespace oddsmith::hidden {

std::vector<std::uint32_t> Behaviour::history(std::uint32_t set) const {
  std::vector<std::uint32_t> history{sets_[set].sight.view};
  for (Memory at = sets_[set].before; at != Memory(); at = sets_[at.set].before) {
    history.push_back(sets_[at.set].sight.moves[at.move]);
    history.push_back(sets_[at.set].sight.view);
  }
  std::ranges::reverse(history);
  return history;
}

std::uint32_t Behaviour::add(Decision decision) {
  const Key key{decision.before, decision.sight.view};
  sets_.push_back(std::move(decision));
  return numbers_.number(key);
}

}  // namespace oddsmith::hidden
