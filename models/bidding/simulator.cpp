#include "models/bidding/simulator.hpp"

#include <algorithm>
#include <stdexcept>

namespace oddsmith::bidding {
namespace {

void play_round(Scoreboard& board, int min_bid, const Bids& bids) {
  const auto is_legal = [&](int bid, int points) {
    return bid == points || (bid >= min_bid && bid < points);
  };
  if (!is_legal(bids.alice, board.alice) || !is_legal(bids.bob, board.bob))
    throw std::logic_error("a strategy made an illegal bid");
  board.alice -= bids.alice;
  board.bob -= bids.bob;
  if (bids.alice > bids.bob) ++board.lead;
  if (bids.bob > bids.alice) --board.lead;
}

Trial trial_ending_with(int lead) {
  if (lead == 0) return {draw, {}, 0};
  return lead > 0 ? Trial{alice_wins, {}, 1} : Trial{bob_wins, {}, -1};
}

}  // namespace

Simulator play_games(const Rules& rules, Advice advice) {
  return [rules, advice = std::move(advice)](Random& random) {
    constexpr int far = 1 << 30;  // a lead that no points can undo, with room to grow
    Scoreboard board{rules.alice, rules.bob, std::clamp(rules.lead, -far, far),
                     rules.rounds.value_or(rules.quiet_rounds)};
    while (board.clock > 0) {
      const Bids bids = advice(board, random);
      play_round(board, 0, bids);
      --board.clock;
      if (!rules.rounds && (bids.alice > 0 || bids.bob > 0)) board.clock = rules.quiet_rounds;
    }
    return trial_ending_with(board.lead);
  };
}

Simulator play_blind_games(const Rules& rules, Agent alice, Agent bob) {
  return [rules, alice = std::move(alice), bob = std::move(bob)](Random& random) {
    Scoreboard board{rules.alice, rules.bob, rules.lead, rules.rounds.value()};
    std::pair<Agent::Memory, Agent::Memory> memories;
    std::pair news{News::start, News::start};
    for (; !is_settled(board.lead, board.clock); --board.clock) {
      const Bids bids{
          static_cast<int>(alice.move(memories.first, static_cast<hidden::ViewId>(news.first), random)),
          static_cast<int>(bob.move(memories.second, static_cast<hidden::ViewId>(news.second), random))};
      play_round(board, 0, bids);
      news = {news_of(bids.alice - bids.bob), news_of(bids.bob - bids.alice)};
    }
    return trial_ending_with(board.lead);
  };
}

Simulator play_games(const OshiZumo& rules, Advice advice) {
  return [rules, advice = std::move(advice)](Random& random) {
    Scoreboard board{rules.alice, rules.bob, rules.position, 0};
    while (board.alice > 0 || board.bob > 0) {
      play_round(board, rules.min_bid, advice(board, random));
      if (board.lead > rules.size || board.lead < -rules.size) return trial_ending_with(board.lead);
    }
    return trial_ending_with(rules.alesia ? 0 : board.lead);
  };
}

}  // namespace oddsmith::bidding
