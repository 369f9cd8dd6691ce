#include "solver/stats/agent.hpp"

#include <stdexcept>

namespace oddsmith {

Agent::Agent(hidden::Behaviour behaviour) : behaviour_(std::move(behaviour)) {
  for (const auto& set : behaviour_.sets()) lotteries_.emplace_back(set.probabilities);
}

hidden::MoveId Agent::move(Memory& memory, hidden::ViewId view, Random& random) const {
  const std::optional<std::uint32_t> set = behaviour_.find(memory, view);
  if (!set) throw std::logic_error("a simulated player saw what the solved game never shows him");
  memory = {*set, static_cast<std::uint32_t>(lotteries_[*set].draw(random))};
  return behaviour_.sets()[*set].sight.moves[memory.move];
}

}  // namespace oddsmith
