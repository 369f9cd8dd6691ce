// Proven bounds on a matrix game whose entries are intervals.
//
// A game's value rises with its entries. So any row strategy, played against the lower ends, proves a lower
// bound, and any column strategy against the upper ends an upper one. Floating point only has to find good
// strategies. It does so by the double oracle: solve the game between a few moves of each player, add each
// player's best reply, and repeat. Moves that are never a best reply, dominated ones among them, are never
// looked up, and a saddle point needs no pivot.
#include <algorithm>
#include <array>
#include <numeric>

#include "solver/dp/arithmetic.hpp"
#include "solver/dp/simultaneous.hpp"
#include "solver/dp/small_game.hpp"

namespace oddsmith {
namespace {

// One player's moves so far, each with what it earns him against every reply.
class Repertoire {
 public:
  Repertoire(const Position& position, std::span<const Interval<double>> values, Player player)
      : position_(position), values_(values), is_row_(player == Player::maximizer) {
    const Simultaneous& shape = position.graph.simultaneous(position.state);
    replies_ = is_row_ ? shape.columns : shape.rows;
    known_.resize(is_row_ ? shape.rows : shape.columns);
  }

  const std::vector<std::uint32_t>& moves() const { return moves_; }
  std::span<const double> earnings(std::size_t i) const { return {&middles_[i * replies_], replies_}; }

  bool add(std::uint32_t move) {
    if (move >= known_.size() || known_[move]) return false;
    known_[move] = true;
    const std::size_t first = moves_.size() * replies_;
    moves_.push_back(move);
    successors_.resize(first + replies_);
    middles_.resize(first + replies_);
    const std::span line(&successors_[first], replies_);
    const auto [graph, space, policy, state] = position_;
    is_row_ ? space.row(state, static_cast<int>(move), line)
            : space.column(state, static_cast<int>(move), line);
    const double half = is_row_ ? 0.5 : -0.5;
    for (std::size_t reply = 0; reply < replies_; ++reply) {
      middles_[first + reply] = half * values_[line[reply]].lower + half * values_[line[reply]].upper;
    }
    return true;
  }

  // About what the mix earns against the opponent's best reply, and that reply.
  std::pair<double, std::uint32_t> worst_case(std::span<const double> mix) {
    totals_.assign(replies_, 0);
    for (std::size_t i = 0; i < mix.size(); ++i) {
      if (mix[i] == 0) continue;
      const std::span<const double> line = earnings(i);
      for (std::size_t reply = 0; reply < replies_; ++reply) totals_[reply] += mix[i] * line[reply];
    }
    const auto worst = std::ranges::min_element(totals_);
    return {*worst, static_cast<std::uint32_t>(worst - totals_.begin())};
  }

  // Rounds the mix to whole weights that sum to exactly 2^52, and proves what it earns at the least.
  std::pair<double, Mix> guarantee(std::span<const double> mix) {
    constexpr double unit = 0x1p52;
    std::vector<std::int64_t> weights;
    for (const double probability : mix) weights.push_back(static_cast<std::int64_t>(probability * unit));
    *std::ranges::max_element(weights) +=
        static_cast<std::int64_t>(unit) - std::reduce(weights.begin(), weights.end());

    Mix played;
    double least = HUGE_VAL;
    double largest = 0;
    totals_.assign(replies_, 0);
    for (std::size_t i = 0; i < weights.size(); ++i) {
      if (weights[i] == 0) continue;
      played.push_back({moves_[i], weights[i]});
      const double probability = static_cast<double>(weights[i]) / unit;  // exact
      for (std::size_t reply = 0; reply < replies_; ++reply) {
        const Interval<double>& value = values_[successors_[i * replies_ + reply]];
        const double sure = is_row_ ? value.lower : -value.upper;
        totals_[reply] += probability * sure;
        least = std::min(least, sure);
        largest = std::max(largest, std::abs(sure));
      }
    }
    if (!(largest < 1e300)) throw Outgrown();
    std::ranges::sort(played, {}, &WeightedMove::move);
    // A mean of n terms, rounded to nearest, errs by under n steps at its largest term (Higham, "Accuracy
    // and Stability of Numerical Algorithms", section 3.1). Nor is a mean ever below its least term.
    const double error = static_cast<double>(played.size() + 1) * step_at(largest);
    return {std::max(least, below(std::ranges::min(totals_) - error)), std::move(played)};
  }

