#include "models/werewolf/werewolf.hpp"

#include <fmt/core.h>

#include "cli/rules/game_command.hpp"
#include "cli/write/text.hpp"
#include "solver/error.hpp"

namespace oddsmith::cli {
namespace {

std::vector<Option> werewolf_options() {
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
      {"vote", Type::choice, "", "how the day's victim is found", "uniform", {"uniform", "constant"}},
      {"catch",
       Type::rational,
       "P",
       "the chance that a wolf is lynched",
       "1/2",
       {},
       0,
       1,
       Condition{"vote", "constant"}},
  };
}

void settle_numbers(Parameters& parameters) {
  if (!parameters.has("players") && !parameters.has("villagers"))
    throw InputError("give --players, or --villagers and --wolves");
  if (!parameters.has("wolves")) {
    const auto usual =
        parameters.has("players") ? werewolf::usual_wolves(parameters.integer("players")) : std::nullopt;
    if (!usual) throw InputError("--wolves is required with --villagers, and above 18 players");
    parameters.set("wolves", std::int64_t{*usual});
  }
  const std::int64_t wolves = parameters.integer("wolves");
  if (!parameters.has("players")) parameters.set("players", parameters.integer("villagers") + wolves);
  parameters.set("villagers", parameters.integer("players") - wolves);
}

werewolf::Rules werewolf_rules(const Parameters& parameters) {
  werewolf::Rules rules{parameters.integer("players"), parameters.integer("wolves"),
                        parameters.choice<werewolf::Win>("win"), parameters.choice<werewolf::Phase>("start"),
                        parameters.choice<werewolf::Vote>("vote")};
  if (parameters.has("catch")) rules.catch_chance = parameters.rational("catch");
  return checked(rules);
}

Setup set_up_werewolf(Parameters parameters, const Query& /*query*/) {
  settle_numbers(parameters);
  const werewolf::Rules rules = werewolf_rules(parameters);
  const std::string title =
      fmt::format("Werewolf: {} players, {} ({} first, {} vote{}, win by {})", rules.players,
                  counted(rules.wolves, "wolf", "wolves"), parameters.text("start"), parameters.text("vote"),
                  parameters.has("catch") ? " that catches " + to_text(parameters.at("catch")) : "",
                  parameters.text("win"));
  return {std::move(parameters), title, schema_of(rules),
          [rules](const Query& query) { return Report{solve(rules, query)}; },
          [rules](const Query& query) { return simulator(rules, query); }};
}

}  // namespace

void add_werewolf(Catalogue& catalogue) {
  catalogue.games.push_back({"werewolf",
                             "wolves kill by night, the village lynches by day",
                             {"--players 6", "--players 9 --win parity --distributions"},
                             werewolf_options(),
                             set_up_werewolf,
                             solve_rows_with(werewolf_rules)});
}

}  // namespace oddsmith::cli
