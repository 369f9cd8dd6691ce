#include "models/bidding/games.hpp"

#include <fmt/format.h>

#include "solver/error.hpp"

namespace oddsmith::bidding {
namespace {

// More points never hurt: a player can bid as if he had fewer, or higher where the least bid forces him to.
// So a bid above one that is already sure to take the round is dominated, and left out.
Simultaneous bids(const Standing& standing, int alice_least, int bob_least) {
  const auto count = [](int least, int points, int opponents) {
    return static_cast<std::uint32_t>(std::clamp(opponents + 1, least, points) - least + 1);
  };
  return {count(alice_least, standing.alice, standing.bob), count(bob_least, standing.bob, standing.alice)};
}

// The limits of all that a family of games can reach, as doubles because they are not yet known to be small.
struct Extent {
  double alice = 0;
  double bob = 0;
  double least_lead = HUGE_VAL;
  double most_lead = -HUGE_VAL;
  double clock = 0;
  double positions = 0;  // pairs of a lead and a clock at which there is bidding, after the first round
  double least_bid = HUGE_VAL;

  void include(int alice_points, int bob_points, double least, double most) {
    alice = std::max<double>(alice, alice_points);
    bob = std::max<double>(bob, bob_points);
    least_lead = std::min(least_lead, least);
    most_lead = std::max(most_lead, most);
  }

  Box box(const Limits& limits) const {
    constexpr double cells_per_state = 1'000;  // at which the limit on states also limits the time
    constexpr auto way_round = "play with fewer points or rounds";
    const double states = (alice + 1) * (bob + 1) * (most_lead - least_lead + 1) * (clock + 1);
    require_states(states, limits, way_round);
    const auto bids_in_all = [&](double points) {  // of one player, over all that he can have left
      const double free = std::max(0.0, points - 2 * least_bid);
      return (free + 1) * (free / 2 + 1);
    };
    const double cells = std::min(positions, (most_lead - least_lead + 1) * (clock + 1)) *
                         bids_in_all(alice) * bids_in_all(bob);
    const double most_cells = cells_per_state * static_cast<double>(limits.max_states);
    if (cells > most_cells) {
      throw LimitError(fmt::format("this game's matrices have about {:.2g} cells, past the limit of {:.2g}",
                                   cells, most_cells),
                       {message("raise {max-states}"), way_round});
    }
    return {static_cast<int>(alice), static_cast<int>(bob), static_cast<int>(least_lead),
            static_cast<int>(most_lead), static_cast<int>(clock)};
  }
};

Box box_of(std::span<const Rules> family, const Limits& limits) {
  Extent extent;
  for (const Rules& rules : family) {
    const int rounds = checked(rules).rounds.value_or(INT32_MAX);
    extent.include(rules.alice, rules.bob, -1.0 - std::min(rules.alice, rounds),
                   1.0 + std::min(rules.bob, rounds));
    extent.clock = std::max<double>(extent.clock, rules.rounds.value_or(rules.quiet_rounds));
    extent.positions += std::max(0.0, 1.0 * rounds * rounds - 1);
  }
  extent.least_bid = 0;
  return extent.box(limits);
}

Box box_of(std::span<const OshiZumo> family, const Limits& limits) {
  Extent extent;
  for (const OshiZumo& rules : family) {
    const double edge = checked(rules).size + 1.0;
    extent.include(rules.alice, rules.bob, std::max(-edge, 1.0 * rules.position - rules.bob),
                   std::min(edge, 1.0 * rules.position + rules.alice));
    extent.least_bid = std::min<double>(extent.least_bid, rules.min_bid);
  }
  extent.positions = HUGE_VAL;
  return extent.box(limits);
}

void require_points(int alice, int bob) {
  if (alice < 0 || bob < 0) throw NoGameError(message("{points}, {alice} and {bob} cannot be negative"));
}

}  // namespace

Rules checked(Rules rules) {
  require_points(rules.alice, rules.bob);
  if (rules.quiet_rounds < 1) throw NoGameError(message("{quiet-rounds} must be at least 1"));
  if (rules.rounds.value_or(1) < 1) throw NoGameError(message("{rounds} must be at least 1"));
  if (rules.blind && !rules.rounds)
    throw NoGameError(message("{blind} needs {rounds}, since unseen bids cannot end the game"));
  return rules;
}

OshiZumo checked(OshiZumo rules) {
  require_points(rules.alice, rules.bob);
  if (rules.size < 0 || rules.size > max_size)
    throw NoGameError(message("{size} must be from 0 to {}", max_size));
  if (rules.min_bid < 1) throw NoGameError(message("{min-bid} must be at least 1"));
  if (rules.position < -rules.size || rules.position > rules.size) {
    throw NoGameError(message("{position} must be on the line, from {} to {}, not {}", -rules.size,
                              rules.size, rules.position));
  }
  return rules;
}

Schema schema() { return {{"alice_wins", "draw", "bob_wins"}, {}, true}; }

BiddingGame::BiddingGame(std::span<const Rules> family, const Limits& limits)
    : rules_(family.front()), box_(box_of(family, limits)) {}

Node<Standing> BiddingGame::node(const Standing& standing) {
  if (standing.clock == 0) return decided_by(standing.lead);
  return bids(standing, 0, 0);
}

OshiZumoGame::OshiZumoGame(std::span<const OshiZumo> family, const Limits& limits)
    : rules_(family.front()), box_(box_of(family, limits)) {}

Node<Standing> OshiZumoGame::node(const Standing& standing) const {
  if (std::abs(standing.lead) > rules_.size) return decided_by(standing.lead);
  if (standing.alice + standing.bob == 0) return decided_by(rules_.alesia ? 0 : standing.lead);
  return bids(standing, least_bid(standing.alice), least_bid(standing.bob));
}

}  // namespace oddsmith::bidding
