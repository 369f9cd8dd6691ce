#include "models/werewolf/werewolf.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/games/entry.hpp"
#include "api/games/werewolf/deck_listing.hpp"
#include "api/text/typeset.hpp"
#include "models/werewolf/habits.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

Option with_role_cards(Option option) {
  for (const werewolf::RoleCard& card : werewolf::role_cards) {
    option.choices.emplace_back(card.name);
    if (card.other_name.empty()) continue;
    option.other_names.emplace_back(card.other_name, card.name);
    option.help += fmt::format("; {} is the {}", card.other_name, card.name);
  }
  return option;
}

// The rules of play. `cards` is the option that lists the roles.
class PlayOptions {
 public:
  using Words = OptionList::Words;

  PlayOptions(OptionList& list, Option cards)
      : list_(list), roles_(list.choices(with_role_cards(std::move(cards)))) {
    list.exclude(allow_skip_, {roles_});
    list.exclude(betrayal_, {bloc_});
  }

  // They are yet to be checked.
  werewolf::Rules rules_of(const Parameters& parameters, int players, int wolves) const {
    werewolf::Rules rules{.players = players,
                          .wolves = wolves,
                          .win = parameters[win_],
                          .start = parameters[start_],
                          .vote = parameters[vote_]};
    if (parameters.has(catch_)) rules.catch_chance = parameters[catch_];
    if (rules.vote == werewolf::Vote::ballots) rules.ballots = ballots_of(parameters);
    rules.roles = roles_of(parameters);
    rules.allow_skip = parameters[allow_skip_];
    return rules;
  }

  std::string describe(const Parameters& parameters, const werewolf::Rules& rules) const {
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
    return fmt::format("{} first, {}, win by {}", spelt(start_), vote, spelt(win_));
  }

  Handle<Words> roles() const { return roles_; }

 private:
  static constexpr std::int64_t heaviest = 1'000'000;

  OptionList& list_;
  const ChoiceHandle<werewolf::Win> win_ = list_.choice<werewolf::Win>(
      {.name = "win",
       .help = "the wolves win when no villager lives, or once they are as many",
       .by_default = "elimination",
       .phrase = {"win by {}"}},
      {{"elimination", werewolf::Win::elimination}, {"parity", werewolf::Win::parity}});
  const ChoiceHandle<werewolf::Phase> start_ = list_.choice<werewolf::Phase>(
      {.name = "start", .help = "which comes first", .by_default = "night", .phrase = {"{} first"}},
      {{"night", werewolf::Phase::night}, {"day", werewolf::Phase::day}});
  const ChoiceHandle<werewolf::Vote> vote_ =
      list_.choice<werewolf::Vote>({.name = "vote",
                                    .help = "how the day's victim is found",
                                    .by_default = "uniform",
                                    .phrase = {"the {} vote"}},
                                   {{"uniform", werewolf::Vote::uniform},
                                    {"constant", werewolf::Vote::constant},
                                    {"ballots", werewolf::Vote::ballots}});
  const Condition with_ballots_ = vote_.is(werewolf::Vote::ballots);
  const Handle<Rational> catch_ = list_.rational({.name = "catch",
                                                  .placeholder = "P",
                                                  .help = "the chance that a wolf is lynched",
                                                  .by_default = "1/2",
                                                  .least = 0,
                                                  .most = 1,
                                                  .needs = vote_.is(werewolf::Vote::constant),
                                                  .phrase = {"a catch of {}"}});
  const Handle<bool> allow_skip_ =
      list_.flag({.name = "allow-skip",
                  .help = "the village lynches nobody when that raises its chance",
                  .needs = vote_.is(werewolf::Vote::uniform),
                  .phrase = {"a vote that may be skipped"}});
  const Handle<Rational> betrayal_ =
      list_.rational({.name = "betrayal",
                      .placeholder = "T",
                      .help = "a wolf's weight for another wolf, a villager's being 1",
                      .by_default = 0,
                      .least = 0,
                      .most = heaviest,
                      .needs = with_ballots_});
  const Handle<bool> bloc_ = list_.flag({.name = "bloc",
                                         .help = "all the wolves vote for one villager",
                                         .needs = with_ballots_,
                                         .phrase = {"wolves in a bloc"}});
  const ChoiceHandle<werewolf::Tie> tie_ =
      list_.choice<werewolf::Tie>({.name = "tie",
                                   .help = "a tie is drawn by lot, or nobody is lynched",
                                   .by_default = "random",
                                   .needs = with_ballots_,
                                   .phrase = {"ties that spare all"}},
                                  {{"random", werewolf::Tie::random}, {"none", werewolf::Tie::none}});
  const Handle<std::vector<Rational>> suspicion_ = list_.rationals(
      {.name = "suspicion",
       .placeholder = "A,B",
       .help = "the weight added to those who lynched a villager yesterday, and the day before",
       .by_default = "0,0",
       .least = 0,
       .most = heaviest,
       .needs = with_ballots_});
  const Handle<bool> captain_ = list_.flag({.name = "captain",
                                            .help = "one player's vote counts twice",
                                            .needs = with_ballots_,
                                            .phrase = {"a captain"}});
  const Handle<Words> roles_;
  const Condition with_witch_{roles_, "witch"};
  const ChoiceHandle<werewolf::Heals> witch_heals_ =
      list_.choice<werewolf::Heals>({.name = "witch-heals",
                                     .help = "she saves the first victim, or only herself",
                                     .by_default = "first",
                                     .needs = with_witch_,
                                     .phrase = {"a witch who heals only herself"}},
                                    {{"first", werewolf::Heals::first}, {"self", werewolf::Heals::self}});
  const ChoiceHandle<werewolf::Poisons> witch_poisons_ =
      list_.choice<werewolf::Poisons>({.name = "witch-poisons",
                                       .help = "as she dies to the wolves, on the first night, or never",
                                       .by_default = "dying",
                                       .needs = with_witch_,
                                       .phrase = {"a witch who poisons {}"}},
                                      {{"dying", werewolf::Poisons::dying},
                                       {"first", werewolf::Poisons::first},
                                       {"never", werewolf::Poisons::never}});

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
    werewolf::Roles roles;
    for (const werewolf::RoleCard& card : werewolf::role_cards) {
      const auto cards = std::ranges::count(parameters[roles_], card.name);
      if (cards > 1)
        throw InputError(message("{} names {} {} times", roles_->mention(), card.name, cards),
                         {"give each role once"});
      roles.*card.dealt = cards == 1;
    }
    if (roles.witch) {
      roles.witch_heals = parameters[witch_heals_];
      roles.witch_poisons = parameters[witch_poisons_];
    }
    return roles;
  }
};

