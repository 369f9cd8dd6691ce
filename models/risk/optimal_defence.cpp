#include "models/risk/optimal_defence.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "solver/dp/arithmetic.hpp"
#include "solver/number/faint_bounds.hpp"

namespace oddsmith::risk {
namespace {

using Share = FaintBounds::Range;

template <class Counted>
std::uint64_t total_count(const std::vector<Counted>& all) {
  std::uint64_t total = 0;
  for (const Counted& each : all) total += each.count;
  return total;
}

template <class Counted>
std::vector<Share> shares_by_count(const std::vector<Counted>& all) {
  const std::uint64_t total = total_count(all);
  std::vector<Share> shares;
  for (const Counted& each : all) shares.push_back(Bounds<long double>::share(each.count, total));
  return shares;
}

}  // namespace

class DefendedBattle::BoundingPass {
 public:
  BoundingPass(DefendedBattle& game, std::size_t cells) : game_(game), prospects_(cells) {}

  // All the fronts that it leads to must have been settled.
  void settle(const Front& front) {
    const DefenceOptions& options = game_.options(front);
    const Shares& shares = shares_of(options);
    replies_.assign(options.odds.size(), {});
    for (std::size_t reply = 0; reply < replies_.size(); ++reply) {
      for (std::size_t way = 0; way < options.odds[reply].size(); ++way)
        replies_[reply].add(shares.ways[reply][way], at(game_.after(front, options.odds[reply][way].losses)));
    }
    const std::size_t cell = game_.cell(front);
    game_.first_moves_[cell] = game_.moves_.size();
    for (std::size_t seen = 0; seen < options.cases.size(); ++seen) {
      const std::vector<std::uint32_t>& moves = options.cases[seen].replies;
      Prospect least = replies_[moves.front()];
      for (const std::uint32_t reply : moves) least.keep_lesser(replies_[reply]);
      prospects_[cell].add(shares.cases[seen], least);
      game_.moves_.push_back(proven_best(moves));
    }
  }

 private:
  // Bounds are tight only near 0, so the attacker's chance to fail is kept beside his chance to win.
  struct Prospect {
    FaintBounds win;
    FaintBounds fail;

    void add(const Share& share, const Prospect& part) {
      win.add(share, part.win);
      fail.add(share, part.fail);
    }
    void keep_lesser(const Prospect& other) {
      *this = {lesser_of(win, other.win), greater_of(fail, other.fail)};
    }
    bool is_below(const Prospect& other) const {
      return win.is_below(other.win) || other.fail.is_below(fail);
    }
    bool is_at_most(const Prospect& other) const {
      return win.is_at_most(other.win) || other.fail.is_at_most(fail);
    }
  };

  struct Shares {
    std::vector<Share> cases;
    std::vector<std::vector<Share>> ways;  // of each reply
  };

  const Shares& shares_of(const DefenceOptions& options) {
    const auto [entry, is_new] = shares_.try_emplace(&options);
    if (is_new) {
      entry->second.cases = shares_by_count(options.cases);
      for (const Odds& odds : options.odds) entry->second.ways.push_back(shares_by_count(odds));
    }
    return entry->second;
  }

  const Prospect& at(const Front& front) const {
    static const Prospect won{.win = FaintBounds::one()};
    static const Prospect failed{.fail = FaintBounds::one()};
    if (const std::optional<Outcome> end = game_.outcome(front)) return *end == attacker_wins ? won : failed;
    return prospects_[game_.cell(front)];
  }

  // Of equally good moves, the rules take the first.
  std::uint8_t proven_best(std::span<const std::uint32_t> moves) const {
    for (std::size_t move = 0; move < moves.size(); ++move) {
      const Prospect& own = replies_[moves[move]];
      const auto is_worse = [&](std::uint32_t other) { return own.is_below(replies_[other]); };
      const auto is_no_better = [&](std::uint32_t other) {
        return other == moves[move] || own.is_at_most(replies_[other]);
      };
      if (std::ranges::all_of(moves.first(move), is_worse) &&
          std::ranges::all_of(moves.subspan(move + 1), is_no_better))
        return static_cast<std::uint8_t>(move);
    }
    return open;
  }

