// Proven bounds on a matrix game whose entries are intervals.
//
// A game's value rises with its entries. So any row strategy, played against the lower ends, proves a lower
// bound, and any column strategy against the upper ends an upper one. Floating point only has to find good
// strategies. It does so by the double oracle: solve the game between a few moves of each player, add each
// player's best reply, and repeat. Moves that are never a best reply, dominated ones among them, are never
// looked up, and a saddle point needs no pivot.
#include <algorithm>
#include <numeric>

#include "solver/dp/arithmetic.hpp"
#include "solver/dp/optimum/simultaneous.hpp"
#include "solver/linear/vectorised.hpp"
#include "solver/lp/growing_game.hpp"
#include "solver/lp/matrix_game.hpp"

namespace oddsmith {
namespace {

// Without a branch for each number, which could not be foreseen.
double least_of(std::span<const double> numbers) {
  return std::reduce(numbers.begin(), numbers.end(), HUGE_VAL,
                     [](double a, double b) { return a < b ? a : b; });
}

ODDSMITH_VECTORISED("avx2")
void add_multiple(std::span<double> totals, double factor, const double* __restrict line) {
  for (std::size_t i = 0; i < totals.size(); ++i) totals[i] += factor * line[i];
}

ODDSMITH_VECTORISED("avx2")
void widen(std::span<double> least, double* __restrict most, const double* __restrict line) {
  for (std::size_t i = 0; i < least.size(); ++i) {
    least[i] = line[i] < least[i] ? line[i] : least[i];
    most[i] = line[i] > most[i] ? line[i] : most[i];
  }
}

// One player's moves in the restricted game, each with what it earns him against every reply.
class RestrictedMoves {
 public:
  RestrictedMoves(const Position& position, std::span<const Interval<double>> values, Player player)
      : position_(position), values_(values), is_row_(player == Player::maximizer) {
    const Simultaneous& shape = position.graph.simultaneous(position.state);
    replies_ = is_row_ ? shape.columns : shape.rows;
    known_.resize(is_row_ ? shape.rows : shape.columns);
    const std::size_t usual_moves = std::min<std::size_t>(known_.size(), 32);
    moves_.reserve(usual_moves);
    successors_.resize(replies_);
    floors_.reserve(usual_moves * replies_);
    midpoints_.reserve(usual_moves * replies_);
  }

  std::size_t size() const { return moves_.size(); }
  std::size_t replies() const { return replies_; }
  const std::vector<std::uint32_t>& moves() const { return moves_; }
  std::span<const double> earnings(std::size_t i) const { return {&midpoints_[i * replies_], replies_}; }

  bool add(std::uint32_t move) {
    if (move >= known_.size() || known_[move]) return false;
    known_[move] = true;
    const std::size_t first = moves_.size() * replies_;
    moves_.push_back(move);
    midpoints_.resize(first + replies_);
    floors_.resize(first + replies_);
    const auto [graph, space, policy, state] = position_;
    is_row_ ? space.row(state, static_cast<int>(move), successors_)
            : space.column(state, static_cast<int>(move), successors_);
    is_row_ ? look_up<true>(&midpoints_[first], &floors_[first])
            : look_up<false>(&midpoints_[first], &floors_[first]);
    return true;
  }

  // About what the mix earns against the opponent's best reply, and that reply.
  std::pair<double, std::uint32_t> worst_case(std::span<const double> mix) {
    totals_.assign(replies_, 0);
    for (std::size_t i = 0; i < mix.size(); ++i) {
      if (mix[i] != 0) add_multiple(totals_, mix[i], earnings(i).data());
    }
    const double worst = least_of(totals_);
    return {worst, static_cast<std::uint32_t>(std::ranges::find(totals_, worst) - totals_.begin())};
  }

  // Rounds the mix to whole weights that sum to exactly 2^52, and proves what it earns at the least.
  std::pair<double, Mix> guarantee(std::span<const double> mix) {
    constexpr double unit = 0x1p52;
    std::vector<std::int64_t> weights;
    weights.reserve(mix.size());
    for (const double probability : mix) weights.push_back(static_cast<std::int64_t>(probability * unit));
    *std::ranges::max_element(weights) +=
        static_cast<std::int64_t>(unit) - std::reduce(weights.begin(), weights.end());

    Mix played;
    played.reserve(weights.size() - std::ranges::count(weights, 0));
    std::vector<double> least(replies_, HUGE_VAL);
    std::vector<double> most(replies_, -HUGE_VAL);
    totals_.assign(replies_, 0);
    for (std::size_t i = 0; i < weights.size(); ++i) {
      if (weights[i] == 0) continue;
      played.push_back({moves_[i], weights[i]});
      const double probability = static_cast<double>(weights[i]) / unit;  // exact
      add_multiple(totals_, probability, &floors_[i * replies_]);
      widen(least, most.data(), &floors_[i * replies_]);
    }
    std::ranges::sort(played, {}, &WeightedMove::move);
    // A mean of n terms, rounded to nearest, errs by under n steps at its largest term (Higham, "Accuracy
    // and Stability of Numerical Algorithms", section 3.1). Nor is a mean ever below its least term.
    const double lowest = least_of(least);
    const double largest = std::max(std::abs(lowest), std::abs(std::ranges::max(most)));
    const double error = static_cast<double>(played.size() + 1) * step_at(largest);
    return {std::max(lowest, below(least_of(totals_) - error)), std::move(played)};
  }

 private:
  template <bool is_row>
  void look_up(double* __restrict midpoints, double* __restrict floors) const {
    for (std::size_t reply = 0; reply < replies_; ++reply) {
      const auto [lower, upper] = values_[successors_[reply]];
      midpoints[reply] = (is_row ? 0.5 : -0.5) * (lower + upper);
      floors[reply] = is_row ? lower : -upper;
    }
  }

