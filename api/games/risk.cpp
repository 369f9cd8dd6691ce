#include "models/risk/risk.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/games/entry.hpp"
#include "api/games/risk/dice_grid.hpp"
#include "api/options/territory_rules.hpp"
#include "api/text/typeset.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

std::string describe(const risk::Hand& hand) {
  std::string text = counted(hand.dice, "die", "dice");
  if (hand.sides != 6) text += fmt::format(" of {} sides", hand.sides);
  return hand.bonus.empty() ? text : fmt::format("{} with {:+}", text, fmt::join(hand.bonus, ","));
}

std::string describe(risk::Ties ties) {
  return ties == risk::Ties::defender ? "ties to the defender" : "ties to the attacker";
}

std::string describe_defence(const risk::Exchange& exchange) {
  switch (exchange.defence) {
    case risk::Defence::max:
      return "defender throws all";
    case risk::Defence::one:
      return "defender throws one";
    case risk::Defence::threshold:
      return fmt::format("defence by threshold {}", exchange.threshold);
    case risk::Defence::optimal:
      break;
  }
  return "optimal defence";
}

std::string describe(const risk::Exchange& exchange) {
  return fmt::format("{} against {}, {}, {}", describe(exchange.attack), describe(exchange.defend),
                     describe_defence(exchange), describe(exchange.ties));
}

// "10", or "10 [3 dice, ties to the attacker]" with what is particular to the territory.
std::string describe_defenders(const risk::Battle& battle, std::size_t territory) {
  const risk::Exchange own = exchange_in(battle, territory);
  std::vector<std::string> rules;
  if (own.defend != battle.exchange.defend) rules.push_back(describe(own.defend));
  if (own.ties != battle.exchange.ties) rules.push_back(describe(own.ties));
  if (left_in(battle, territory) != 1) rules.push_back(fmt::format("{} stay", left_in(battle, territory)));
  return std::to_string(battle.defenders[territory]) +
         (rules.empty() ? "" : fmt::format(" [{}]", fmt::join(rules, ", ")));
}

std::string describe(const risk::Battle& battle) {
  std::vector<std::string> defenders;
  for (std::size_t territory = 0; territory < battle.defenders.size(); ++territory)
    defenders.push_back(describe_defenders(battle, territory));
  std::string rules = describe(battle.exchange);
  if (battle.retreat_at) rules += fmt::format(", retreat at {}", *battle.retreat_at);
  if (battle.rounds) rules += ", at most " + counted(*battle.rounds, "exchange", "exchanges");
  return fmt::format("{}, {} the army that stays at home, against {} {} ({})",
                     counted(battle.attackers, "attacker", "attackers"),
                     battle.counting == risk::Counting::territory ? "counting" : "not counting",
                     fmt::join(defenders, ", then "),
                     battle.defenders == std::vector{1} ? "defender" : "defenders", rules);
}

Report report_of(Answer answer) {
  Report report{std::move(answer)};
  report.with_strategies = false;
  if (!report.answer.strategies.empty())
    report.section = std::make_shared<DiceGrid>(report.answer.strategies);
  return report;
}

Report report_of(risk::BattleAnswer answer) {
  std::vector<Value> taken = std::move(answer.taken);
  Report report = report_of(Answer(std::move(answer)));
  if (taken.size() < 2) return report;
  report.events.key = "taken";
  for (std::size_t t = 0; t < taken.size(); ++t)
    report.events.chances.emplace_back(fmt::format("territory {} taken", t + 1), std::move(taken[t]));
  return report;
}

// The rules of one exchange of dice.
class DiceOptions {
 public:
  explicit DiceOptions(OptionList& list) : list_(list) {}

  risk::Exchange exchange_of(const Parameters& parameters) const {
    return {.attack = {parameters[attack_dice_], parameters[attack_sides_], parameters[attack_bonus_]},
            .defend = {parameters[defend_dice_], parameters[defend_sides_], parameters[defend_bonus_]},
            .defence = parameters[defence_],
            .threshold = parameters.optional(threshold_).value_or(0),
            .ties = parameters[ties_]};
  }

  template <class Rules>
  Setup set_up(const Parameters& parameters, const std::string& title, const Rules& rules) const {
    Setup setup = setup_of(parameters, title + describe(rules), schema_of(rules), rules);
    setup.solve = [rules](const Query& query) { return report_of(solve(rules, query)); };
    return setup;
  }