  DefendedBattle& game_;
  std::vector<Prospect> prospects_;  // by cell
  std::vector<Prospect> replies_;    // at the front in hand
  std::map<const DefenceOptions*, Shares> shares_;
};

DefendedBattle::DefendedBattle(std::span<const Battle> family, Outcomes outcomes, Monitor monitor)
    : BattleGame(family.front(), outcomes) {
  first_moves_.resize(lay_out_rows(family));
  BoundingPass pass(*this, first_moves_.size());
  std::size_t settled = 0;
  for (std::size_t row = rows_.size(); row-- > 0;) {
    Front front = rows_[row].strongest;
    for (front.attackers = retreat_at(); front.attackers < rows_[row].strongest.attackers;) {
      ++front.attackers;
      pass.settle(front);
      monitor.report("finding the best defence", ++settled, first_moves_.size());
    }
  }
}

// Returns the number of cells.
std::size_t DefendedBattle::lay_out_rows(std::span<const Battle> family) {
  std::map<int, int> attackers;  // the most that set out against so many first defenders
  for (const Battle& battle : family) {
    const Front start = start_of(battle);
    if (!outcome(start)) attackers[start.defenders] = std::max(attackers[start.defenders], start.attackers);
  }
  if (attackers.empty()) return 0;
  std::size_t cells = 0;
  Front front{attackers.rbegin()->second, attackers.rbegin()->first, 0, Front::unlimited};
  for (; !outcome(front); front = after(front, {.defender = 1})) {
    const auto start = attackers.find(front.defenders);
    if (front.territory == 0 && start != attackers.end())
      front.attackers = std::max(front.attackers, start->second);
    rows_.push_back({front, cells});
    cells += front.attackers - retreat_at();
  }
  return cells;
}

std::size_t DefendedBattle::cell(const Front& front) const {
  const Row& row = rows_[defenders_left(rows_.front().strongest) - defenders_left(front)];
  return row.first_cell + (front.attackers - retreat_at() - 1);
}

std::optional<std::uint32_t> DefendedBattle::settled_move(const Front& front) const {
  const std::uint8_t move = moves_[first_moves_[cell(front)] + front.stage.seen];
  return move == open ? std::nullopt : std::optional<std::uint32_t>(move);
}

Node<Front> DefendedBattle::node(const Front& front) const {
  if (front.stage != Stage{} || outcome(front)) return BattleGame::node(front);
  const DefenceOptions& choices = options(front);
  // Weights count the throws of all the dice that both sides could throw.
  std::uint64_t defences = 1;
  for (std::size_t die = 0; die < choices.cases.front().replies.size(); ++die)
    defences *= exchange(front).rules().defend.sides;

  Chance<Front> draw;
  std::array<std::array<std::uint64_t, max_dice + 1>, max_dice + 1> counts{};  // by both sides' losses
  Front thrown = front;
  for (const DefenceOptions::Case& sight : choices.cases) {
    ++thrown.stage.seen;
    const std::optional<std::uint32_t> move = settled_move(thrown);
    if (!move) {
      draw.branches.push_back({sight.count * defences, thrown});
      continue;
    }
    const Odds& reply = choices.odds[sight.replies[*move]];
    const std::uint64_t scale = sight.count * (defences / total_count(reply));
    for (const auto& [losses, count] : reply) counts[losses.attacker][losses.defender] += scale * count;
  }
  for (int attacker = 0; attacker <= max_dice; ++attacker) {
    for (int defender = 0; attacker + defender <= max_dice; ++defender) {
      if (const std::uint64_t count = counts[attacker][defender]; count > 0)
        draw.branches.push_back({count, after(front, {attacker, defender}), {attacker, defender}});
    }
  }
  return draw;
}

}  // namespace oddsmith::risk
