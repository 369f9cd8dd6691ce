#include "models/werewolf/rules.hpp"

#include <fmt/core.h>

#include "solver/error.hpp"

namespace oddsmith::werewolf {

Rules checked(Rules rules) {
  if (rules.wolves < 1 || rules.wolves >= rules.players) {
    throw NoGameError(
        fmt::format("--wolves {} among {} players is no game: it takes at least one wolf and one villager",
                    rules.wolves, rules.players));
  }
  if (rules.catch_chance < 0 || rules.catch_chance > 1) throw NoGameError("--catch must be from 0 to 1");
  return rules;
}

Schema schema_of(const Rules& /*rules*/) { return {{"wolves_win", "village_wins"}, {"days", "survivors"}}; }

std::optional<int> usual_wolves(int players) {
  if (players <= 7) return 1;
  if (players <= 11) return 2;
  if (players <= 18) return 3;
  return std::nullopt;
}

}  // namespace oddsmith::werewolf
