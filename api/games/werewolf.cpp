#include "models/werewolf/werewolf.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/games/entry.hpp"
#include "api/text/typeset.hpp"
#include "models/werewolf/habits.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

class WerewolfEntry final : public GameEntry {
 public:
  WerewolfEntry()
      : GameEntry({.name = "werewolf",
                   .summary = "wolves kill by night, the village lynches by day",
                   .example = "--players 6",
                   .more_examples = {"--players 9 --win parity --distributions",
                                     "--players 12 --roles seer,witch,hunter",
                                     "--players 10 --suspicion 2,1 --balance"}}) {
    exclude(villagers_, {players_});
    exclude(allow_skip_, {roles_});
    exclude(balance_, {wolves_});
    exclude(betrayal_, {bloc_});
  }

  std::optional<Found> search(const Parameters& parameters, const Query& query) const override {
    if (!parameters[balance_]) return std::nullopt;
    const auto keep = parameters.has(players_) ? werewolf::Keep::players : werewolf::Keep::villagers;
    return Found{wolves_, balanced(rules_of(parameters, 1), keep, query).wolves,
                 "The number of wolves is the one that brings their chance nearest to a half."};
  }

  Setup set_up(Parameters parameters) const override {
    const werewolf::Rules rules = rules_of(parameters, wolves_of(parameters));
    parameters.set(players_, rules.players);
    parameters.set(villagers_, rules.players - rules.wolves);
    parameters.set(wolves_, rules.wolves);
    Setup setup = setup_of(parameters, title_of(parameters, rules), schema_of(rules), rules);
    setup.notes = habits_of(rules.roles);
    return setup;
  }

  Reports solve_together(std::span<const Setup> rows, const Query& query) const override {
    return solve_all_rows(rows, query, [this](const Parameters& row) { return rules_of(row, row[wolves_]); });
  }

 private:
  static constexpr std::int64_t heaviest = 1'000'000;

  const Handle<int> players_ = integer(
      {.name = "players", .placeholder = "N", .help = "all the players, wolves included", .least = 2});
  const Handle<int> villagers_ = integer({.name = "villagers",
                                          .placeholder = "V",
                                          .help = message("instead of {players}: all who are not wolves"),
                                          .least = 1});
  const Handle<int> wolves_ = integer({.name = "wolves",
                                       .placeholder = "W",
                                       .help = "by default 1 up to 7 players, 2 up to 11, 3 up to 18",
                                       .least = 1});
  const ChoiceHandle<werewolf::Win> win_ =
      choice<werewolf::Win>({.name = "win",
                             .help = "the wolves win when no villager lives, or once they are as many",
                             .by_default = "elimination"},
                            {{"elimination", werewolf::Win::elimination}, {"parity", werewolf::Win::parity}});
  const ChoiceHandle<werewolf::Phase> start_ =
      choice<werewolf::Phase>({.name = "start", .help = "which comes first", .by_default = "night"},
                              {{"night", werewolf::Phase::night}, {"day", werewolf::Phase::day}});
  const ChoiceHandle<werewolf::Vote> vote_ = choice<werewolf::Vote>(
      {.name = "vote", .help = "how the day's victim is found", .by_default = "uniform"},
      {{"uniform", werewolf::Vote::uniform},
       {"constant", werewolf::Vote::constant},
       {"ballots", werewolf::Vote::ballots}});
  const Condition with_ballots_ = vote_.is(werewolf::Vote::ballots);
  const Handle<Rational> catch_ = rational({.name = "catch",
                                            .placeholder = "P",
                                            .help = "the chance that a wolf is lynched",
                                            .by_default = "1/2",
                                            .least = 0,
                                            .most = 1,
                                            .needs = vote_.is(werewolf::Vote::constant)});
  const Handle<bool> allow_skip_ = flag({.name = "allow-skip",
                                         .help = "the village lynches nobody when that raises its chance",
                                         .needs = vote_.is(werewolf::Vote::uniform)});
  const Handle<bool> balance_ =
      flag({.name = "balance",
            .help = message("instead of {wolves}: the number whose chance is nearest to a half")});
  const Handle<Rational> betrayal_ =
      rational({.name = "betrayal",
                .placeholder = "T",
                .help = "a wolf's weight for another wolf, a villager's being 1",
                .by_default = 0,
                .least = 0,
                .most = heaviest,
                .needs = with_ballots_});
  const Handle<bool> bloc_ =
      flag({.name = "bloc", .help = "all the wolves vote for one villager", .needs = with_ballots_});
  const ChoiceHandle<werewolf::Tie> tie_ =
      choice<werewolf::Tie>({.name = "tie",
                             .help = "a tie is drawn by lot, or nobody is lynched",
                             .by_default = "random",
                             .needs = with_ballots_},
                            {{"random", werewolf::Tie::random}, {"none", werewolf::Tie::none}});
  const Handle<std::vector<Rational>> suspicion_ =
      rationals({.name = "suspicion",
                 .placeholder = "A,B",
                 .help = "the weight added to those who lynched a villager yesterday, and the day before",
                 .by_default = "0,0",
                 .least = 0,
                 .most = heaviest,
                 .needs = with_ballots_});
  const Handle<bool> captain_ =
      flag({.name = "captain", .help = "one player's vote counts twice", .needs = with_ballots_});
  const Handle<Words> roles_ = choices({.name = "roles",
                                        .help = "the special cards, with commas between",
                                        .choices = {"seer", "witch", "hunter", "cupid", "thief"}});
  const Condition with_witch_{roles_, "witch"};
  const ChoiceHandle<werewolf::Heals> witch_heals_ =
      choice<werewolf::Heals>({.name = "witch-heals",
                               .help = "she saves the first victim, or only herself",
                               .by_default = "first",
                               .needs = with_witch_},
                              {{"first", werewolf::Heals::first}, {"self", werewolf::Heals::self}});
  const ChoiceHandle<werewolf::Poisons> witch_poisons_ =
      choice<werewolf::Poisons>({.name = "witch-poisons",
                                 .help = "as she dies to the wolves, on the first night, or never",
                                 .by_default = "dying",
                                 .needs = with_witch_},
                                {{"dying", werewolf::Poisons::dying},
                                 {"first", werewolf::Poisons::first},
                                 {"never", werewolf::Poisons::never}});

