#include "models/werewolf/habits.hpp"

namespace oddsmith::werewolf {

std::string habits_of(const Roles& roles) {
  std::string text =
      "These are the odds of one way of playing: everyone follows fixed habits, and nobody lies.";
  if (roles.seer) {
    text +=
        " The seer inspects at random, and speaks once she has found a wolf or is about to be lynched. The "
        "village believes her, and the wolves go for her and then for those whom she cleared.";
  }
  if (roles.witch) {
    text += roles.witch_heals == Heals::first ? " The witch saves the first victim"
                                              : " The witch saves only herself";
    if (roles.witch_poisons == Poisons::dying) text += ", and poisons at random when the wolves kill her.";
    if (roles.witch_poisons == Poisons::first) text += ", and poisons at random on the first night.";
    if (roles.witch_poisons == Poisons::never) text += ", and never poisons.";
  }
  if (roles.hunter) text += " The hunter shoots at random as he dies, if a wolf lives.";
  if (roles.cupid) text += " Cupid pairs at random, and the wolves spare a wolf's lover while they can.";
  if (roles.thief) text += " The thief takes a wolf's card if he can, and else a role's.";
  return text;
}

}  // namespace oddsmith::werewolf