class WerewolfEntry final : public GameEntry {
 public:
  WerewolfEntry()
      : GameEntry(
            {.name = "werewolf",
             .summary = "wolves kill by night, the village lynches by day; also called mafia",
             .example = "--players 6",
             .more_examples = {"--players 9 --win parity --distributions",
                               "--players 12 --roles seer,witch,hunter",
                               "--players 10 --suspicion 2,1 --balance",
                               "--players 7 --wolves 2 --roles seer,witch --cleared 2 --spent cure"},
             .other_name = "mafia",
             .subject = "Werewolf",
             .sides = {{"wolves_win", "wolf werewolf werewolves mafia mafiosi"},
                       {"village_wins",
                        "villager villagers town townsfolk townspeople citizens civilians innocents"}}}) {
    exclude(villagers_, {players_});
    exclude(balance_, {wolves_});
  }

  std::optional<Found> search(const Parameters& parameters, const Query& query) const override {
    if (!parameters[balance_]) return std::nullopt;
    const auto keep = parameters.has(players_) ? werewolf::Keep::players : werewolf::Keep::villagers;
    return Found{wolves_, balanced(rules_of(parameters, 1), keep, query).wolves,
                 "The number of wolves is the one that leaves the least gap between the two sides."};
  }

  Setup set_up(Parameters parameters) const override {
    const werewolf::Rules rules = rules_of(parameters, wolves_of(parameters));
    parameters.set(players_, rules.players);
    parameters.set(villagers_, rules.players - rules.wolves);
    parameters.set(wolves_, rules.wolves);
    Setup setup = setup_of(parameters, heading_of(parameters, rules), schema_of(rules), rules);
    setup.notes = habits_of(rules.roles);
    setup.facts = {{"undealt", undealt_cards(rules.roles)}};
    return setup;
  }

  Reports solve_together(std::span<const Setup> rows, const Query& query) const override {
    return solve_all_rows(rows, query, [this](const Parameters& row) { return rules_of(row, row[wolves_]); });
  }