 private:
  OptionList& list_;
  const Handle<int> attack_dice_ = list_.integer({.name = "attack-dice",
                                                  .placeholder = "N",
                                                  .help = "the most dice that the attacker throws",
                                                  .by_default = 3,
                                                  .least = 1,
                                                  .most = risk::max_dice,
                                                  .phrase = {"{} attacking dice", "1 attacking die"}});
  const Handle<int> defend_dice_ = list_.integer({.name = "defend-dice",
                                                  .placeholder = "N",
                                                  .help = "the most dice that the defender throws",
                                                  .by_default = 2,
                                                  .least = 1,
                                                  .most = risk::max_dice,
                                                  .phrase = {"{} defending dice", "1 defending die"}});
  const ChoiceHandle<risk::Defence> defence_ =
      list_.choice<risk::Defence>({.name = "defence",
                                   .help = "how many dice the defender throws, having seen the attacker's",
                                   .by_default = "max",
                                   .phrase = {"the defence '{}'"}},
                                  {{"max", risk::Defence::max},
                                   {"one", risk::Defence::one},
                                   {"threshold", risk::Defence::threshold},
                                   {"optimal", risk::Defence::optimal}});
  const Handle<int> threshold_ =
      list_.integer({.name = "threshold",
                     .placeholder = "N",
                     .help = "one die if the attacker's second is above N, else all",
                     .by_default = 3,
                     .least = 0,
                     .most = risk::max_sides,
                     .needs = defence_.is(risk::Defence::threshold)});
  const Handle<int> attack_sides_ = list_.integer({.name = "attack-sides",
                                                   .placeholder = "N",
                                                   .help = "of the attacker's dice",
                                                   .by_default = 6,
                                                   .least = 1,
                                                   .most = risk::max_sides,
                                                   .phrase = {"attacking dice of {} sides"}});
  const Handle<int> defend_sides_ = list_.integer({.name = "defend-sides",
                                                   .placeholder = "N",
                                                   .help = "of the defender's dice",
                                                   .by_default = 6,
                                                   .least = 1,
                                                   .most = risk::max_sides,
                                                   .phrase = {"defending dice of {} sides"}});
  const Handle<std::vector<int>> attack_bonus_ =
      list_.integers({.name = "attack-bonus",
                      .placeholder = "B,..",
                      .help = "added to the attacker's dice, from the highest down"});
  const Handle<std::vector<int>> defend_bonus_ =
      list_.integers({.name = "defend-bonus",
                      .placeholder = "B,..",
                      .help = "likewise: a bunker is 1, a fortification 1,1, a shortage -1"});
  const ChoiceHandle<risk::Ties> ties_ =
      list_.choice<risk::Ties>({.name = "ties",
                                .help = "who wins a tied pair",
                                .by_default = "defender",
                                .phrase = {"ties to the {}"}},
                               {{"defender", risk::Ties::defender}, {"attacker", risk::Ties::attacker}});
};

class RollEntry final : public GameEntry {
 public:
  RollEntry()
      : GameEntry({.name = "risk-roll",
                   .summary = "one exchange of Risk's dice",
                   .example = "--defence optimal",
                   .more_examples = {"--defend-bonus 1,1"},
                   .subject = "one exchange of Risk"}) {}

  Setup set_up(Parameters parameters) const override {
    return dice_.set_up(parameters, "Risk, one exchange: ", checked(dice_.exchange_of(parameters)));
  }

 private:
  const DiceOptions dice_{*this};
};

class BattleEntry final : public GameEntry {
 public:
  BattleEntry()
      : GameEntry({.name = "risk",
                   .summary = "a battle of Risk, or a chain of them",
                   .example = "--attackers 10 --defenders 10",
                   .more_examples = {"--defenders 3,2,1 --target-odds 95%",
                                     "--attackers 30 --defenders 15 --defend-dice 3 --distributions",
                                     "--attackers 20 --defenders 3,10,2 --capitals 2 --territory 1:leave=4"},
                   .subject = "a battle of Risk"}) {
    exclude(target_odds_, {attackers_});
  }

  std::optional<Found> search(const Parameters& parameters, const Query& query) const override {
    if (!parameters.has(target_odds_)) return std::nullopt;
    try {
      const int attackers = fewest_attackers(without_attackers(parameters), parameters[target_odds_], query);
      return Found{attackers_, attackers,
                   fmt::format("{} is the fewest attackers who win with probability {} or more.", attackers,
                               to_text(parameters.at(target_odds_)))};
    } catch (LimitError& error) {
      error.append(message(", with {attackers} in place of {target-odds}"));
      throw;
    }
  }

