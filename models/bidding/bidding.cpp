#include "models/bidding/bidding.hpp"

#include "models/bidding/blind_game.hpp"
#include "models/bidding/games.hpp"
#include "models/bidding/simulator.hpp"
#include "solver/dp/shared_work.hpp"
#include "solver/dp/solution.hpp"

namespace oddsmith::bidding {
namespace {

Strategy opening_bids(std::string player, int least, int points, const Mix& mix) {
  Strategy strategy{"", std::move(player)};
  int bid = least;
  for (Rational& probability : probabilities(mix, points - least + 1)) {
    strategy.moves.emplace_back(std::to_string(bid++), std::move(probability));
  }
  return strategy;
}

// With no points at all the game is over, and the only bids are 0.
template <class G>
MixedPlay play_at(const Solution<G>& solution, const Standing& standing) {
  if (standing.alice + standing.bob == 0) return {{{0, 1}}, {{0, 1}}};
  return solution.play(standing);
}

template <class G, class GameRules>
Answers solve_family(const std::vector<GameRules>& family, const Query& query) {
  const G game(family, query.limits);
  std::vector<Standing> starts;
  for (const GameRules& rules : family) starts.push_back(game.start_of(rules));
  return [solution = std::make_shared<Solution<G>>(game, query, starts), starts](std::size_t member) {
    const Standing& start = starts[member];
    const MixedPlay play = play_at(*solution, start);
    Answer answer = solution->answer(member);
    answer.strategies = {
        opening_bids("alice", solution->game().least_bid(start.alice), start.alice, play.row),
        opening_bids("bob", solution->game().least_bid(start.bob), start.bob, play.column)};
    return answer;
  };
}

std::uint32_t draw_move(const Mix& mix, Random& random) {
  if (mix.size() == 1) return mix.front().move;
  const Weight total = total_of(mix);
  // Long weights are cut to their leading bits, which errs by less than any number of trials can show.
  const std::size_t cut = total.is_small() ? 0 : bit_length(total.big()) - 63;
  const auto leading = [cut](const Weight& weight) {
    return cut == 0 ? weight.small() : Weight(weight.integer() >> cut).small();
  };
  std::uint64_t ticket = random.below(leading(total));
  for (const auto& [move, weight] : mix) {
    if (ticket < leading(weight)) return move;
    ticket -= leading(weight);
  }
  return mix.back().move;
}

template <class G, class GameRules>
Advice advice_for(const GameRules& rules, const Query& query) {
  const auto solution = std::make_shared<const Solution<G>>(G({&rules, 1}, query.limits), query);
  return [solution](const Scoreboard& board, Random& random) -> Bids {
    if (board.alice + board.bob == 0) return {0, 0};
    const G& game = solution->game();
    const MixedPlay& play = solution->play(game.canonical({board.alice, board.bob, board.lead, board.clock}));
    return {game.least_bid(board.alice) + static_cast<int>(draw_move(play.row, random)),
            game.least_bid(board.bob) + static_cast<int>(draw_move(play.column, random))};
  };
}

}  // namespace

Answers solve_all(std::vector<Rules> games, const Query& query) {
  const auto family = [](const Rules& rules) {
    return std::pair(rules.blind, rules.rounds ? 0 : rules.quiet_rounds);
  };
  return share_work(std::move(games), family, [query](const std::vector<Rules>& members) -> Answers {
    if (!members.front().blind) return solve_family<BiddingGame>(members, query);
    // Blind players remember how play began, so their games have nothing to share.
    return [members, query](std::size_t member) { return blind_answer(members[member], query); };
  });
}

Answers solve_all(std::vector<OshiZumo> games, const Query& query) {
  const auto family = [](const OshiZumo& rules) {
    return std::tuple(rules.size, rules.min_bid, rules.alesia);
  };
  return share_work(std::move(games), family,
                    [query](const auto& members) { return solve_family<OshiZumoGame>(members, query); });
}

Answer solve(const Rules& rules, const Query& query) { return solve_all({rules}, query)(0); }
Answer solve(const OshiZumo& rules, const Query& query) { return solve_all({rules}, query)(0); }

Simulator simulator(const Rules& rules, const Query& query) {
  if (!rules.blind) return play_games(rules, advice_for<BiddingGame>(rules, query));
  hidden::StrategyPair strategies = solve_blind(rules, query);
  return play_blind_games(rules, Agent(std::move(strategies.maximizer)),
                          Agent(std::move(strategies.minimizer)));
}
Simulator simulator(const OshiZumo& rules, const Query& query) {
  return play_games(rules, advice_for<OshiZumoGame>(rules, query));
}

}  // namespace oddsmith::bidding