 private:
  const Position& position_;
  std::span<const Interval<double>> values_;
  bool is_row_;
  std::size_t replies_;
  std::vector<bool> known_;
  std::vector<std::uint32_t> moves_;
  std::vector<StateId> successors_;  // a line of replies for each move
  std::vector<double> middles_;
  std::vector<double> totals_;
};

Mixes solve_exactly(std::span<const double> payoffs, std::size_t rows, std::size_t columns) {
  Matrix matrix{rows, columns, {}, std::vector<std::uint32_t>(payoffs.size())};
  std::iota(matrix.cells.begin(), matrix.cells.end(), 0);
  for (const double payoff : payoffs) matrix.values.push_back(from_float(payoff));
  const Equilibrium equilibrium = solve_matrix_game(matrix);
  Mixes mixes;
  for (const Rational& probability : equilibrium.row) mixes.row.push_back(to_double(probability));
  for (const Rational& probability : equilibrium.column) mixes.column.push_back(to_double(probability));
  return mixes;
}

// Each is tried when the one before leaves a gap although both best replies are already in the game.
constexpr std::array refinements{guess_strategies<double>, guess_strategies<long double>, solve_exactly};

// Starts from the moves played after both players' first moves: in bidding games, the nearest like state.
// The start thus depends on the state alone, never on which thread solved what before.
void warm_start(const Position& position, Repertoire& rows, Repertoire& columns) {
  StateId neighbour = 0;
  position.space.row(position.state, 0, {&neighbour, 1});
  if (position.graph.kind(neighbour) == Kind::simultaneous) {
    for (const WeightedMove& entry : position.policy.play(neighbour).row) rows.add(entry.move);
    for (const WeightedMove& entry : position.policy.play(neighbour).column) columns.add(entry.move);
  }
  if (rows.moves().empty()) rows.add(0);
  if (columns.moves().empty()) columns.add(0);
}

}  // namespace

Played<Interval<double>> play_matrix(const Position& position, std::span<const Interval<double>> values,
                                     const Query& /*query*/) {
  // Each layer may widen the bounds by this much, which leaves room for rounding.
  const double tolerance =
      std::min(1e-12, max_bound_width / 2 / static_cast<double>(position.graph.layer_count()));
  Repertoire rows(position, values, Player::maximizer);
  Repertoire columns(position, values, Player::minimizer);
  warm_start(position, rows, columns);

  Mixes mixes;
  std::vector<double> payoffs;
  for (std::size_t level = 0; level < refinements.size();) {
    payoffs.clear();
    for (std::size_t r = 0; r < rows.moves().size(); ++r) {
      for (const std::uint32_t column : columns.moves()) payoffs.push_back(rows.earnings(r)[column]);
    }
    if (!std::ranges::all_of(payoffs, [](double payoff) { return std::isfinite(payoff); })) throw Outgrown();
    mixes = refinements[level](payoffs, rows.moves().size(), columns.moves().size());
    const auto [row_earns, best_column] = rows.worst_case(mixes.row);
    const auto [column_earns, best_row] = columns.worst_case(mixes.column);
    if (-column_earns - row_earns <= tolerance) break;
    const bool new_row = rows.add(best_row);
    const bool new_column = columns.add(best_column);
    if (!new_row && !new_column) ++level;
  }
  auto [lower, row] = rows.guarantee(mixes.row);
  auto [minus_upper, column] = columns.guarantee(mixes.column);
  return {{lower, -minus_upper}, {std::move(row), std::move(column)}};
}

}  // namespace oddsmith