  int players_with(int wolves, const Parameters& parameters) const {
    if (parameters.has(players_)) return parameters[players_];
    if (!parameters.has(villagers_)) throw InputError(message("give {players}, or {villagers} and {wolves}"));
    const std::int64_t players = std::int64_t{parameters[villagers_]} + wolves;
    if (players > INT32_MAX)
      throw LimitError(message("{} players are past the limit of {}", players, INT32_MAX),
                       {"ask about a smaller game"});
    return static_cast<int>(players);
  }

  int wolves_of(const Parameters& parameters) const {
    if (parameters.has(wolves_)) return parameters[wolves_];
    const std::optional<int> usual =
        parameters.has(villagers_) ? std::nullopt : werewolf::usual_wolves(players_with(0, parameters));
    if (!usual)
      throw InputError(message("{wolves} or {balance} is required with {villagers}, and above 18 players"));
    return *usual;
  }

  werewolf::Ballots ballots_of(const Parameters& parameters) const {
    const auto suspicion = parameters.optional(suspicion_).value_or(std::vector<Rational>(2));
    if (suspicion.size() != 2)
      throw InputError(message("{suspicion} takes two numbers, for yesterday and the day before, as in 2,1"));
    return {.betrayal = parameters.optional(betrayal_).value_or(0),
            .bloc = parameters[bloc_],
            .tie = parameters[tie_],
            .suspicion = {suspicion[0], suspicion[1]},
            .captain = parameters[captain_]};
  }

  werewolf::Roles roles_of(const Parameters& parameters) const {
    const Words names = parameters[roles_];
    const auto has = [&](std::string_view role) {
      const auto cards = std::ranges::count(names, role);
      if (cards > 1)
        throw InputError(message("{roles} names {} {} times", role, cards), {"give each role once"});
      return cards == 1;
    };
    werewolf::Roles roles{has("seer"), has("witch"), has("hunter"), has("cupid"), has("thief")};
    if (roles.witch) {
      roles.witch_heals = parameters[witch_heals_];
      roles.witch_poisons = parameters[witch_poisons_];
    }
    return roles;
  }

  werewolf::Rules rules_of(const Parameters& parameters, int wolves) const {
    werewolf::Rules rules{.players = players_with(wolves, parameters),
                          .wolves = wolves,
                          .win = parameters[win_],
                          .start = parameters[start_],
                          .vote = parameters[vote_]};
    if (parameters.has(catch_)) rules.catch_chance = parameters[catch_];
    if (rules.vote == werewolf::Vote::ballots) rules.ballots = ballots_of(parameters);
    rules.roles = roles_of(parameters);
    rules.allow_skip = parameters[allow_skip_];
    return checked(rules);
  }

  std::string title_of(const Parameters& parameters, const werewolf::Rules& rules) const {
    const auto spelt = [&](const Option* option) { return to_text(parameters.at(option)); };
    std::string vote = rules.vote == werewolf::Vote::ballots ? "ballots" : spelt(vote_) + " vote";
    if (parameters.has(catch_)) vote += " that catches " + spelt(catch_);
    if (rules.allow_skip) vote += " that may be skipped";
    if (parameters.has(betrayal_)) vote += ", betrayal " + spelt(betrayal_);
    if (rules.ballots.bloc) vote += ", wolves in a bloc";
    if (rules.ballots.suspicion.any()) vote += ", suspicion " + spelt(suspicion_);
    if (parameters.has(tie_))
      vote += rules.ballots.tie == werewolf::Tie::random ? ", ties by lot" : ", ties spare all";
    if (rules.ballots.captain) vote += ", a captain";
    std::string cast = counted(rules.wolves, "wolf", "wolves");
    for (const std::string& role : parameters[roles_]) cast += ", " + role;
    return fmt::format("Werewolf: {} players, {} ({} first, {}, win by {})", rules.players, cast,
                       spelt(start_), vote, spelt(win_));
  }
};

}  // namespace

void add_werewolf(Catalogue& catalogue) { catalogue.games.push_back(std::make_unique<WerewolfEntry>()); }

}  // namespace oddsmith::api
