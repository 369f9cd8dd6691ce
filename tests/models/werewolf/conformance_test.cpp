#include "tests/models/conformance.hpp"

#include "models/werewolf/ballot_game.hpp"
#include "models/werewolf/role_game.hpp"
#include "models/werewolf/skipping_game.hpp"
#include "models/werewolf/werewolf.hpp"

namespace oddsmith::werewolf {
namespace {

bool heads(Random& random) { return random.below(2) == 0; }

Rules any_plain_rules(Random& random) {
  const int players = 2 + random.below(7);
  return {players, 1 + random.below(std::min(3, players / 2)), Win(random.below(2)), Phase(random.below(2))};
}

void add_any_ballots(Rules& rules, Random& random) {
  rules.vote = Vote::ballots;
  rules.ballots = {.bloc = random.below(3) == 0, .tie = Tie(random.below(2)), .captain = heads(random)};
  if (!rules.ballots.bloc) rules.ballots.betrayal = ratio(random.below(4), 2);
}

void add_any_roles(Rules& rules, Random& random) {
  do {
    rules.roles = {.witch_heals = Heals(random.below(2)), .witch_poisons = Poisons(random.below(3))};
    for (const RoleCard& card : role_cards) rules.roles.*card.dealt = heads(random);
  } while (rules.roles.count() == 0 || rules.roles.count() > rules.players - rules.wolves);
  // Games with cycles have a test of their own, on smaller villages.
  if (rules.roles.doctor) rules.ballots.tie = Tie::random;
}

template <class AddRules>
void expect_all_conform(int games, const AddRules& add_rules) {
  Random random(1);
  for (int game = 0; game < games; ++game) {
    SCOPED_TRACE(game);
    Rules rules = any_plain_rules(random);
    add_rules(rules, random);
    expect_conforms([&](const Query& query) { return solve(rules, query); }, simulator(rules), 4000);
  }
}

TEST(WerewolfConformance, PlainGames) {
  expect_all_conform(12, [](Rules& rules, Random& random) {
    rules.allow_skip = heads(random);
    if (!rules.allow_skip && heads(random)) rules.vote = Vote::constant;
    rules.catch_chance = ratio(random.below(5), 4);
  });
}

TEST(WerewolfConformance, BallotsWithAndWithoutSuspicion) {
  expect_all_conform(24, [](Rules& rules, Random& random) {
    add_any_ballots(rules, random);
    rules.ballots.suspicion = {ratio(5 * random.below(3), 2), 7 * random.below(2)};
  });
}

TEST(WerewolfConformance, RolesUnderEitherVote) {
  expect_all_conform(48, [](Rules& rules, Random& random) {
    if (heads(random)) add_any_ballots(rules, random);
    add_any_roles(rules, random);
  });
}

TEST(WerewolfConformance, TheDoctorWhereTiesSpareEveryone) {
  expect_all_conform(8, [](Rules& rules, Random& random) {
    rules.players = 4 + random.below(2);
    rules.wolves = 1 + random.below(2);
    add_any_ballots(rules, random);
    rules.ballots.tie = Tie::none;
    rules.roles.*role_cards[random.below(role_cards.size())].dealt = true;
    rules.roles.doctor = true;
  });
}

TEST(WerewolfConformance, TheMiddleOfAGame) {
  expect_all_conform(32, [](Rules& rules, Random& random) {
    if (heads(random)) add_any_ballots(rules, random);
    add_any_roles(rules, random);
    rules.roles.cupid = rules.roles.thief = false;
    rules.cleared =
        random.below(rules.players - rules.wolves - rules.roles.count() + (rules.roles.seer ? 2 : 1));
    if (rules.roles.witch) rules.spent = {heads(random), heads(random)};
  });
}

TEST(WerewolfConformance, EveryStateSpaceIsSound) {
  expect_sound(PlainGame({12, 3}));
  expect_sound(SkippingGame({.players = 12, .wolves = 3, .allow_skip = true}));
  Rules rules{.players = 6,
              .wolves = 2,
              .vote = Vote::ballots,
              .ballots = {.tie = Tie::none, .suspicion = {2, 1}, .captain = true}};
  expect_sound(BallotGame(rules));
  rules.players = 7;
  rules.ballots.suspicion = {};
  rules.roles = {true, true, true, true, true};
  expect_sound(RoleGame(rules));
  expect_sound(RoleGame({.players = 8, .wolves = 2, .roles = {.seer = true, .doctor = true}, .cleared = 2}));
}

}  // namespace
}  // namespace oddsmith::werewolf