  const Position& position_;
  std::span<const Interval<double>> values_;
  bool is_row_;
  std::size_t replies_;
  std::vector<bool> known_;
  std::vector<std::uint32_t> moves_;
  std::vector<StateId> successors_;
  std::vector<double> midpoints_;  // a line of replies for each move
  std::vector<double> floors_;     // likewise: what he earns at the least
  std::vector<double> totals_;
};

// Starts from the moves played after both players' first moves: in bidding games, the nearest like state.
// The start thus depends on the state alone, never on which thread solved what before.
void warm_start(const Position& position, RestrictedMoves& rows, RestrictedMoves& columns) {
  StateId neighbour = 0;
  position.space.row(position.state, 0, {&neighbour, 1});
  if (position.graph.kind(neighbour) == Kind::simultaneous) {
    for (const WeightedMove& entry : position.policy.play(neighbour).row) rows.add(entry.move);
    for (const WeightedMove& entry : position.policy.play(neighbour).column) columns.add(entry.move);
  }
  if (rows.moves().empty()) rows.add(0);
  if (columns.moves().empty()) columns.add(0);
}

class DoubleOracle {
 public:
  DoubleOracle(const Position& position, std::span<const Interval<double>> values, Monitor monitor)
      : monitor_(monitor),
        rows_(position, values, Player::maximizer),
        columns_(position, values, Player::minimizer),
        // Each layer may widen the bounds by this much, which leaves room for rounding.
        tolerance_(std::min(1e-12, max_bound_width / 2 / static_cast<double>(position.graph.layer_count()))) {
    warm_start(position, rows_, columns_);
  }

  // Each method takes over when the one before leaves a gap although both best replies are in the game.
  Played<Interval<double>> play() {
    bool done = is_saddle_point();
    for (int attempt = 0; attempt < 2 && !done; ++attempt)
      done = pivot_in<double>();  // afresh, errors are gone
    if (!done && !pivot_in<long double>()) solve_exactly();
    auto [lower, row] = rows_.guarantee(mixes_.row);
    auto [minus_upper, column] = columns_.guarantee(mixes_.column);
    return {{lower, -minus_upper}, {std::move(row), std::move(column)}};
  }

 private:
  // Whether the mixes are good enough. It notes each player's best reply to them.
  bool settled() {
    double row_earns = 0;
    double column_earns = 0;
    std::tie(row_earns, best_column_) = rows_.worst_case(mixes_.row);
    std::tie(column_earns, best_row_) = columns_.worst_case(mixes_.column);
    return -column_earns - row_earns <= tolerance_;
  }

  bool is_saddle_point() {
    if (rows_.size() > 1 || columns_.size() > 1) return false;
    mixes_ = {{1}, {1}};
    return settled();
  }

  std::span<const double> row_payoffs(std::size_t r) {
    line_.clear();
    for (const std::uint32_t column : columns_.moves()) line_.push_back(rows_.earnings(r)[column]);
    return line_;
  }

  std::span<const double> column_payoffs(std::size_t c, std::size_t rows) {
    line_.clear();
    for (std::size_t r = 0; r < rows; ++r) line_.push_back(rows_.earnings(r)[columns_.moves()[c]]);
    return line_;
  }

  template <class Float>
  bool pivot_in() {
    GrowingGame<Float> game(least_of(rows_.earnings(0)), -least_of(columns_.earnings(0)), rows_.replies());
    for (std::size_t c = 0; c < columns_.size(); ++c) game.add_column({});
    for (std::size_t r = 0; r < rows_.size(); ++r) game.add_row(row_payoffs(r));
    game.pivot_columns_in();
    for (mixes_ = game.mixes(); !settled(); mixes_ = game.mixes()) {
      monitor_.poll();
      const std::size_t moves = rows_.size() + columns_.size();
      if (columns_.add(best_column_)) {
        game.add_column(column_payoffs(columns_.size() - 1, rows_.size()));
        game.pivot_columns_in();
      }
      if (rows_.add(best_row_)) {
        game.add_row(row_payoffs(rows_.size() - 1));
        game.pivot_rows_in();
      }
      if (rows_.size() + columns_.size() == moves) return false;
    }
    return true;
  }

  void solve_exactly() {
    for (bool grown = true; grown;) {
      Matrix matrix{
          rows_.size(), columns_.size(), {}, std::vector<std::uint32_t>(rows_.size() * columns_.size())};
      std::iota(matrix.cells.begin(), matrix.cells.end(), 0);
      for (std::size_t r = 0; r < rows_.size(); ++r) {
        for (const double payoff : row_payoffs(r)) matrix.values.push_back(from_float(payoff));
      }
      const Equilibrium equilibrium = solve_matrix_game(matrix, Guide::automatic, monitor_);
      mixes_ = {};
      for (const Rational& probability : equilibrium.row) mixes_.row.push_back(to_double(probability));
      for (const Rational& probability : equilibrium.column) mixes_.column.push_back(to_double(probability));
      grown = !settled() && (rows_.add(best_row_) || columns_.add(best_column_));
    }
  }

  Monitor monitor_;
  RestrictedMoves rows_;
  RestrictedMoves columns_;
  double tolerance_;
  Mixes mixes_;
  std::uint32_t best_row_ = 0;
  std::uint32_t best_column_ = 0;
  std::vector<double> line_;
};

}  // namespace

Played<Interval<double>> play_matrix(const Position& position, std::span<const Interval<double>> values,
                                     const Query& query) {
  return DoubleOracle(position, values, query.monitor()).play();
}

}  // namespace oddsmith