  Setup set_up(Parameters parameters) const override {
    if (!parameters.has(attackers_))
      throw InputError(message("give {attackers}, or {target-odds} to find how many are needed"));
    const risk::Battle battle = battle_of(parameters);
    if (battle.defenders.size() == 1) parameters.set(defenders_, battle.defenders.front());
    return dice_.set_up(parameters, "Risk: ", battle);
  }

  Reports solve_together(std::span<const Setup> rows, const Query& query) const override {
    std::vector<risk::Battle> battles;
    for (const Setup& row : rows) battles.push_back(battle_of(row.parameters));
    return [answers = solve_chains(std::move(battles), query)](std::size_t row) {
      return report_of(answers(row));
    };
  }

 private:
  const Handle<int> attackers_ = integer({.name = "attackers",
                                          .placeholder = "A",
                                          .help = "the attacking armies",
                                          .least = 1,
                                          .phrase = {"{} attackers", "1 attacker"}});
  const Handle<std::vector<int>> defenders_ =
      integers({.name = "defenders",
                .placeholder = "D[,D...]",
                .help = "the defending armies; several are a chain of territories",
                .least = 1,
                .phrase = {"{} defenders", "1 defender"}});
  const ChoiceHandle<risk::Counting> counting_ = choice<risk::Counting>(
      {.name = "counting",
       .help = "whether the attackers leave out the army that stays at home, or include it",
       .by_default = "fighting",
       .phrase = {"the army at home counted"}},
      {{"fighting", risk::Counting::fighting}, {"territory", risk::Counting::territory}});
  const Handle<int> retreat_at_ = integer({.name = "retreat-at",
                                           .placeholder = "K",
                                           .help = "the attacker stops at K armies or fewer",
                                           .by_default = 0,
                                           .least = 0});
  const Handle<int> rounds_ = integer({.name = "rounds",
                                       .placeholder = "R",
                                       .help = "stop after R exchanges",
                                       .least = 0,
                                       .phrase = {"at most {} exchanges", "at most 1 exchange"}});
  const Handle<Rational> target_odds_ =
      rational({.name = "target-odds",
                .placeholder = "P",
                .help = message("instead of {attackers}: the fewest who win with probability P or more"),
                .least = 0,
                .most = 1});
  const DiceOptions dice_{*this};
  const Handle<Words> territory_ =
      texts({.name = "territory",
             .placeholder = "K:RULE=VALUE",
             .help = "a rule for the Kth territory alone: defend-dice, defend-sides, defend-bonus, ties, or "
                     "leave, which is how many stay there; may be repeated"});
  const Handle<std::vector<int>> capitals_ = integers({.name = "capitals",
                                                       .placeholder = "K,..",
                                                       .help = "the territories that defend with 3 dice",
                                                       .least = 1,
                                                       .phrase = {"a capital at {}"}});

  std::vector<risk::Territory> territories_of(const Parameters& parameters) const {
    TerritoryRules rules(options(), parameters[defenders_].size());
    for (const int capital : parameters[capitals_])
      rules.add(capitals_->mention(std::to_string(capital)), fmt::format("{}:defend-dice=3", capital));
    for (const std::string& text : parameters[territory_]) {
      for (const std::string& rule : TerritoryRules::each_in(text))
        rules.add(territory_->mention(rule), rule);
    }
    return rules.territories();
  }

  risk::Battle without_attackers(const Parameters& parameters) const {
    parameters.at(defenders_);  // required
    return {.defenders = parameters[defenders_],
            .exchange = dice_.exchange_of(parameters),
            .counting = parameters[counting_],
            .retreat_at = parameters.was_given(retreat_at_) ? parameters.optional(retreat_at_) : std::nullopt,
            .rounds = parameters.optional(rounds_),
            .territories = territories_of(parameters)};
  }

  risk::Battle battle_of(const Parameters& parameters) const {
    risk::Battle battle = without_attackers(parameters);
    battle.attackers = parameters[attackers_];
    return checked(battle);
  }
};

}  // namespace

void add_risk(Catalogue& catalogue) {
  catalogue.games.push_back(std::make_unique<RollEntry>());
  catalogue.games.push_back(std::make_unique<BattleEntry>());
}

}  // namespace oddsmith::api
