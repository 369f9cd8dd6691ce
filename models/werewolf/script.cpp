// Each role's habits, and at the end the order in which they are called. A new role is a trait, a card in
// deck_of(), and its steps. A step drops the traits that no rule will read again, so that states merge.
#include "models/werewolf/script.hpp"

namespace oddsmith::werewolf {
namespace {
namespace calls {

using namespace trait;

Company deck_of(const Rules& rules) {
  const Roles& roles = rules.roles;
  Company deck;
  deck.add(wolf, rules.wolves);
  deck.add(0, rules.players - rules.wolves - roles.count());
  if (roles.seer) deck.add(seer);
  if (roles.witch) deck.add(roles.witch_poisons == Poisons::never ? witch | cure : witch | cure | poison);
  if (roles.hunter) deck.add(hunter);
  if (roles.cupid) deck.add(cupid);
  if (roles.thief) deck.add(thief);
  return deck;
}

// The thief takes the better of the two undealt cards.

Company after_theft(Company dealt, Traits first, Traits second) {
  for (const Traits wanted : {wolf, seer, witch, hunter, cupid}) {
    if (((first | second) & wanted) == 0) continue;
    dealt.give({thief}, (first & wanted) != 0 ? first : second);
    break;
  }
  dealt.take({thief}, thief);
  return dealt;
}

// Cupid makes two lovers, who die together.

Draw cupid_aims(Scene& scene, const Rules& /*rules*/) {
  return scene.living.has({cupid}) ? Draw{{}, lover} : Draw{};
}

Draw cupid_aims_again(Scene& scene, const Rules& /*rules*/) {
  scene.living.take({cupid}, cupid);
  return scene.living.has({lover}) ? Draw{{.without = lover}, lover} : Draw{};
}

Draw lovers_die_together(Scene& scene, const Rules& /*rules*/) {
  if (scene.living.has({lover | dying})) scene.living.give({lover}, dying);
  return {};
}

// The wolves spare a wolf's lover while they can, and go for the seer and then for those whom she cleared.

Draw wolves_attack(Scene& scene, const Rules& /*rules*/) {
  const bool spare_lover = scene.living.has({wolf | lover}) && scene.living.has({.without = wolf | lover});
  const Traits spared = spare_lover ? wolf | lover : wolf;
  for (const Pool prey : {Pool{seer | cleared, spared}, Pool{cleared, spared}}) {
    if (scene.living.has(prey)) return {prey, attacked | dying};
  }
  return {{.without = spared}, attacked | dying};
}

// The witch has one cure and one poison.

Draw witch_acts(Scene& scene, const Rules& rules) {
  Company& living = scene.living;
  if (living.has({cure}) && (rules.roles.witch_heals == Heals::first || living.has({witch | attacked}))) {
    living.take({attacked}, dying);
    living.take({witch}, cure);
  }
  const bool is_time = rules.roles.witch_poisons == Poisons::first || living.has({witch | dying});
  if (!is_time || !living.has({poison})) return {};
  living.take({witch}, poison);
  return {{.without = witch | attacked | cleared}, dying};
}

Draw witch_retires(Scene& scene, const Rules& /*rules*/) {
  scene.living.take({witch, cure | poison}, witch);
  return {};
}

// The village lynches a wolf whom the seer has found, or else votes on those who are not cleared.

Draw village_votes(Scene& scene, const Rules& /*rules*/) {
  if (scene.living.has({wolf | inspected})) return {{wolf | inspected}, dying};
  return {{.without = cleared}, dying, Draw::vote};
}

// The seer keeps silent until she finds a wolf or is about to be lynched.

Draw seer_inspects(Scene& scene, const Rules& /*rules*/) {
  return scene.living.has({seer}) ? Draw{{.without = seer | inspected | cleared}, inspected} : Draw{};
}

void vouch(Company& living) {
  living.give({seer}, cleared);
  living.give({inspected, wolf}, cleared);
  living.take({cleared | inspected}, inspected);
}

Draw seer_speaks(Scene& scene, const Rules& /*rules*/) {
  if (scene.living.has({wolf | inspected}) || scene.living.has({seer | cleared})) vouch(scene.living);
  return {};
}

Draw seer_pleads(Scene& scene, const Rules& rules) {
  if (!scene.living.has({seer | dying})) return {};
  scene.living.take({seer}, dying);
  vouch(scene.living);
  return village_votes(scene, rules);
}

Draw secrets_die_with_seer(Scene& scene, const Rules& /*rules*/) {
  if (!scene.living.has({seer})) scene.living.take({inspected}, inspected);
  return {};
}

// The hunter takes someone with him.

Draw hunter_shoots(Scene& scene, const Rules& /*rules*/) {
  if ((scene.fallen & hunter) == 0) return {};
  scene.fallen &= ~hunter;
  return scene.living.has({wolf}) ? Draw{{.without = cleared}, dying} : Draw{};
}

// The captain's title passes on, from a wolf to a wolf.

Draw title_passes(Scene& scene, const Rules& /*rules*/) {
  if ((scene.fallen & captain) == 0) return {};
  const Pool heirs{static_cast<Traits>(scene.fallen & wolf)};
  scene.fallen &= ~(captain | wolf);
  return {heirs, captain};
}

// The moderator's own steps.

Draw day_breaks(Scene& scene, const Rules& /*rules*/) {
  ++scene.days;
  return {};
}

Draw dead_are_buried(Scene& scene, const Rules& /*rules*/) {
  if (scene.living.has({dying})) {
    if (scene.living.has({dying | hunter})) scene.fallen |= hunter;
    if (scene.living.has({dying | captain})) scene.fallen |= captain;
    if (scene.living.has({dying | captain | wolf})) scene.fallen |= wolf;
    scene.living.remove({dying});
  }
  scene.living.take({attacked}, attacked);
  return {};
}

Draw end_is_tested(Scene& scene, const Rules& rules) {
  const int wolves = scene.living.count({wolf});
  const int villagers = scene.living.count() - wolves;
  if (wolves == 0) {
    scene.outcome = villagers == 0 ? nobody_wins : village_wins;
  } else if (wolves == 1 && villagers == 1 && scene.living.has({lover})) {
    scene.outcome = lovers_win;
  } else if (villagers <= (rules.win == Win::parity ? wolves : 0)) {
    scene.outcome = wolves_win;
  }
  return {};
}

using Steps = std::vector<Step>;

Steps joined(std::initializer_list<Steps> parts) {
  Steps all;
  for (const Steps& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

Script in_order(Phase start) {
  const Steps deaths{lovers_die_together, dead_are_buried, secrets_die_with_seer};
  const Steps aftermath = joined({deaths, {hunter_shoots}, deaths, {end_is_tested, title_passes}});
  const Steps before_play{cupid_aims, cupid_aims_again, end_is_tested, title_passes};
  const Steps night = joined({{seer_inspects, wolves_attack, witch_acts, witch_retires}, aftermath});
  const Steps day = joined({{day_breaks, seer_speaks, village_votes, seer_pleads}, aftermath});
  return {start == Phase::night ? joined({before_play, night, day}) : joined({before_play, day, night}),
          before_play.size()};
}

}  // namespace calls
}  // namespace

Script script_of(const Rules& rules) { return calls::in_order(rules.start); }

Chance<Scene> deals(const Rules& rules) {
  const Traits vacant_title = rules.ballots.captain ? trait::captain : 0;
  Company deck = calls::deck_of(rules);
  if (!rules.roles.thief) return certainly(Scene{deck, vacant_title});

  deck.add(0, 2);
  Chance<Scene> chance;
  for (const Company::Group& first : deck.groups()) {
    Company rest = deck;
    rest.add(first.traits, -1);
    for (const Company::Group& second : rest.groups()) {
      Company dealt = rest;
      dealt.add(second.traits, -1);
      chance.branches.push_back(
          {first.size * second.size, {calls::after_theft(dealt, first.traits, second.traits), vacant_title}});
    }
  }
  return chance;
}

}  // namespace oddsmith::werewolf
