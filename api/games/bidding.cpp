#include "models/bidding/bidding.hpp"

#include <fmt/format.h>

#include "api/games/entry.hpp"
#include "api/text/typeset.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

// A game in which Alice and Bob bid from their points.
template <class Rules>
class BidsEntry : public GameEntry {
 public:
  BidsEntry(About about, const char* title) : GameEntry(std::move(about)), title_(title) {
    exclude(points_, {alice_, bob_});
  }

  Setup set_up(Parameters parameters) const override {
    for (const Option* player : {alice_.option, bob_.option}) {
      if (parameters.has(points_)) parameters.set(player, parameters.at(points_));
      if (!parameters.has(player)) throw InputError(message("give {points}, or both {alice} and {bob}"));
    }
    const Rules rules = rules_of(parameters);
    Setup setup = setup_of(std::move(parameters),
                           fmt::format("{}: Alice with {} against Bob with {} ({})", title_,
                                       counted(rules.alice, "point", "points"), rules.bob, details(rules)),
                           bidding::schema(), rules);
    setup.strategy_names = {.maximizer = "alice", .minimizer = "bob"};
    return setup;
  }

  Reports solve_together(std::span<const Setup> rows, const Query& query) const override {
    return solve_all_rows(rows, query, [this](const Parameters& row) { return rules_of(row); });
  }

 protected:
  virtual Rules rules_of(const Parameters& parameters) const = 0;
  virtual std::string details(const Rules& rules) const = 0;

  const Handle<int> points_ = integer({.name = "points",
                                       .placeholder = "N",
                                       .help = "each player's points",
                                       .least = 0,
                                       .phrase = {"{} points each", "1 point each"}});
  const Handle<int> alice_ = integer(
      {.name = "alice", .placeholder = "A", .help = "Alice's points", .least = 0, .phrase = {"Alice at {}"}});
  const Handle<int> bob_ = integer(
      {.name = "bob", .placeholder = "B", .help = "Bob's points", .least = 0, .phrase = {"Bob at {}"}});

 private:
  const char* title_;
};

class BiddingEntry final : public BidsEntry<bidding::Rules> {
 public:
  BiddingEntry()
      : BidsEntry({.name = "bidding",
                   .summary = "secret bids, all spent; whoever takes more rounds wins",
                   .example = "--alice 10 --bob 9 --rounds 3",
                   .more_examples = {"--points 10 --quiet-rounds 2", "--alice 6 --bob 5 --rounds 3 --blind"},
                   .subject = "the bidding game"},
                  "Bidding") {
    exclude(quiet_rounds_, {rounds_});
  }

 private:
  const Handle<int> quiet_rounds_ =
      integer({.name = "quiet-rounds",
               .placeholder = "K",
               .help = "the game ends once both have bid 0 for K rounds in a row",
               .by_default = 1,
               .least = 1});
  const Handle<int> rounds_ = integer({.name = "rounds",
                                       .placeholder = "R",
                                       .help = "instead, it ends after R rounds",
                                       .least = 1,
                                       .phrase = {"{} rounds", "1 round"}});
  const Handle<int> lead_ = integer({.name = "lead",
                                     .placeholder = "L",
                                     .help = "Alice starts L rounds ahead; may be negative",
                                     .by_default = 0});
  const Handle<bool> blind_ = flag({.name = "blind",
                                    .help = "bids are never shown, only who took each round; needs rounds",
                                    .phrase = {"blind bids"}});

  bidding::Rules rules_of(const Parameters& parameters) const override {
    bidding::Rules rules{.alice = parameters[alice_], .bob = parameters[bob_], .lead = parameters[lead_]};
    rules.rounds = parameters.optional(rounds_);
    rules.blind = parameters[blind_];
    if (parameters.has(quiet_rounds_)) rules.quiet_rounds = parameters[quiet_rounds_];
    return checked(rules);
  }

  std::string details(const bidding::Rules& rules) const override {
    const std::string end = rules.rounds
                                ? counted(*rules.rounds, "round", "rounds")
                                : "until " + counted(rules.quiet_rounds, "quiet round", "quiet rounds");
    return fmt::format("{}, a lead of {}{}", end, rules.lead, rules.blind ? ", bids never shown" : "");
  }
};

class OshiZumoEntry final : public BidsEntry<bidding::OshiZumo> {
 public:
  OshiZumoEntry()
      : BidsEntry({.name = "oshi-zumo",
                   .summary = "secret bids push a wrestler along a line",
                   .example = "--alice 10 --bob 9",
                   .more_examples = {"--points 50 --alesia"},
                   .subject = "Oshi-Zumo"},
                  "Oshi-Zumo") {}

 private:
  const Handle<int> size_ = integer({.name = "size",
                                     .placeholder = "S",
                                     .help = "the cells run from -S to S",
                                     .by_default = 3,
                                     .least = 0,
                                     .most = bidding::max_size});
  const Handle<int> min_bid_ = integer({.name = "min-bid",
                                        .placeholder = "M",
                                        .help = "a player with less bids all that is left",
                                        .by_default = 1,
                                        .least = 1});
  const Handle<int> position_ = integer({.name = "position",
                                         .placeholder = "P",
                                         .help = "the wrestler's cell; Alice pushes him up",
                                         .by_default = 0});
  const Handle<bool> alesia_ = flag({.name = "alesia", .help = "only pushing him off wins"});

  bidding::OshiZumo rules_of(const Parameters& parameters) const override {
    return checked(bidding::OshiZumo{.alice = parameters[alice_],
                                     .bob = parameters[bob_],
                                     .size = parameters[size_],
                                     .min_bid = parameters[min_bid_],
                                     .position = parameters[position_],
                                     .alesia = parameters[alesia_]});
  }

  std::string details(const bidding::OshiZumo& rules) const override {
    return fmt::format("cells {} to {}, from {}, least bid {}{}", -rules.size, rules.size, rules.position,
                       rules.min_bid, rules.alesia ? ", only pushing off wins" : "");
  }
};

}  // namespace

void add_bidding(Catalogue& catalogue) {
  catalogue.games.push_back(std::make_unique<BiddingEntry>());
  catalogue.games.push_back(std::make_unique<OshiZumoEntry>());
}

}  // namespace oddsmith::api
