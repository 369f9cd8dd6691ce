// Each role of the state space in one place: its traits, its steps, and the cues at which it takes them.
#include "models/werewolf/roles.hpp"

#include <algorithm>

#include "models/werewolf/habits.hpp"

namespace oddsmith::werewolf {
namespace {
namespace parts {

using namespace trait;

// The thief takes the better of two undealt cards.

constexpr Traits thief = card_of(&Roles::thief);
constexpr Traits undealt = first_free;

Draw deck_grows(Scene& scene, const Rules& /*rules*/) {
  scene.living.add(0, 2);
  return {};
}

Draw card_is_put_aside(Scene& /*scene*/, const Rules& /*rules*/) { return {{.without = undealt}, undealt}; }

Draw thief_chooses(Scene& scene, const Rules& /*rules*/) {
  Traits wanted = wolf;
  while (wanted < first_free && !scene.living.has({undealt | wanted})) wanted <<= 1;
  scene.living.remove({undealt});
  if (wanted < first_free) scene.living.give({thief}, wanted);
  scene.living.take({thief}, thief);
  return {};
}

Role the_thief(const Roles& /*roles*/) {
  return {&Roles::thief,
          {{Cue::before_play, deck_grows},
           {Cue::before_play, card_is_put_aside},
           {Cue::before_play, card_is_put_aside},
           {Cue::before_play, thief_chooses}},
          {"The thief takes a wolf's card if he can, and else a role's."}};
}

// Cupid makes two lovers, who die together.

constexpr Traits cupid = card_of(&Roles::cupid);
constexpr Traits lover = undealt << 1;

Draw cupid_aims(Scene& scene, const Rules& /*rules*/) {
  return scene.living.has({cupid}) ? Draw{{}, lover} : Draw{};
}

Draw cupid_aims_again(Scene& scene, const Rules& /*rules*/) {
  scene.living.take({cupid}, cupid);
  return scene.living.has({lover}) ? Draw{{.without = lover}, lover} : Draw{};
}

Draw wolves_spare_a_lover(Scene& scene, const Rules& /*rules*/) {
  if (scene.living.has({wolf | lover})) scene.narrow_prey({.without = lover});
  return {};
}

Draw lovers_die_together(Scene& scene, const Rules& /*rules*/) {
  if (scene.living.has({lover | dying})) scene.living.give({lover}, dying);
  return {};
}

Draw lovers_are_left_alone(Scene& scene, const Rules& /*rules*/) {
  if (scene.living.count({wolf | lover}) == 1 && scene.living.count() == 2) scene.outcome = lovers_win;
  return {};
}

Role the_cupid(const Roles& /*roles*/) {
  return {&Roles::cupid,
          {{Cue::before_play, cupid_aims},
           {Cue::before_play, cupid_aims_again},
           {Cue::choosing_prey, wolves_spare_a_lover},
           {Cue::at_death, lovers_die_together},
           {Cue::ending, lovers_are_left_alone}},
          {"Cupid pairs at random, and the wolves spare a wolf's lover while they can."}};
}

// The seer keeps silent until she finds a wolf or is about to be lynched.

constexpr Traits seer = card_of(&Roles::seer);
constexpr Traits inspected = lover << 1;  // she knows his card, and has not vouched for him

Draw seer_has_spoken(Scene& scene, const Rules& rules) {
  if (rules.cleared > 0) scene.living.give({seer}, cleared);
  return {};
}

Draw seer_inspects(Scene& scene, const Rules& /*rules*/) {
  return scene.living.has({seer}) ? Draw{{.without = seer | inspected | cleared}, inspected} : Draw{};
}

Draw wolves_hunt_the_seer(Scene& scene, const Rules& /*rules*/) {
  scene.narrow_prey({seer | cleared});
  return {};
}

void vouch(Census& living) {
  living.give({seer, cleared}, cleared);
  living.give({inspected, wolf}, cleared);
  living.take({cleared | inspected}, inspected);
}

Draw seer_speaks(Scene& scene, const Rules& /*rules*/) {
  if (scene.living.has({wolf | inspected}) || scene.living.has({seer | cleared})) vouch(scene.living);
  return {{wolf | inspected}, dying};
}

Draw seer_pleads(Scene& scene, const Rules& /*rules*/) {
  if (!scene.living.has({seer | dying})) return {};
  scene.living.take({seer}, dying);
  vouch(scene.living);
  return lynching;
}

Draw secrets_die_with_seer(Scene& scene, const Rules& /*rules*/) {
  if (scene.living.has({seer | dying})) scene.living.take({inspected}, inspected);
  return {};
}

Role the_seer(const Roles& /*roles*/) {
  return {&Roles::seer,
          {{Cue::before_play, seer_has_spoken},
           {Cue::dusk, seer_inspects},
           {Cue::choosing_prey, wolves_hunt_the_seer},
           {Cue::before_vote, seer_speaks},
           {Cue::after_vote, seer_pleads},
           {Cue::at_death, secrets_die_with_seer}},
          {"The seer inspects at random, and speaks once she has found a wolf or is about to be lynched.",
           "The village believes her, and the wolves go for her and then for those whom she cleared."}};
}

// The witch has one cure and one poison.

constexpr Traits witch = card_of(&Roles::witch);
constexpr Traits cure = inspected << 1;
constexpr Traits poison = cure << 1;

Draw witch_brews(Scene& scene, const Rules& rules) {
  if (!rules.spent.cure) scene.living.give({witch}, cure);
  if (!rules.spent.poison && rules.roles.witch_poisons != Poisons::never) scene.living.give({witch}, poison);
  return {};
}

Draw witch_heals(Scene& scene, const Rules& rules) {
  const Traits deserving = rules.roles.witch_heals == Heals::first ? attacked : attacked | witch;
  if (!scene.living.has({cure}) || !scene.living.has({deserving})) return {};
  scene.living.take({attacked}, dying);
  scene.living.take({witch}, cure);
  return {};
}

Draw witch_poisons(Scene& scene, const Rules& rules) {
  const bool is_time = rules.roles.witch_poisons == Poisons::first || scene.living.has({witch | dying});
  if (!is_time || !scene.living.has({poison})) return {};
  scene.living.take({witch}, poison);
  return {{.without = witch | attacked | cleared}, dying};
}

Draw witch_retires(Scene& scene, const Rules& /*rules*/) {
  scene.living.take({witch, cure | poison}, witch);
  return {};
}

Role the_witch(const Roles& roles) {
  std::string habit =
      roles.witch_heals == Heals::first ? "The witch saves the first victim" : "The witch saves only herself";
  if (roles.witch_poisons == Poisons::dying) habit += ", and poisons at random when the wolves kill her.";
  if (roles.witch_poisons == Poisons::first) habit += ", and poisons at random on the first night.";
  if (roles.witch_poisons == Poisons::never) habit += ", and never poisons.";
  return {&Roles::witch,
          {{Cue::before_play, witch_brews},
           {Cue::after_attack, witch_heals},
           {Cue::after_attack, witch_poisons},
           {Cue::after_attack, witch_retires}},
          {habit}};
}

// The hunter takes someone with him.

constexpr Traits hunter = card_of(&Roles::hunter);

Draw hunter_falls(Scene& scene, const Rules& /*rules*/) {
  if (scene.living.has({hunter | dying})) scene.fallen |= hunter;
  return {};
}

Draw hunter_shoots(Scene& scene, const Rules& /*rules*/) {
  if ((scene.fallen & hunter) == 0) return {};
  scene.fallen &= ~hunter;
  return scene.living.has({wolf}) ? Draw{{.without = cleared}, dying} : Draw{};
}

Role the_hunter(const Roles& /*roles*/) {
  return {&Roles::hunter,
          {{Cue::at_death, hunter_falls}, {Cue::after_death, hunter_shoots}},
          {"The hunter shoots at random as he dies, if a wolf lives."}};
}

// The doctor protects one player each night. He chooses blind, so he may as well do it after the attack.

constexpr Traits doctor = card_of(&Roles::doctor);
constexpr Traits guarded = poison << 1;

Draw wolves_expect_the_doctor(Scene& scene, const Rules& /*rules*/) {
  if (scene.living.has({doctor}) && scene.living.has({seer | cleared})) scene.narrow_prey({.without = seer});
  return {};
}

Draw doctor_protects(Scene& scene, const Rules& /*rules*/) {
  if (!scene.living.has({doctor})) return {};
  return {scene.living.has({seer | cleared}) ? Pool{seer} : Pool{.without = doctor}, guarded, Draw::lot,
          attacked | dying};
}

Draw guarded_player_lives(Scene& scene, const Rules& /*rules*/) {
  scene.living.take({guarded}, guarded | attacked | dying);
  return {};
}

Role the_doctor(const Roles& roles) {
  return {&Roles::doctor,
          {{Cue::choosing_prey, wolves_expect_the_doctor},
           {Cue::after_attack, doctor_protects},
           {Cue::after_attack, guarded_player_lives}},
          {roles.seer ? "The doctor protects another player at random, or the seer once she has spoken. The "
                        "wolves then leave her alone while they can."
                      : "The doctor protects another player at random."}};
}

constexpr std::array in_calling_order{the_thief, the_cupid, the_doctor, the_seer, the_witch, the_hunter};
static_assert(in_calling_order.size() == role_cards.size());

}  // namespace parts
}  // namespace

std::vector<Role> roles_in(const Roles& roles) {
  std::vector<Role> dealt;
  for (const auto make : parts::in_calling_order) {
    if (Role role = make(roles); roles.*role.dealt) dealt.push_back(std::move(role));
  }
  return dealt;
}

std::vector<std::string> habits_of(const Roles& roles) {
  if (roles.count() == 0) return {};
  std::vector<Role> dealt = roles_in(roles);
  std::ranges::sort(dealt, {}, [](const Role& role) { return position_of(role.dealt); });
  std::vector<std::string> text{
      "These are the odds of one way of playing: everyone follows fixed habits, and nobody lies."};
  for (const Role& role : dealt) text.insert(text.end(), role.habits.begin(), role.habits.end());
  return text;
}

}  // namespace oddsmith::werewolf
