// Werewolf. Each night the wolves kill a villager. Each day everyone alive lynches one of the living.
// The end is tested before play and after each night's and each day's deaths: the village wins once no wolf
// lives, and the wolves once no villager does or, under the parity rule, once they are as many as the
// villagers. docs/werewolf.md has the rules of the ballots and the roles in full.
#pragma once

#include <array>
#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/game/node.hpp"

// NOLINTBEGIN(readability-implicit-bool-conversion): it mistakes a defaulted <=> of bools for one
namespace oddsmith::werewolf {

enum class Win { elimination, parity };
enum class Phase { night, day };

// uniform: all the living are equally likely to be lynched. constant: a wolf is, with a fixed probability.
// ballots: each of the living votes for one other, and the most votes is lynched.
enum class Vote { uniform, constant, ballots };

enum class Tie { random, none };
enum class Heals { first, self };
enum class Poisons { dying, first, never };

// Nobody wins only with roles, and the lovers only with Cupid.
enum Outcome { wolves_win, village_wins, nobody_wins, lovers_win };

// What a villager adds to the weight of a player who voted for a lynched villager.
struct Suspicion {
  Rational yesterday = 0;
  Rational day_before = 0;

  bool any() const { return yesterday != 0 || day_before != 0; }
  std::strong_ordering operator<=>(const Suspicion&) const = default;
};

// A voter draws one other player, in proportion to weights that are 1 unless stated here.
struct Ballots {
  Rational betrayal = 0;  // a wolf's weight for another wolf
  bool bloc = false;      // instead, all the wolves vote for one villager
  Tie tie = Tie::random;
  Suspicion suspicion{};
  bool captain = false;  // one player's vote counts twice

  std::strong_ordering operator<=>(const Ballots&) const = default;
};

// The special cards, dealt to villagers.
struct Roles {
  bool seer = false;
  bool witch = false;
  bool hunter = false;
  bool cupid = false;
  bool thief = false;
  Heals witch_heals = Heals::first;
  Poisons witch_poisons = Poisons::dying;
  bool doctor = false;

  int count() const;
  std::vector<std::string> names() const;  // in the order of role_cards
  std::strong_ordering operator<=>(const Roles&) const = default;
};

struct RoleCard {
  std::string_view name;
  bool Roles::*dealt;
  std::string_view other_name{};
};

// Plain cards that are shuffled in beyond one for each player.
inline int undealt_cards(const Roles& roles) { return roles.thief ? 2 : 0; }

// Every role, in the order in which the thief prefers their cards.
inline constexpr std::array role_cards{
    RoleCard{"seer", &Roles::seer, "cop"}, RoleCard{"witch", &Roles::witch},
    RoleCard{"hunter", &Roles::hunter},    RoleCard{"cupid", &Roles::cupid},
    RoleCard{"thief", &Roles::thief},      RoleCard{"doctor", &Roles::doctor, "guard"},
};

constexpr std::size_t position_of(bool Roles::*role) {
  std::size_t position = 0;
  while (role_cards.at(position).dealt != role) ++position;
  return position;
}

// What the witch has used.
struct Spent {
  bool cure = false;
  bool poison = false;

  bool any() const { return cure || poison; }
  std::strong_ordering operator<=>(const Spent&) const = default;
};

struct Rules {
  int players = 0;
  int wolves = 0;
  Win win = Win::elimination;
  Phase start = Phase::night;
  Vote vote = Vote::uniform;
  Rational catch_chance = ratio(1, 2);  // of the constant vote
  Ballots ballots{};                    // of the vote by ballots
  Roles roles{};
  bool allow_skip = false;  // the village lynches nobody when that raises its chance

  // For the middle of a game, where the members above describe those who live.
  int cleared = 0;  // in public: the seer first, then plain villagers. She has inspected just those
  Spent spent{};

  std::strong_ordering operator<=>(const Rules&) const = default;
};

// The rules, if they make a game. Throws NoGameError if not, and InputError if they contradict each other.
Rules checked(Rules rules);

// Whether only the numbers of the living matter: there are no ballots, no roles and nobody cleared.
bool is_plain(const Rules& rules);

// Whether some players have a role or are cleared.
bool follows_script(const Rules& rules);

int cleared_without_a_role(const Rules& rules);

// For the roles and the cleared.
int villagers_needed(const Rules& rules);

// The measures are the days played and the survivors.
Schema schema_of(const Rules& rules);

// The wolves that the box recommends, up to 18 players.
std::optional<int> usual_wolves(int players);

}  // namespace oddsmith::werewolf
// NOLINTEND(readability-implicit-bool-conversion)
