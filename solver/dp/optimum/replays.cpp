// Once one player's mixes are fixed, the other plays a game in turns, whose value is what those mixes
// guarantee. So floating point only has to find good mixes. It starts from even ones, and changes a row mix
// only where that gains, so that the maximizer never settles for waiting (Chatterjee, de Alfaro and
// Henzinger, 2013). The column mixes are the best replies in the same matrices.
#include "solver/dp/optimum/replays.hpp"

#include <algorithm>
#include <numeric>

#include "solver/dp/arithmetic.hpp"
#include "solver/dp/optimum/bounded_values.hpp"
#include "solver/dp/optimum/simultaneous.hpp"
#include "solver/error.hpp"
#include "solver/game/explore.hpp"
#include "solver/number/format.hpp"

namespace oddsmith {
namespace {

// The game in which one player's mixes are known. The other chooses his move, and chance then draws the first
// one's. The game's states keep their numbers.
class FixedMixes final : public StateSpace {
 public:
  FixedMixes(const Graph& game, const StateSpace& space, const Policy& policy, Player fixed,
             const Query& query)
      : game_(game), space_(space), policy_(policy), fixes_rows_(fixed == Player::maximizer) {
    std::vector<StateId> all(game.size());
    std::iota(all.begin(), all.end(), 0);
    graph_ = explore_derived(*this, std::move(all), query.limits, query.monitor());
    graph_.set_roots(game.roots());
  }

  const Graph& graph() const { return graph_; }

  std::size_t size() const override { return game_.size() + replies_.size(); }
  void row(StateId /*state*/, int /*row*/, std::span<StateId> /*successors*/) const override {}
  void column(StateId /*state*/, int /*column*/, std::span<StateId> /*successors*/) const override {}
  std::string name(StateId id) const override {
    return space_.name(id < game_.size() ? id : replies_[id - game_.size()].first);
  }

  void describe(StateId id, Graph& graph) override {
    if (id >= game_.size()) return draw_move(id, graph);
    if (game_.kind(id) == Kind::terminal) return graph.set(id, game_.terminal(id));
    if (game_.kind(id) != Kind::simultaneous) {
      for (const Edge edge : game_.edges(id))
        graph.add_edge(edge.target, game_.weight(edge), game_.measures(edge));
      return graph.set(id, game_.kind(id));
    }
    const Simultaneous& moves = game_.simultaneous(id);
    for (std::uint32_t reply = 0; reply < (fixes_rows_ ? moves.columns : moves.rows); ++reply) {
      graph.add_edge(static_cast<StateId>(size()), 1, moves.measures);
      replies_.emplace_back(id, static_cast<int>(reply));
    }
    graph.set(id, fixes_rows_ ? Kind::min_choice : Kind::max_choice);
  }

 private:
  void draw_move(StateId id, Graph& graph) const {
    const auto [state, reply] = replies_[id - game_.size()];
    const Mix& mix = fixes_rows_ ? policy_.play(state).row : policy_.play(state).column;
    std::vector<StateId> successors(mix.back().move + 1);
    fixes_rows_ ? space_.column(state, reply, successors) : space_.row(state, reply, successors);
    for (const auto& [move, weight] : mix) graph.add_edge(successors[move], weight, {});
    graph.set(id, Kind::chance);
  }

  const Graph& game_;
  const StateSpace& space_;
  const Policy& policy_;  // read only while exploring
  bool fixes_rows_;
  std::vector<std::pair<StateId, int>> replies_;
  Graph graph_;
};

Mix even_mix(std::uint32_t moves) {
  Mix mix;
  for (std::uint32_t move = 0; move < moves; ++move) mix.push_back({move, 1});
  return mix;
}

// The first convergent of the continued fraction that is as near as rounding, if one comes soon.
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

// The mix in simple fractions, if it is as good as one. Bounds can meet only then. And a weight that is mere
// rounding would be a leak, which the opponent could wait for.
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

// Looks for mixes whose guarantees lie close together.
class MixSearch {
 public:
  MixSearch(const Graph& graph, const StateSpace& space, std::optional<std::size_t> objective, Query query)
      : graph_(graph),
        space_(space),
        scoring_{objective},
        query_(std::move(query)),
        policy_(graph),
        values_(graph.size()) {
    query_.arithmetic = Arithmetic::bounds;
    for (StateId state = 0; state < graph.size(); ++state) {
      if (graph.kind(state) != Kind::simultaneous) continue;
      policy_.moves[state] = static_cast<std::uint32_t>(policy_.plays.size());
      policy_.plays.push_back(
          {even_mix(graph.simultaneous(state).rows), even_mix(graph.simultaneous(state).columns)});
    }
  }