 private:
  const Handle<int> players_ = integer({.name = "players",
                                        .placeholder = "N",
                                        .help = "all the players, wolves included",
                                        .least = 2,
                                        .phrase = {"{} players"}});
  const Handle<int> villagers_ = integer({.name = "villagers",
                                          .placeholder = "V",
                                          .help = message("instead of {players}: all who are not wolves"),
                                          .least = 1,
                                          .phrase = {"{} villagers", "1 villager"}});
  const Handle<int> wolves_ = integer({.name = "wolves",
                                       .placeholder = "W",
                                       .help = "by default 1 up to 7 players, 2 up to 11, 3 up to 18",
                                       .least = 1,
                                       .phrase = {"{} wolves", "1 wolf"}});
  const Handle<bool> balance_ =
      flag({.name = "balance",
            .help = message("instead of {wolves}: the number that leaves the least gap between the sides"),
            .phrase = {"the fairest number of wolves"}});
  const PlayOptions play_{
      *this, {.name = "roles", .help = "the special cards, with commas between", .phrase = {"a {}"}}};
  const Handle<int> cleared_ =
      integer({.name = "cleared",
               .placeholder = "N",
               .help = "so many are publicly cleared: the seer first, then plain villagers",
               .least = 0,
               .phrase = {"{} cleared"}});
  const Handle<Words> spent_ =
      choices({.name = "spent",
               .help = "what the witch has used, with commas between",
               .choices = {"cure", "poison"},
               .needs = Condition{.option = play_.roles(), .choice = "witch", .joins_list = true},
               .phrase = {"the {} spent"}});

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

  werewolf::Rules rules_of(const Parameters& parameters, int wolves) const {
    werewolf::Rules rules = play_.rules_of(parameters, players_with(wolves, parameters), wolves);
    const auto is_spent = [&](const char* potion) {
      return std::ranges::count(parameters[spent_], potion) > 0;
    };
    rules.cleared = parameters.optional(cleared_).value_or(0);
    rules.spent = {.cure = is_spent("cure"), .poison = is_spent("poison")};
    return checked(rules);
  }

  std::string heading_of(const Parameters& parameters, const werewolf::Rules& rules) const {
    std::string cast = counted(rules.wolves, "wolf", "wolves");
    for (const std::string& role : parameters[play_.roles()]) cast += ", " + role;
    if (rules.cleared > 0) cast += fmt::format(", {} cleared", rules.cleared);
    if (rules.spent.any()) cast += ", " + listed(parameters[spent_]) + " spent";
    return fmt::format("Werewolf: {} players, {} ({})", rules.players, cast,
                       play_.describe(parameters, rules));
  }
};

class DecksEntry final : public ToolEntry {
 public:
  DecksEntry()
      : ToolEntry({.name = "werewolf-decks",
                   .summary = "the fairest wolves and roles for a number of players",
                   .example = "--players 9",
                   .more_examples = {"--players 12 --box seer,witch,cupid --vote ballots --top 3"}}) {}

  std::shared_ptr<const Listing> run(const Parameters& parameters, const Query& query) const override {
    const werewolf::Rules box = play_.rules_of(parameters, parameters[players_], 1);
    if (box.roles.count() > 0 &&
        (box.vote == werewolf::Vote::constant || box.allow_skip || box.ballots.suspicion.any()))
      throw InputError(message("roles do not go with {vote=constant}, {allow-skip} or {suspicion}"),
                       {message("give {box=none}")});
    const auto listing = std::make_shared<DeckListing>(parameters);
    listing->title = fmt::format("The fairest decks of Werewolf for {} players ({})", box.players,
                                 play_.describe(parameters, box));
    listing->decks = fairest_decks(box, query);
    listing->tried = listing->decks.size();
    listing->decks.resize(std::min<std::size_t>(listing->tried, parameters[top_]));
    listing->notes = habits_of(box.roles);
    return listing;
  }

 private:
  const Handle<int> players_ = integer(
      {.name = "players", .placeholder = "N", .help = "all the players, wolves included", .least = 3});
  const Handle<int> top_ = integer(
      {.name = "top", .placeholder = "K", .help = "how many decks to list", .by_default = 10, .least = 1});
  const PlayOptions play_{*this,
                          {.name = "box",
                           .help = "the roles to choose from, with commas between, or none",
                           .by_default = "seer,witch,hunter,doctor"}};
};

}  // namespace

void add_werewolf(Catalogue& catalogue) {
  catalogue.games.push_back(std::make_unique<WerewolfEntry>());
  catalogue.tools.push_back(std::make_unique<DecksEntry>());
}

}  // namespace oddsmith::api
