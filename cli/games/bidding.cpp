#include "models/bidding/bidding.hpp"

#include <fmt/format.h>

#include "cli/rules/game_command.hpp"
#include "cli/write/text.hpp"
#include "solver/error.hpp"

namespace oddsmith::cli {
namespace {

std::vector<Option> points_and(std::vector<Option> options) {
  options.insert(options.begin(), {{.name = "points",
                                    .type = Type::integer,
                                    .placeholder = "N",
                                    .help = "each player's points",
                                    .least = 0,
                                    .excludes = {"alice", "bob"}},
                                   {"alice", Type::integer, "A", "Alice's points", "", {}, 0},
                                   {"bob", Type::integer, "B", "Bob's points", "", {}, 0}});
  return options;
}

std::vector<Option> bidding_options() {
  return points_and({
      {.name = "quiet-rounds",
       .type = Type::integer,
       .placeholder = "K",
       .help = "the game ends once both have bid 0 for K rounds in a row",
       .fallback = "1",
       .least = 1,
       .excludes = {"rounds"}},
      {"rounds", Type::integer, "R", "instead, it ends after R rounds", "", {}, 1},
      {"lead", Type::integer, "L", "Alice starts L rounds ahead; may be negative", "0"},
  });
}

std::vector<Option> oshi_zumo_options() {
  return points_and({
      {"size", Type::integer, "S", "the cells run from -S to S", "3", {}, 0, bidding::max_size},
      {"min-bid", Type::integer, "M", "a player with less bids all that is left", "1", {}, 1},
      {"position", Type::integer, "P", "the wrestler's cell; Alice pushes him up", "0"},
      {"alesia", Type::flag, "", "only pushing him off wins"},
  });
}

void settle_points(Parameters& parameters) {
  for (const char* player : {"alice", "bob"}) {
    if (parameters.has("points")) parameters.set(player, parameters.at("points"));
    if (!parameters.has(player)) throw InputError("give --points, or both --alice and --bob");
  }
}

bidding::Rules bidding_rules(const Parameters& parameters) {
  bidding::Rules rules{.alice = parameters.integer("alice"),
                       .bob = parameters.integer("bob"),
                       .lead = parameters.integer("lead")};
  if (parameters.has("rounds")) rules.rounds = parameters.integer("rounds");
  if (parameters.has("quiet-rounds")) rules.quiet_rounds = parameters.integer("quiet-rounds");
  return checked(rules);
}

bidding::OshiZumo oshi_zumo_rules(const Parameters& parameters) {
  return checked(bidding::OshiZumo{parameters.integer("alice"), parameters.integer("bob"),
                                   parameters.integer("size"), parameters.integer("min-bid"),
                                   parameters.integer("position"), parameters.has("alesia")});
}

template <class Rules>
Setup set_up_bids(Parameters parameters, const Rules& rules, const char* name, const std::string& details) {
  return {std::move(parameters),
          fmt::format("{}: Alice with {} against Bob with {} ({})", name,
                      counted(rules.alice, "point", "points"), rules.bob, details),
          bidding::schema(),
          [rules](const Query& query) { return Report{solve(rules, query)}; },
          [rules](const Query& query) { return simulator(rules, query); },
          {"The payoff, Alice's wins less Bob's, is the same for all optimal play. The outcomes are those of "
           "the strategies found."}};
}

Setup set_up_bidding(Parameters parameters, const Query& /*query*/) {
  settle_points(parameters);
  const bidding::Rules rules = bidding_rules(parameters);
  const std::string end = rules.rounds
                              ? counted(*rules.rounds, "round", "rounds")
                              : "until " + counted(rules.quiet_rounds, "quiet round", "quiet rounds");
  return set_up_bids(std::move(parameters), rules, "Bidding",
                     fmt::format("{}, a lead of {}", end, rules.lead));
}

Setup set_up_oshi_zumo(Parameters parameters, const Query& /*query*/) {
  settle_points(parameters);
  const bidding::OshiZumo rules = oshi_zumo_rules(parameters);
  return set_up_bids(
      std::move(parameters), rules, "Oshi-Zumo",
      fmt::format("cells {} to {}, from {}, least bid {}{}", -rules.size, rules.size, rules.position,
                  rules.min_bid, rules.alesia ? ", only pushing off wins" : ""));
}

}  // namespace

void add_bidding(Catalogue& catalogue) {
  catalogue.games.push_back({"bidding",
                             "secret bids, all spent; whoever takes more rounds wins",
                             {"--alice 10 --bob 9 --rounds 3", "--points 10 --quiet-rounds 2"},
                             bidding_options(),
                             set_up_bidding,
                             solve_rows_with(bidding_rules)});
  catalogue.games.push_back({"oshi-zumo",
                             "secret bids push a wrestler along a line",
                             {"--alice 20 --bob 19", "--points 50 --alesia"},
                             oshi_zumo_options(),
                             set_up_oshi_zumo,
                             solve_rows_with(oshi_zumo_rules)});
}

}  // namespace oddsmith::cli
