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
  RoleGame::State state{{.days = scene.days, .outcome = scene.outcome}};
  state.scene.living.add(0, scene.living.count());
  return state;
}

}  // namespace

RoleGame::RoleGame(Rules rules) : rules_(checked(std::move(rules))), script_(script_of(rules_)) {
  if (rules_.vote == Vote::ballots) election_.emplace(rules_.ballots, rules_.players);
}

// The results of a draw and of any that follow it at once.
class RoleGame::Results {
 public:
  void add(State next, const Weight& ways, const Weight& total) {
    const Weight common = least_common_multiple(total_, total);
    if (common != total_) {
      for (Branch<State>& branch : chance_.branches)
        branch.weight = branch.weight * exact_quotient(common, total_);
      total_ = common;
    }
    const Measures days{std::exchange(next.scene.days, 0)};
    const auto same = std::ranges::find_if(chance_.branches, [&](const Branch<State>& branch) {
      return branch.next == next && branch.measures == days;
    });
    const Weight weight = ways * exact_quotient(total_, total);
    same != chance_.branches.end() ? void(same->weight += weight)
                                   : chance_.branches.push_back({weight, std::move(next), days});
  }

  Chance<State> chance() && { return std::move(chance_); }

 private:
  Chance<State> chance_;
  Weight total_ = 1;
};

Node<RoleGame::State> RoleGame::node(const State& state) const {
  const auto& [scene, draw, step] = state;
  if (scene.outcome != Scene::undecided) return Terminal{scene.outcome, 0, {0, scene.living.count()}};
  Results results;
  draw.gives == 0 ? results.add(played_on(scene, step), 1, 1) : make_draw(state, 1, 1, results);
  return std::move(results).chance();
}

auto RoleGame::falls_of(const Census& living, const Draw& draw) const -> Falls {
  const std::vector<Weight>* odds = is_by_ballots(draw) ? &lynching_odds(living) : nullptr;
  Falls falls;
  for (const Census::Group& group : living.groups()) {
    if (!draw.among.holds(group.traits)) continue;
    const auto alike = std::ranges::find_if(falls, [&](const Fall& fall) {
      return draw.tells_apart != 0 && ((*fall.drawn ^ group.traits) & draw.tells_apart) == 0;
    });
    Fall& fall = alike != falls.end() ? *alike : falls.emplace_back(Fall{group.traits});
    fall.ways += odds != nullptr ? (*odds)[faction_of(group.traits)] * group.size : group.size;
  }
  if (odds != nullptr && !odds->back().is_zero()) falls.push_back({std::nullopt, odds->back()});
  return falls;
}

// Play comes to a draw between the wolves' attack and the morning in hardly more than one way. So that is
// made at once, and needs no state.
void RoleGame::make_draw(const State& state, const Weight& ways, const Weight& total,
                         Results& results) const {
  const Falls falls = falls_of(state.scene.living, state.draw);
  Weight all;
  for (const Fall& fall : falls) all += fall.ways;
  for (const Fall& fall : falls) {
    Scene drawn = state.scene;
    if (fall.drawn) drawn.living.give_one(*fall.drawn, state.draw.gives);
    State next = played_on(std::move(drawn), state.step);
    if (next.scene.living.has({trait::attacked})) {
      make_draw(next, ways * fall.ways, total * all, results);
    } else {
      results.add(std::move(next), ways * fall.ways, total * all);
    }
  }
}

// Takes steps until the game ends, or a draw can fall several ways.
RoleGame::State RoleGame::played_on(Scene scene, std::size_t step) const {
  while (scene.outcome == Scene::undecided) {
    const Draw draw = script_.steps[step](scene, rules_);
    if (++step == script_.steps.size()) step = script_.repeat_from;
    if (draw.gives == 0) continue;
    const auto groups = scene.living.groups();
    const auto in_pool = [&](const Census::Group& group) { return draw.among.holds(group.traits); };
    const auto ways = std::ranges::count_if(groups, in_pool);
    if (ways > 1 || is_by_ballots(draw)) return {std::move(scene), draw, static_cast<std::uint16_t>(step)};
    if (ways == 1) scene.living.give_one(std::ranges::find_if(groups, in_pool)->traits, draw.gives);
  }
  return finished(scene);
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
      shares.back() = ways.integer();
    } else {
      shares[result.lynched] = ratio(ways.integer(), turnout[result.lynched]);
    }
  }
  return odds = weights_of(shares);
}

}  // namespace oddsmith::werewolf
