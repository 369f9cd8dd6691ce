// The search starts from even mixes, and changes a row mix only where that gains, so that the maximizer never
// settles for waiting (Chatterjee, de Alfaro and Henzinger, 2013). The column mixes are the best replies in
// the same matrices.
#include "solver/dp/optimum/mix_search.hpp"

#include <algorithm>
#include <numeric>

#include "solver/dp/arithmetic.hpp"
#include "solver/dp/optimum/bounded_values.hpp"
#include "solver/dp/optimum/fixed_mixes.hpp"
#include "solver/dp/optimum/simultaneous.hpp"
#include "solver/error.hpp"

namespace oddsmith {
namespace {

// Looks for mixes whose guarantees lie close together.
class MixSearch {
 public:
  MixSearch(const Graph& graph, const StateSpace& space, std::optional<std::size_t> objective, Query query)
      : graph_(graph),
        space_(space),
        scoring_{objective},
        query_(std::move(query)),
        policy_(with_even_mixes(graph)),
        values_(graph.size()) {
    query_.arithmetic = Arithmetic::bounds;
  }

  ProposedMixes run() && {
    // Even mixes end play if any do, so a refusal of theirs is final.
    const std::vector<double> first = guarantee(Player::maximizer);
    for (StateId state = 0; state < graph_.size(); ++state) values_[state] = {first[state], first[state]};
    std::optional<Policy> best;
    double least_gap = HUGE_VAL;
    constexpr int rounds_to_halve = 8;
    double gap_to_halve = HUGE_VAL;
    for (int rounds_left = rounds_to_halve; rounds_left > 0 && least_gap > 1e-13; --rounds_left) {
      const bool has_settled = sweep();
      const double gap = evaluate_mixes();
      if (gap < least_gap) best = policy_;
      least_gap = std::min(least_gap, gap);
      if (has_settled && least_gap <= max_bound_width / 16) break;
      if (gap < gap_to_halve / 2) {
        gap_to_halve = gap;
        rounds_left = rounds_to_halve;
      }
    }
    return {best ? *std::move(best) : std::move(policy_), least_gap};
  }

 private:
  std::vector<double> guarantee(Player player) const {
    const FixedMixes game(graph_, space_, policy_, player, query_);
    const Scoring scoring = scoring_of(game.graph(), game, scoring_.objective, query_.monitor());
    for (StateId state = 0; state < graph_.size(); ++state) {
      if (scoring.is_infinite(state)) refuse_infinite_value(space_.name(state));
    }
    const BoundedPlay play = bound_values(game.graph(), game, scoring, query_);
    std::vector<double> ends(graph_.size());
    for (StateId state = 0; state < graph_.size(); ++state)
      ends[state] = player == Player::maximizer ? play.values[state].lower : play.values[state].upper;
    return ends;
  }

  // The widest gap between the two guarantees. Mixes that let play go on for ever may have none.
  double evaluate_mixes() {
    try {
      const std::vector<double> lower = guarantee(Player::maximizer);
      for (StateId state = 0; state < graph_.size(); ++state) raise(state, lower[state]);
      const std::vector<double> upper = guarantee(Player::minimizer);
      double gap = 0;
      for (StateId state = 0; state < graph_.size(); ++state)
        gap = std::max(gap, upper[state] - lower[state]);
      return gap;
    } catch (const InputError&) {
      return HUGE_VAL;
    }
  }

  static double noise_at(double value) { return 1e-15 * std::max(1.0, std::abs(value)); }

  // Whether that was by more than rounding.
  bool raise(StateId state, double value) {
    const double before = values_[state].lower;
    if (value > before) values_[state] = {value, value};
    return value > before + noise_at(before);
  }

  // Value iteration from below. Returns whether every cycle came to rest.
  bool sweep() {
    constexpr int most_sweeps = 40;
    bool has_settled = true;
    for (std::size_t height = 1; height < graph_.layer_count(); ++height) {
      const Layer layer = graph_.layer(height);
      for (const StateId state : layer.states) update(state);
      for (const StrongComponent& cycle : layer.cycles) {
        bool has_risen = true;
        for (int sweeps = 0; has_risen && sweeps < most_sweeps; ++sweeps)
          has_risen = std::ranges::count_if(cycle, [this](StateId state) { return update(state); }) > 0;
        has_settled = has_settled && !has_risen;
      }
    }
    return has_settled;
  }

