#include "models/werewolf/role_game.hpp"

#include <algorithm>

namespace oddsmith::werewolf {
namespace {

enum Standing { cleared_villager, suspect_villager, suspect_wolf, standings };

int faction_of(Traits traits) {
  const int first = (traits & trait::captain) != 0 ? int{standings} : 0;
  if ((traits & trait::cleared) != 0) return first + cleared_villager;
  return first + ((traits & trait::wolf) != 0 ? suspect_wolf : suspect_villager);
}

// Of a finished game, only the outcome and the number of survivors matter.
RoleGame::State finished(const Scene& scene) {
  RoleGame::State state{{.outcome = scene.outcome}};
  state.scene.living.add(0, scene.living.count());
  return state;
}

}  // namespace

RoleGame::RoleGame(Rules rules) : rules_(checked(std::move(rules))), script_(script_of(rules_)) {
  if (rules_.vote == Vote::ballots) election_.emplace(rules_.ballots, rules_.players);
}

Node<RoleGame::State> RoleGame::node(const State& state) const {
  const auto& [scene, draw, step] = state;
  if (scene.outcome != Scene::undecided) return Terminal{scene.outcome, 0, {0, scene.living.count()}};
  if (draw.gives == 0) return Chance<State>{{played_on(1, scene, step)}};
  Chance<State> chance;
  chance.branches.reserve(scene.living.groups().size() + 1);
  const std::vector<Weight>* odds = is_by_ballots(draw) ? &lynching_odds(scene.living) : nullptr;
  for (const auto& [traits, size] : scene.living.groups()) {
    if (!draw.among.holds(traits)) continue;
    Scene drawn = scene;
    drawn.living.give_one(traits, draw.gives);
    chance.branches.push_back(
        played_on(odds != nullptr ? (*odds)[faction_of(traits)] * size : size, std::move(drawn), step));
  }
  if (odds != nullptr && !odds->back().is_zero())
    chance.branches.push_back(played_on(odds->back(), scene, step));
  return chance;
}

// Takes steps until the game ends, or a draw can fall several ways.
Branch<RoleGame::State> RoleGame::played_on(Weight weight, Scene scene, std::size_t step) const {
  while (scene.outcome == Scene::undecided) {
    const Draw draw = script_.steps[step](scene, rules_);
    if (++step == script_.steps.size()) step = script_.repeat_from;
    if (draw.gives == 0) continue;
    const auto groups = scene.living.groups();
    const auto in_pool = [&](const Census::Group& group) { return draw.among.holds(group.traits); };
    const auto ways = std::ranges::count_if(groups, in_pool);
    if (ways > 1 || is_by_ballots(draw)) {
      const Measures days{std::exchange(scene.days, 0)};
      return {std::move(weight), {std::move(scene), draw, static_cast<std::uint16_t>(step)}, days};
    }
    if (ways == 1) scene.living.give_one(std::ranges::find_if(groups, in_pool)->traits, draw.gives);
  }
  return {std::move(weight), finished(scene), {scene.days}};
}

// The odds of one player of each faction, and last those of nobody.
const std::vector<Weight>& RoleGame::lynching_odds(const Census& living) const {
  Turnout turnout{};
  for (const auto& [traits, size] : living.groups()) turnout[faction_of(traits)] += size;
  std::vector<Weight>& odds = odds_[turnout];
  if (!odds.empty()) return odds;

  std::vector<Faction> factions;
  factions.reserve(faction_count);
  for (int f = 0; f < std::ssize(turnout); ++f) {
    factions.push_back({.wolves = f % standings == suspect_wolf,
                        .size = turnout[f],
                        .vote_weight = f % standings == cleared_villager ? 0 : 1,
                        .captain = f >= standings && turnout[f] > 0});
  }
  std::vector<Rational> shares(faction_count + 1);
  for (const auto& [result, ways] : election_->results(factions)) {
    if (result.lynched == Lynching::nobody) {
      shares.back() = ways;
    } else {
      shares[result.lynched] = ratio(ways, turnout[result.lynched]);
    }
  }
  return odds = weights_of(shares);
}

}  // namespace oddsmith::werewolf
