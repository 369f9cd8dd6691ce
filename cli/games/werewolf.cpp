#include "models/werewolf/werewolf.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/rules/game_command.hpp"
#include "cli/write/text.hpp"
#include "models/werewolf/habits.hpp"
#include "solver/error.hpp"

namespace oddsmith::cli {
namespace {

std::vector<Option> werewolf_options() {
  constexpr std::int64_t heaviest = 1'000'000;
  const Condition ballots{"vote", "ballots"};
  const Condition witch{"roles", "witch"};
  return {
      {.name = "players",
       .type = Type::integer,
       .placeholder = "N",
       .help = "all the players, wolves included",
       .least = 2},
      {.name = "villagers",
       .type = Type::integer,
       .placeholder = "V",
       .help = "instead of --players: all who are not wolves",
       .least = 1,
       .excludes = {"players"}},
      {.name = "wolves",
       .type = Type::integer,
       .placeholder = "W",
       .help = "by default 1 up to 7 players, 2 up to 11, 3 up to 18",
       .least = 1},
      {"win",
       Type::choice,
       "",
       "the wolves win when no villager lives, or once they are as many",
       "elimination",
       {"elimination", "parity"}},
      {"start", Type::choice, "", "which comes first", "night", {"night", "day"}},
      {"vote",
       Type::choice,
       "",
       "how the day's victim is found",
       "uniform",
       {"uniform", "constant", "ballots"}},
      {"catch",
       Type::rational,
       "P",
       "the chance that a wolf is lynched",
       "1/2",
       {},
       0,
       1,
       Condition{"vote", "constant"}},
      {.name = "allow-skip",
       .help = "the village lynches nobody when that raises its chance",
       .needs = Condition{"vote", "uniform"},
       .excludes = {"roles"}},
      {.name = "balance",
       .help = "instead of --wolves: the number whose chance is nearest to a half",
       .excludes = {"wolves"}},
      {"betrayal",
       Type::rational,
       "T",
       "a wolf's weight for another wolf, a villager's being 1",
       "0",
       {},
       0,
       heaviest,
       ballots,
       {"bloc"}},
      {.name = "bloc", .help = "all the wolves vote for one villager", .needs = ballots},
      {.name = "tie",
       .type = Type::choice,
       .help = "a tie is drawn by lot, or nobody is lynched",
       .fallback = "random",
       .choices = {"random", "none"},
       .needs = ballots},
      {"suspicion",
       Type::rationals,
       "A,B",
       "the weight added to those who lynched a villager yesterday, and the day before",
       "0,0",
       {},
       0,
       heaviest,
       ballots},
      {.name = "captain", .help = "one player's vote counts twice", .needs = ballots},
      {"roles",
       Type::choices,
       "",
       "the special cards, with commas between",
       "",
       {"seer", "witch", "hunter", "cupid", "thief"}},
      {.name = "witch-heals",
       .type = Type::choice,
       .help = "she saves the first victim, or only herself",
       .fallback = "first",
       .choices = {"first", "self"},
       .needs = witch},
      {.name = "witch-poisons",
       .type = Type::choice,
       .help = "as she dies to the wolves, on the first night, or never",
       .fallback = "dying",
       .choices = {"dying", "first", "never"},
       .needs = witch},
  };
}

werewolf::Ballots ballots_of(const Parameters& parameters) {
  const auto suspicion =
      parameters.has("suspicion") ? parameters.list<Rational>("suspicion") : std::vector<Rational>(2);
  if (suspicion.size() != 2)
    throw InputError("--suspicion takes two numbers, for yesterday and the day before, as in 2,1");
  return {parameters.has("betrayal") ? parameters.rational("betrayal") : 0,
          parameters.has("bloc"),
          parameters.choice<werewolf::Tie>("tie"),
          {suspicion[0], suspicion[1]},
          parameters.has("captain")};
}

werewolf::Roles roles_of(const Parameters& parameters) {
  const auto names = parameters.list<std::string>("roles");
  const auto has = [&](std::string_view name) {
    const auto cards = std::ranges::count(names, name);
    if (cards > 1)
      throw InputError(fmt::format("--roles names {} {} times; give each role once", name, cards));
    return cards == 1;
  };
  werewolf::Roles roles{has("seer"), has("witch"), has("hunter"), has("cupid"), has("thief")};
  if (roles.witch) {
    roles.witch_heals = parameters.choice<werewolf::Heals>("witch-heals");
    roles.witch_poisons = parameters.choice<werewolf::Poisons>("witch-poisons");
  }
  return roles;
}

werewolf::Rules werewolf_rules(const Parameters& parameters) {
  werewolf::Rules rules{parameters.integer("players"), parameters.integer("wolves"),
                        parameters.choice<werewolf::Win>("win"), parameters.choice<werewolf::Phase>("start"),
                        parameters.choice<werewolf::Vote>("vote")};
  if (parameters.has("catch")) rules.catch_chance = parameters.rational("catch");
  if (rules.vote == werewolf::Vote::ballots) rules.ballots = ballots_of(parameters);
  rules.roles = roles_of(parameters);
  rules.allow_skip = parameters.has("allow-skip");
  return checked(rules);
}

void settle_numbers(Parameters& parameters, const Query& query) {
  const bool by_players = parameters.has("players");
  if (!by_players && !parameters.has("villagers"))
    throw InputError("give --players, or --villagers and --wolves");
  const auto set_wolves = [&](std::int64_t wolves) {
    const std::int64_t players =
        by_players ? parameters.integer("players") : parameters.integer("villagers") + wolves;
    if (players > INT32_MAX)
      throw LimitError(
          fmt::format("{} players are past the limit of {}; ask about a smaller game", players, INT32_MAX));
    parameters.set("players", players);
    parameters.set("villagers", players - wolves);
    parameters.set("wolves", wolves);
  };
  if (parameters.has("balance")) {
    set_wolves(1);
    const auto keep = by_players ? werewolf::Keep::players : werewolf::Keep::villagers;
    return set_wolves(balanced(werewolf_rules(parameters), keep, query).wolves);
  }
  if (parameters.has("wolves")) return set_wolves(parameters.integer("wolves"));
  const auto usual = by_players ? werewolf::usual_wolves(parameters.integer("players")) : std::nullopt;
  if (!usual) throw InputError("--wolves or --balance is required with --villagers, and above 18 players");
  set_wolves(*usual);
}

std::string werewolf_title(const Parameters& parameters, const werewolf::Rules& rules) {
  const auto spelt = [&](std::string_view name) { return to_text(parameters.at(name)); };
  std::string vote = rules.vote == werewolf::Vote::ballots ? "ballots" : spelt("vote") + " vote";
  if (parameters.has("catch")) vote += " that catches " + spelt("catch");
  if (rules.allow_skip) vote += " that may be skipped";
  if (parameters.has("betrayal")) vote += ", betrayal " + spelt("betrayal");
  if (rules.ballots.bloc) vote += ", wolves in a bloc";
  if (rules.ballots.suspicion.any()) vote += ", suspicion " + spelt("suspicion");
  if (parameters.has("tie"))
    vote += rules.ballots.tie == werewolf::Tie::random ? ", ties by lot" : ", ties spare all";
  if (rules.ballots.captain) vote += ", a captain";
  std::string cast = counted(rules.wolves, "wolf", "wolves");
  for (const std::string& role : parameters.list<std::string>("roles")) cast += ", " + role;
  return fmt::format("Werewolf: {} players, {} ({} first, {}, win by {})", rules.players, cast,
                     spelt("start"), vote, spelt("win"));
}

Setup set_up_werewolf(Parameters parameters, const Query& settling) {
  settle_numbers(parameters, settling);
  const werewolf::Rules rules = werewolf_rules(parameters);
  Setup setup{parameters, werewolf_title(parameters, rules), schema_of(rules),
              [rules](const Query& query) { return Report{solve(rules, query)}; },
              [rules](const Query& query) { return simulator(rules, query); }};
  setup.notes = habits_of(rules.roles);
  if (parameters.has("balance")) {
    setup.notes.emplace_back("The number of wolves is the one that brings their chance nearest to a half.");
    setup.found = {"wolves"};
  }
  return setup;
}

}  // namespace

void add_werewolf(Catalogue& catalogue) {
  catalogue.games.push_back(
      {"werewolf",
       "wolves kill by night, the village lynches by day",
       {"--players 6", "--players 9 --win parity --distributions", "--players 12 --roles seer,witch,hunter",
        "--players 10 --suspicion 2,1 --balance"},
       werewolf_options(),
       set_up_werewolf,
       solve_rows_with(werewolf_rules)});
}

}  // namespace oddsmith::cli
