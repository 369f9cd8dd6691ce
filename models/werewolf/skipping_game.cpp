#include "models/werewolf/skipping_game.hpp"

namespace oddsmith::werewolf {

Node<SkippingGame::State> SkippingGame::node(const State& state) const {
  const auto& [village, stage] = state;
  if (!plain_.is_over(village) && stage == Stage::undecided) {
    const Measures one_day{1};
    return Choice<State>{Player::minimizer,
                         {{{village, Stage::voting}}, {{plain_.after_a_night(village)}, one_day}}};
  }
  const Node<Village> plain = plain_.node(village);
  if (const auto* end = std::get_if<Terminal>(&plain)) return *end;
  Chance<State> chance;
  for (const Branch<Village>& branch : std::get<Chance<Village>>(plain).branches) {
    const Branch<State> same{branch.weight, {branch.next}, branch.measures};
    chance.branches.push_back(same);
  }
  return chance;
}

}  // namespace oddsmith::werewolf