  bool update(StateId state) {
    query_.monitor().poll();
    const Kind kind = graph_.kind(state);
    if (kind == Kind::simultaneous) return raise(state, improve_mixes(state));
    double value = 0;
    for (bool is_first = true; const Edge edge : graph_.edges(state)) {
      const double after = values_[edge.target].lower + static_cast<double>(scoring_.reward(graph_, edge));
      if (kind == Kind::chance) {
        value += quotient<double>(graph_.weight(edge), graph_.total_weight(state)) * after;
      } else if (std::exchange(is_first, false) || (after > value) == (kind == Kind::max_choice)) {
        value = after;
      }
    }
    return raise(state, value);
  }

  // What a mix earns its player against the best reply.
  double earnings(StateId state, const Mix& mix, Player player) const {
    const bool is_row = player == Player::maximizer;
    const Simultaneous& shape = graph_.simultaneous(state);
    std::vector<StateId> successors(is_row ? shape.columns : shape.rows);
    std::vector<double> sums(successors.size());
    const Weight total = total_of(mix);
    for (const auto& [move, weight] : mix) {
      is_row ? space_.row(state, static_cast<int>(move), successors)
             : space_.column(state, static_cast<int>(move), successors);
      const double share = quotient<double>(weight, total) * (is_row ? 1 : -1);
      for (std::size_t reply = 0; reply < sums.size(); ++reply)
        sums[reply] += share * values_[successors[reply]].lower;
    }
    return std::ranges::min(sums);
  }

  double improve_mixes(StateId state) {
    const MixedPlay found =
        play_matrix({graph_, space_, policy_, state}, std::span<const Interval<double>>(values_), query_)
            .play;
    const auto keep_better = [&](Mix& own, const Mix& other, Player player) {
      Mix candidate = simplified(other);
      const double before = earnings(state, own, player);
      const double after = earnings(state, candidate, player);
      if (after <= before + noise_at(before)) return before;
      own = std::move(candidate);
      return after;
    };
    MixedPlay& play = policy_.plays[policy_.moves[state]];
    keep_better(play.column, found.column, Player::minimizer);
    return keep_better(play.row, found.row, Player::maximizer) +
           static_cast<double>(scoring_.reward(graph_.simultaneous(state).measures));
  }

  const Graph& graph_;
  const StateSpace& space_;
  Scoring scoring_;
  Query query_;
  Policy policy_;
  std::vector<Interval<double>> values_;  // points, each about a lower bound
};

}  // namespace

std::optional<Rational> simple_fraction_near(double x) {
  std::pair<double, double> last{0, 1};
  std::pair<double, double> next{1, 0};
  for (double rest = x;; rest = 1 / (rest - std::floor(rest))) {
    const double whole = std::floor(rest);
    last = std::exchange(next, {whole * next.first + last.first, whole * next.second + last.second});
    if (!(next.second <= 1e5)) return std::nullopt;
    if (std::abs(x - next.first / next.second) < 1e-12)
      return from_float(next.first) / from_float(next.second);
  }
}

Mix simplified(const Mix& mix) {
  const Weight total = total_of(mix);
  std::vector<Rational> fractions(mix.back().move + 1);
  Mix rounded;
  bool is_simple = true;
  for (const WeightedMove& entry : mix) {
    const std::optional<Rational> fraction = simple_fraction_near(quotient<double>(entry.weight, total));
    if (fraction != Rational(0)) rounded.push_back(entry);
    is_simple = is_simple && fraction;
    if (fraction) fractions[entry.move] = *fraction;
  }
  return is_simple && std::accumulate(fractions.begin(), fractions.end(), Rational()) == 1 ? mix_of(fractions)
                                                                                           : rounded;
}

ProposedMixes search_mixes(const Graph& graph, const StateSpace& space, std::optional<std::size_t> objective,
                           const Query& query) {
  try {
    return MixSearch(graph, space, objective, query).run();
  } catch (const Outgrown&) {  // the payoffs are past doubles
    return {with_even_mixes(graph)};
  }
}

}  // namespace oddsmith
