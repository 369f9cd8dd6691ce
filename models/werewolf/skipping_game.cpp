#include "models/werewolf/skipping_game.hpp"

namespace oddsmith::werewolf {

Node<SkippingGame::State> SkippingGame::node(const State& state) const {
  const auto& [village, stage] = state;
  const Node<Village> plain = plain_.node(village);
  if (const auto* end = std::get_if<Terminal>(&plain)) return *end;
  if (village.phase == Phase::day && stage == Stage::undecided) {
    const Village spared{village.villagers, village.wolves, Phase::night};
    const Measures one_day{1};
    return Choice<State>{Player::minimizer, {{{village, Stage::voting}}, {{spared}, one_day}}};
  }
  Chance<State> chance;
  for (const Branch<Village>& branch : std::get<Chance<Village>>(plain).branches) {
    const Branch<State> same{branch.weight, {branch.next}, branch.measures};
    chance.branches.push_back(same);
  }
  return chance;
}

}  // namespace oddsmith::werewolf
