#include "models/risk/risk.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/answer/choice_grid.hpp"
#include "cli/rules/game_command.hpp"
#include "cli/write/text.hpp"
#include "solver/error.hpp"

namespace oddsmith::cli {
namespace {

std::vector<Option> exchange_options() {
  return {
      {"attack-dice",
       Type::integer,
       "N",
       "the most dice that the attacker throws",
       "3",
       {},
       1,
       risk::max_dice},
      {"defend-dice",
       Type::integer,
       "N",
       "the most dice that the defender throws",
       "2",
       {},
       1,
       risk::max_dice},
      {"defence",
       Type::choice,
       "",
       "how many dice the defender throws, having seen the attacker's",
       "max",
       {"max", "one", "threshold", "optimal"}},
      {"threshold",
       Type::integer,
       "N",
       "one die if the attacker's second is above N, else all",
       "3",
       {},
       0,
       risk::max_sides,
       Condition{"defence", "threshold"}},
      {"attack-sides", Type::integer, "N", "of the attacker's dice", "6", {}, 1, risk::max_sides},
      {"defend-sides", Type::integer, "N", "of the defender's dice", "6", {}, 1, risk::max_sides},
      {"attack-bonus", Type::integers, "B,..", "added to the attacker's dice, from the highest down"},
      {"defend-bonus", Type::integers, "B,..", "likewise: a bunker is 1, a fortification 1,1, a shortage -1"},
      {"ties", Type::choice, "", "who wins a tied pair", "defender", {"defender", "attacker"}},
  };
}

std::vector<Option> battle_options() {
  std::vector<Option> options{
      {"attackers", Type::integer, "A", "the attacking armies", "", {}, 1},
      {"defenders",
       Type::integers,
       "D[,D...]",
       "the defending armies; several are a chain of territories",
       "",
       {},
       1},
      {"counting",
       Type::choice,
       "",
       "whether the attackers leave out the army that stays at home, or include it",
       "fighting",
       {"fighting", "territory"}},
      {"retreat-at", Type::integer, "K", "the attacker stops at K armies or fewer", "0", {}, 0},
      {"rounds", Type::integer, "R", "stop after R exchanges", "", {}, 0},
      {.name = "target-odds",
       .type = Type::rational,
       .placeholder = "P",
       .help = "instead of --attackers: the fewest who win with probability P or more",
       .least = 0,
       .most = 1,
       .excludes = {"attackers"}},
  };
  for (Option& option : exchange_options()) options.push_back(std::move(option));
  return options;
}

risk::Exchange exchange_rules(const Parameters& parameters) {
  const auto hand = [&](const std::string& side) {
    return risk::Hand{parameters.integer(side + "-dice"), parameters.integer(side + "-sides"),
                      parameters.integers(side + "-bonus")};
  };
  return risk::checked({hand("attack"), hand("defend"), parameters.choice<risk::Defence>("defence"),
                        parameters.has("threshold") ? parameters.integer("threshold") : 0,
                        parameters.choice<risk::Ties>("ties")});
}

risk::Battle battle_rules(const Parameters& parameters) {
  parameters.at("defenders");  // required
  risk::Battle battle{parameters.integer("attackers"), parameters.integers("defenders"),
                      exchange_rules(parameters), parameters.choice<risk::Counting>("counting")};
  if (parameters.was_given("retreat-at")) battle.retreat_at = parameters.integer("retreat-at");
  if (parameters.has("rounds")) battle.rounds = parameters.integer("rounds");
  return checked(battle);
}

std::string describe(const risk::Hand& hand) {
  std::string text = counted(hand.dice, "die", "dice");
  if (hand.sides != 6) text += fmt::format(" of {} sides", hand.sides);
  return hand.bonus.empty() ? text : fmt::format("{} with {:+}", text, fmt::join(hand.bonus, ","));
}

std::string describe(const risk::Exchange& exchange) {
  const std::array<std::string, 4> defences{"defender throws all", "defender throws one",
                                            fmt::format("defence by threshold {}", exchange.threshold),
                                            "optimal defence"};
  return fmt::format("{} against {}, {}, ties to the {}", describe(exchange.attack),
                     describe(exchange.defend), defences[static_cast<int>(exchange.defence)],
                     exchange.ties == risk::Ties::defender ? "defender" : "attacker");
}

std::string describe(const risk::Battle& battle) {
  std::string rules = describe(battle.exchange);
  if (battle.retreat_at) rules += fmt::format(", retreat at {}", *battle.retreat_at);
  if (battle.rounds) rules += ", at most " + counted(*battle.rounds, "exchange", "exchanges");
  return fmt::format("{}, {} the army that stays at home, against {} {} ({})",
                     counted(battle.attackers, "attacker", "attackers"),
                     battle.counting == risk::Counting::territory ? "counting" : "not counting",
                     fmt::join(battle.defenders, ", then "),
                     battle.defenders == std::vector{1} ? "defender" : "defenders", rules);
}

Report with_defence_grid(Answer answer) {
  return with_choice_grid(std::move(answer), "defender",
                          "dice for the defender to throw first, by the attacker's highest dice");
}

template <class Rules>
Setup set_up_risk(Parameters parameters, const Rules& rules, const std::string& title) {
  Setup setup{std::move(parameters), title + describe(rules), schema_of(rules),
              [rules](const Query& query) { return with_defence_grid(solve(rules, query)); },
              [rules](const Query& query) { return simulator(rules, query); }};
  for (const std::string side : {"attack", "defend"}) {
    if (std::ssize(setup.parameters.integers(side + "-bonus")) > setup.parameters.integer(side + "-dice"))
      setup.warnings.push_back(
          fmt::format("--{}-bonus has more numbers than there are dice; the last have no effect", side));
  }
  return setup;
}

Setup set_up_roll(const Parameters& parameters, const Query& /*query*/) {
  return set_up_risk(parameters, exchange_rules(parameters), "Risk, one exchange: ");
}

Setup set_up_battle(Parameters parameters, const Query& query) {
  const bool seeks = parameters.has("target-odds");
  if (!seeks && !parameters.has("attackers"))
    throw InputError("give --attackers, or --target-odds to find how many are needed");
  if (seeks) {
    parameters.set("attackers", std::int64_t{2});
    try {
      parameters.set("attackers", std::int64_t{fewest_attackers(battle_rules(parameters),
                                                                parameters.rational("target-odds"), query)});
    } catch (LimitError& error) {
      error.append(message(", with {attackers} in place of {target-odds}"));
      throw;
    }
  }
  const risk::Battle battle = battle_rules(parameters);
  if (battle.defenders.size() == 1) parameters.set("defenders", std::int64_t{battle.defenders.front()});
  Setup setup = set_up_risk(parameters, battle, "Risk: ");
  if (seeks) {
    setup.notes.push_back(fmt::format("{} is the fewest attackers who win with probability {} or more.",
                                      battle.attackers, to_text(parameters.at("target-odds"))));
    setup.found = {"attackers"};
  }
  return setup;
}

Reports solve_battles(std::span<const Setup> rows, const Query& query) {
  return [reports = solve_rows_with(battle_rules)(rows, query)](std::size_t row) {
    return with_defence_grid(reports(row).answer);
  };
}

}  // namespace

void add_risk(Catalogue& catalogue) {
  catalogue.games.push_back({"risk-roll",
                             "one exchange of Risk's dice",
                             {"--defence optimal", "--defend-bonus 1,1"},
                             exchange_options(),
                             set_up_roll});
  catalogue.games.push_back({"risk",
                             "a battle of Risk, or a chain of them",
                             {"--attackers 10 --defenders 10", "--defenders 3,2,1 --target-odds 95%",
                              "--attackers 30 --defenders 15 --defend-dice 3 --distributions"},
                             battle_options(),
                             set_up_battle,
                             solve_battles});
}

}  // namespace oddsmith::cli
