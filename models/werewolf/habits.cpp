#include "models/werewolf/habits.hpp"

namespace oddsmith::werewolf {
namespace {

std::string habits_of_witch(const Roles& roles) {
  const std::string heals =
      roles.witch_heals == Heals::first ? "The witch saves the first victim" : "The witch saves only herself";
  if (roles.witch_poisons == Poisons::dying)
    return heals + ", and poisons at random when the wolves kill her.";
  if (roles.witch_poisons == Poisons::first) return heals + ", and poisons at random on the first night.";
  return heals + ", and never poisons.";
}

}  // namespace

std::vector<std::string> habits_of(const Roles& roles) {
  if (roles.count() == 0) return {};
  std::vector<std::string> text{
      "These are the odds of one way of playing: everyone follows fixed habits, and nobody lies."};
  if (roles.seer) {
    text.emplace_back(
        "The seer inspects at random, and speaks once she has found a wolf or is about to be lynched.");
    text.emplace_back(
        "The village believes her, and the wolves go for her and then for those whom she cleared.");
  }
  if (roles.witch) text.push_back(habits_of_witch(roles));
  if (roles.hunter) text.emplace_back("The hunter shoots at random as he dies, if a wolf lives.");
  if (roles.cupid)
    text.emplace_back("Cupid pairs at random, and the wolves spare a wolf's lover while they can.");
  if (roles.thief) text.emplace_back("The thief takes a wolf's card if he can, and else a role's.");
  return text;
}

}  // namespace oddsmith::werewolf