  Policy run() && {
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
    return best ? *std::move(best) : std::move(policy_);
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
      for (const Cycle& cycle : layer.cycles) {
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

Policy good_mixes(const Graph& graph, const StateSpace& space, std::optional<std::size_t> objective,
                  const Query& query) {
  try {
    return MixSearch(graph, space, objective, query).run();
  } catch (const Outgrown&) {
    throw LimitError("the payoffs are too large for a game with simultaneous moves on a cycle",
                     {"use smaller payoffs"});
  }
}

class Replays final : public Optimum {
 public:
  Replays(const Graph& graph, const StateSpace& space, std::optional<std::size_t> objective,
          const Query& query)
      : space_(space),
        objective_(objective),
        query_(query),
        policy_(good_mixes(graph, space, objective, query)),
        fixed_rows_(graph, space, policy_, Player::maximizer, query),
        fixed_columns_(graph, space, policy_, Player::minimizer, query) {
    if (query.arithmetic != Arithmetic::bounds && has_simple_mixes()) {
      solve_both(Arithmetic::exact);
      is_optimal_ = lower_->values(graph.roots()) == upper_->values(graph.roots());
    }
    if (!is_optimal_) solve_both(Arithmetic::bounds);
    const std::vector<Worth> at_roots = values(graph.roots());
    if (!is_optimal_ && query.arithmetic == Arithmetic::exact) {
      throw LimitError(message("the value of a round that can be replayed may be irrational, and here it is "
                               "known only to lie {}",
                               between(at_roots.front().value)),
                       {message("use {arithmetic=bounds}")});
    }
    for (StateId state = 0; state < graph.size(); ++state) {
      if (!graph.is_choice(state)) continue;
      policy_.moves[state] = (graph.kind(state) == Kind::max_choice ? lower_ : upper_)->policy().moves[state];
      policy_.tied[state] = graph.edges(state).size() > 1;
    }
  }

  const Policy& policy() const override { return policy_; }
  bool is_optimal() const override { return is_optimal_; }

  std::vector<Worth> values(std::span<const StateId> states) override {
    std::vector<Worth> worths = lower_->values(states);
    const std::vector<Worth> upper = upper_->values(states);
    for (std::size_t i = 0; i < states.size(); ++i) {
      if (worths[i].infinite != 0 || upper[i].infinite != 0) refuse_infinite_value(space_.name(states[i]));
      if (is_optimal_ && worths[i] == upper[i]) continue;
      worths[i].value = {worths[i].value.lower(), upper[i].value.upper()};
      if (worths[i].value.is_narrow()) continue;
      throw LimitError(
          message("the value of state '{}' lies {}, and no mixes were found that close those bounds to 1e-9",
                  space_.name(states[i]), between(worths[i].value)),
          {"limit the number of rounds"});
    }
    return worths;
  }

 private:
  static std::string between(const Value& value) {
    return "between " + to_decimal(value.lower(), bound_digits, Rounding::down) + " and " +
           to_decimal(value.upper(), bound_digits, Rounding::up);
  }

  bool has_simple_mixes() const {
    constexpr std::size_t simple_bits = 48;
    return std::ranges::all_of(policy_.plays, [](const MixedPlay& play) {
      return std::max(bit_length(total_of(play.row)), bit_length(total_of(play.column))) <= simple_bits;
    });
  }

  void solve_both(Arithmetic arithmetic) {
    Query query = query_;
    query.arithmetic = arithmetic;
    lower_ = optimize(fixed_rows_.graph(), fixed_rows_, {objective_}, query);
    upper_ = optimize(fixed_columns_.graph(), fixed_columns_, {objective_}, query);
  }

  const StateSpace& space_;
  std::optional<std::size_t> objective_;
  Query query_;
  Policy policy_;
  FixedMixes fixed_rows_;
  FixedMixes fixed_columns_;
  std::unique_ptr<Optimum> lower_;
  std::unique_ptr<Optimum> upper_;
  bool is_optimal_ = false;
};

}  // namespace

bool has_replays(const Graph& graph) {
  const auto is_simultaneous = [&](StateId state) { return graph.kind(state) == Kind::simultaneous; };
  return graph.simultaneous_count() > 0 && std::ranges::any_of(graph.cycles(), [&](const Cycle& cycle) {
           return std::ranges::any_of(cycle, is_simultaneous);
         });
}

std::unique_ptr<Optimum> optimize_replays(const Graph& graph, const StateSpace& space,
                                          std::optional<std::size_t> objective, const Query& query) {
  return std::make_unique<Replays>(graph, space, objective, query);
}

}  // namespace oddsmith
