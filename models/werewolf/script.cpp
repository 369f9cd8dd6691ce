#include "models/werewolf/script.hpp"

#include "models/werewolf/roles.hpp"

namespace oddsmith::werewolf {
namespace {
namespace moderator {

using namespace trait;

Draw wolves_wake(Scene& scene, const Rules& /*rules*/) {
  scene.prey = {.without = wolf};
  return {};
}

Draw wolves_attack(Scene& scene, const Rules& /*rules*/) {
  scene.narrow_prey({cleared});
  return {std::exchange(scene.prey, {}), attacked | dying};
}

Draw night_ends(Scene& scene, const Rules& /*rules*/) {
  scene.living.take({attacked}, attacked);
  return {};
}

Draw day_breaks(Scene& scene, const Rules& /*rules*/) {
  ++scene.days;
  return {};
}

Draw village_votes(Scene& scene, const Rules& /*rules*/) {
  return scene.living.has({dying}) ? Draw{} : lynching;
}

Draw dead_are_buried(Scene& scene, const Rules& /*rules*/) {
  if (scene.living.has({dying | captain}))
    scene.fallen |= scene.living.has({captain | wolf}) ? captain | wolf : captain;
  scene.living.remove({dying});
  return {};
}

Draw end_is_tested(Scene& scene, const Rules& rules) {
  const int wolves = scene.living.count({wolf});
  const int villagers = scene.living.count() - wolves;
  if (wolves == 0) {
    scene.outcome = villagers == 0 ? nobody_wins : village_wins;
  } else if (villagers <= (rules.win == Win::parity ? wolves : 0)) {
    scene.outcome = wolves_win;
  }
  return {};
}

// The captain's title passes on, from a wolf to a wolf.
Draw title_passes(Scene& scene, const Rules& /*rules*/) {
  if ((scene.fallen & captain) == 0) return {};
  const Pool heirs{scene.fallen & wolf};
  scene.fallen &= ~(captain | wolf);
  return {heirs, captain};
}

using Steps = std::vector<Step>;

Steps joined(std::initializer_list<Steps> parts) {
  Steps all;
  for (const Steps& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

Script in_order(const std::vector<Role>& roles, Phase start) {
  const auto at = [&](Cue cue) {
    Steps steps;
    for (const Role& role : roles) {
      for (const auto& [when, step] : role.steps) {
        if (when == cue) steps.push_back(step);
      }
    }
    return steps;
  };
  const Steps deaths = joined({at(Cue::at_death), {dead_are_buried}});
  const Steps revenge = at(Cue::after_death).empty() ? Steps() : joined({at(Cue::after_death), deaths});
  const Steps settling = joined({at(Cue::ending), {end_is_tested, title_passes}});
  const Steps aftermath = joined({deaths, revenge, settling});

  const Steps before_play = joined({at(Cue::before_play), settling});
  const Steps attack =
      joined({{wolves_wake}, at(Cue::choosing_prey), {wolves_attack}, at(Cue::after_attack)});
  const Steps night = joined({at(Cue::dusk), attack, {night_ends}, aftermath});
  const Steps day =
      joined({{day_breaks}, at(Cue::before_vote), {village_votes}, at(Cue::after_vote), aftermath});
  return {start == Phase::night ? joined({before_play, night, day}) : joined({before_play, day, night}),
          before_play.size()};
}

}  // namespace moderator
}  // namespace

void Scene::narrow_prey(Pool pool) {
  const Pool narrower{prey.with | pool.with, prey.without | pool.without};
  if (living.has(narrower)) prey = narrower;
}

Script script_of(const Rules& rules) { return moderator::in_order(roles_in(rules.roles), rules.start); }

Scene first_scene(const Rules& rules) {
  Scene scene{.fallen = rules.ballots.captain ? trait::captain : Traits{0}};
  scene.living.add(trait::wolf, rules.wolves);
  scene.living.add(trait::cleared, cleared_without_a_role(rules));
  scene.living.add(0, rules.players - rules.wolves - villagers_needed(rules));
  for (const RoleCard& card : role_cards) {
    if (rules.roles.*card.dealt) scene.living.add(trait::card_of(card.dealt));
  }
  return scene;
}

}  // namespace oddsmith::werewolf
