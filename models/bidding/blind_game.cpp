// A standing keeps more here than in the open game. What a player may bid, and whether play goes on, must not
// depend on the points that the other has left: that would give them away.
#include "models/bidding/blind_game.hpp"

#include <array>
#include <cmath>

#include "models/bidding/games.hpp"
#include "solver/game/explore.hpp"

namespace oddsmith::bidding {
namespace {

struct BlindStanding {
  Standing standing;
  int last_round = 2;  // the change in the lead; 2 before the first

  bool operator==(const BlindStanding&) const = default;
};

class BlindGame {
 public:
  using State = BlindStanding;

  explicit BlindGame(const Rules& rules) : rules_(rules) {}

  static Schema schema() { return bidding::schema(); }
  State start() const { return {{rules_.alice, rules_.bob, rules_.lead, *rules_.rounds}}; }

  Node<State> node(const State& state) const {
    const Standing& s = state.standing;
    if (is_settled(s.lead, s.clock)) return decided_by(s.lead);
    const auto count = [&](Player player) { return most_bid(s, player) - least_bid(s, player) + 1U; };
    return Simultaneous{count(Player::maximizer), count(Player::minimizer)};
  }

  State after(const State& state, int row, int column) const {
    const Standing& s = state.standing;
    const int alice_bids = least_bid(s, Player::maximizer) + row;
    const int bob_bids = least_bid(s, Player::minimizer) + column;
    const int change = sign(alice_bids - bob_bids);
    if (is_settled(s.lead + change, s.clock - 1)) return {{0, 0, sign(s.lead + change), 0}};
    return {{s.alice - alice_bids, s.bob - bob_bids, s.lead + change, s.clock - 1}, change};
  }

  // Points are worth nothing after the last round, and no bid needs to pass all that the other began with by
  // more than 1.
  int least_bid(const Standing& s, Player player) const { return s.clock == 1 ? most_bid(s, player) : 0; }
  int most_bid(const Standing& s, Player player) const {
    const auto [own, others] =
        player == Player::maximizer ? std::pair(s.alice, rules_.bob) : std::pair(s.bob, rules_.alice);
    return own > others ? others + 1 : own;
  }

 private:
  Rules rules_;
};

class BlindViews final : public hidden::Views {
 public:
  explicit BlindViews(const Rules& rules) : states_(BlindGame(rules)) {}

  StatesOf<BlindGame>& states() { return states_; }

  std::optional<hidden::Sight> sight(StateId id, Player player) override {
    const auto& [standing, change] = states_.state(id);
    const News news = change == 2 ? News::start : news_of(player == Player::maximizer ? change : -change);
    hidden::Sight sight{static_cast<hidden::ViewId>(news)};
    for (int bid = states_.game().least_bid(standing, player);
         bid <= states_.game().most_bid(standing, player); ++bid)
      sight.moves.push_back(bid);
    return sight;
  }

  std::string view_name(hidden::ViewId view) const override {
    return std::array{"start", "won", "tied", "lost"}.at(view);
  }

 private:
  StatesOf<BlindGame> states_;
};

// The ways to bid in all rounds but the last. Exploring takes no more steps than there are pairs of them.
double bid_sequences(int points, int others, int rounds) {
  const double free_rounds = rounds - 1.0;
  const double within_points =
      std::lgamma(points + free_rounds + 1) - std::lgamma(points + 1.0) - std::lgamma(free_rounds + 1);
  return std::exp(std::min({within_points, free_rounds * std::log(others + 2.0), 300.0}));
}

hidden::StrategyPair solve_with(BlindViews& views, const Rules& rules, const Query& query) {
  const int rounds = checked(rules).rounds.value();
  if (!is_settled(rules.lead, rounds)) {
    const double plays =
        bid_sequences(rules.alice, rules.bob, rounds) * bid_sequences(rules.bob, rules.alice, rounds);
    require_states(std::max<double>(plays, rounds), query.limits, "play with fewer points or rounds");
  }
  StatesOf<BlindGame>& states = views.states();
  const Graph graph = explore(states, {states.number(states.game().start())}, query.limits, query.monitor());
  return find_equilibrium(graph, states, views, schema(), query);
}

}  // namespace

hidden::StrategyPair solve_blind(const Rules& rules, const Query& query) {
  BlindViews views(rules);
  return solve_with(views, rules, query);
}

Answer blind_answer(const Rules& rules, const Query& query) {
  BlindViews views(rules);
  return named_answer(solve_with(views, rules, query), views, query.limits);
}

}  // namespace oddsmith::bidding
