#include "models/werewolf/rules.hpp"

#include <algorithm>

#include "solver/error.hpp"

namespace oddsmith::werewolf {
namespace {

void refuse_contradictions(const Rules& rules) {
  const bool has_roles = rules.roles.count() > 0;
  if (rules.vote != Vote::ballots && rules.ballots != Ballots())
    throw InputError(message("{betrayal}, {bloc}, {tie}, {suspicion} and {captain} need {vote=ballots}"));
  if (rules.ballots.bloc && rules.ballots.betrayal != 0)
    throw InputError(message("give {betrayal} or {bloc}, not both"));
  if (has_roles && rules.vote == Vote::constant)
    throw InputError(message("{roles} go with {vote=uniform} or ballots, not with the constant vote"));
  if (has_roles && rules.ballots.suspicion.any())
    throw InputError(message("give {roles} or {suspicion}, not both"));
  if (rules.allow_skip && (has_roles || rules.vote != Vote::uniform))
    throw InputError(message("{allow-skip} needs {vote=uniform}, and no {roles}"));
}

void check_the_middle(const Rules& rules) {
  if (rules.cleared < 0) throw NoGameError(message("{cleared} cannot be negative"));
  if (rules.cleared == 0 && !rules.spent.any()) return;
  const Mention given{rules.cleared > 0 ? "cleared" : "spent"};
  if (rules.spent.any() && !rules.roles.witch) throw InputError(message("{spent} needs {roles=witch}"));
  if (rules.roles.cupid || rules.roles.thief)
    throw InputError(message("{} does not go with Cupid or the thief, who act before play", given));
  if (rules.ballots.suspicion.any()) throw InputError(message("give {} or {suspicion}, not both", given));
  if (rules.vote == Vote::constant || rules.allow_skip)
    throw InputError(message("{} goes with {vote=uniform} or ballots, and not with {allow-skip}", given));
  const int most = rules.players - rules.wolves - rules.roles.count() + (rules.roles.seer ? 1 : 0);
  if (rules.cleared > most) {
    throw NoGameError(
        message("{cleared=} is more than can be: the most is {}, which is {}every plain villager",
                rules.cleared, most, rules.roles.seer ? "the seer and " : ""));
  }
}

}  // namespace

int Roles::count() const {
  return static_cast<int>(
      std::ranges::count_if(role_cards, [&](const RoleCard& card) { return this->*card.dealt; }));
}

std::vector<std::string> Roles::names() const {
  std::vector<std::string> dealt;
  for (const RoleCard& card : role_cards) {
    if (this->*card.dealt) dealt.emplace_back(card.name);
  }
  return dealt;
}

Rules checked(Rules rules) {
  refuse_contradictions(rules);
  if (rules.wolves < 1 || rules.wolves >= rules.players) {
    throw NoGameError(
        message("{wolves=} among {} players is no game: it takes at least one wolf and one villager",
                rules.wolves, rules.players));
  }
  if (rules.roles.count() > rules.players - rules.wolves) {
    throw NoGameError(message("{roles} names {} cards, each for a villager, but the village has only {}",
                              rules.roles.count(), rules.players - rules.wolves));
  }
  if (rules.catch_chance < 0 || rules.catch_chance > 1)
    throw NoGameError(message("{catch} must be from 0 to 1"));
  const Suspicion& suspicion = rules.ballots.suspicion;
  if (rules.ballots.betrayal < 0 || suspicion.yesterday < 0 || suspicion.day_before < 0)
    throw NoGameError(message("{betrayal} and {suspicion} cannot be negative"));
  check_the_middle(rules);
  return rules;
}

bool is_plain(const Rules& rules) { return rules.vote != Vote::ballots && !follows_script(rules); }

bool follows_script(const Rules& rules) { return rules.roles.count() > 0 || rules.cleared > 0; }

int cleared_without_a_role(const Rules& rules) {
  return std::max(0, rules.cleared - (rules.roles.seer ? 1 : 0));
}

int villagers_needed(const Rules& rules) {
  return static_cast<int>(
      std::min<std::int64_t>(INT32_MAX, std::int64_t{rules.roles.count()} + cleared_without_a_role(rules)));
}

Schema schema_of(const Rules& rules) {
  Schema schema{{"wolves_win", "village_wins"}, {"days", "survivors"}};
  if (rules.roles.count() > 0) schema.outcomes.emplace_back("nobody_wins");
  if (rules.roles.cupid) schema.outcomes.emplace_back("lovers_win");
  schema.rules_break_ties = rules.allow_skip;
  return schema;
}

std::optional<int> usual_wolves(int players) {
  if (players <= 7) return 1;
  if (players <= 11) return 2;
  if (players <= 18) return 3;
  return std::nullopt;
}

}  // namespace oddsmith::werewolf
