// Each player's candidates are his mixes in the discounted game, as they are or without their least weights.
// One who must end play needs those weights: they are his rare moves that end it. For one who gains by
// endless play they are leaks. Where the values look like simple fractions, the optimal mixes with the most
// moves are tried too, as they end play if any do. Each candidate is valued exactly, and the best stays.
#include <numeric>

#include "solver/dp/optimum/discounted_game.hpp"
#include "solver/dp/optimum/fixed_mixes.hpp"
#include "solver/dp/optimum/mix_search.hpp"
#include "solver/dp/optimum/optimize.hpp"
#include "solver/dp/optimum/simultaneous.hpp"
#include "solver/error.hpp"

namespace oddsmith {
namespace {

Mix& mix_of(MixedPlay& play, Player player) { return player == Player::maximizer ? play.row : play.column; }

bool must_end(const Graph& graph) {
  return std::ranges::any_of(graph.terminals(), [](const Terminal& ending) { return ending.payoff < 0; });
}

// Without the weights below 2^-least_bits of the whole, and with the others cut to their leading bits.
Mix shortened(const Mix& mix, std::size_t least_bits, std::size_t kept_bits) {
  const std::size_t whole = bit_length(total_of(mix));
  Mix kept;
  std::size_t shortest = whole;
  for (const WeightedMove& entry : mix) {
    if (whole - bit_length(entry.weight) > least_bits) continue;
    kept.push_back(entry);
    shortest = std::min(shortest, bit_length(entry.weight));
  }
  for (WeightedMove& entry : kept)
    entry.weight = entry.weight.integer() >> (shortest - std::min(shortest, kept_bits));
  return kept;
}

// The best mixes of one player that have been tried.
class BestMixes {
 public:
  BestMixes(const Graph& graph, const StateSpace& space, const Scoring& scoring, const Query& query,
            Player player)
      : graph_(graph),
        space_(space),
        scoring_(scoring),
        query_(query),
        player_(player),
        sign_(player == Player::maximizer ? 1 : -1),
        discounted_(graph, space, scoring, stop_payoff(), query) {}

  // By state. Empty while all that were tried let play go on for ever where it must not.
  const std::vector<Rational>& guarantee() const { return guarantee_; }

  void consider(const Policy& candidate) {
    std::vector<Rational> values = guarantee_of(candidate);
    const auto sum = [](const std::vector<Rational>& all) {
      return std::accumulate(all.begin(), all.end(), Rational());
    };
    if (values.empty() || (!guarantee_.empty() && sign_ * sum(values) <= sign_ * sum(guarantee_))) return;
    guarantee_ = std::move(values);
    plays_ = candidate.plays;
  }

  bool consider_discount(std::size_t bits, double most_work) {
    if (!discounted_.shrink_chance_to(bits, most_work)) return false;
    constexpr std::size_t plainly_least = 24;
    for (const std::size_t least_bits : {plainly_least, bits / 3, SIZE_MAX}) {
      Policy candidate = discounted_.policy();
      for (MixedPlay& play : candidate.plays) {
        Mix& mix = mix_of(play, player_);
        mix = shortened(mix, least_bits, bits / 2 + discounted_.value_bits());
        if (least_bits == plainly_least) mix = simplified(mix);
      }
      consider(candidate);
    }
    consider_widest_mixes();
    return true;
  }

  void consider_widest_mixes() {
    std::vector<Rational> values;
    for (const Rational& value : guarantee_) {
      const std::optional<Rational> simple = simple_fraction_near(to_double(value));
      if (!simple) return;
      values.push_back(*simple);
    }
    Policy candidate = with_even_mixes(graph_);
    for (StateId state = 0; state < values.size(); ++state) {
      if (graph_.kind(state) == Kind::simultaneous)
        candidate.plays[candidate.moves[state]] =
            widest_play({graph_, space_, candidate, state}, values, query_);
    }
    consider(candidate);
  }

  void copy_to(Policy& policy) {
    for (std::size_t i = 0; i < plays_.size(); ++i)
      mix_of(policy.plays[i], player_) = mix_of(plays_[i], player_);
  }

 private:
  // Where play must end, a stop is worse for the player than any ending.
  Rational stop_payoff() const {
    if (!must_end(graph_)) return 0;
    const auto [least, most] = std::ranges::minmax_element(graph_.terminals(), {}, &Terminal::payoff);
    return sign_ > 0 ? least->payoff - 1 : most->payoff + 1;
  }

  std::vector<Rational> guarantee_of(const Policy& candidate) const {
    const FixedMixes game(graph_, space_, candidate, player_, query_);
    std::vector<StateId> states(graph_.size());
    std::iota(states.begin(), states.end(), 0);
    std::vector<Rational> values;
    try {
      for (const Worth& worth : optimize(game.graph(), game, {scoring_.objective}, query_)->values(states)) {
        if (worth.infinite != 0) return {};
        values.push_back(worth.value.exact());
      }
    } catch (const InputError&) {
    }
    return values;
  }

  const Graph& graph_;
  const StateSpace& space_;
  const Scoring& scoring_;
  const Query& query_;
  Player player_;
  int sign_;
  DiscountedGame discounted_;
  std::vector<MixedPlay> plays_;
  std::vector<Rational> guarantee_;
};

// The most by which the two guarantees differ.
double widest_gap(const BestMixes& rows, const BestMixes& columns) {
  if (rows.guarantee().empty() || columns.guarantee().empty()) return HUGE_VAL;
  Rational widest;
  for (StateId state = 0; state < rows.guarantee().size(); ++state)
    widest = std::max(widest, columns.guarantee()[state] - rows.guarantee()[state]);
  return widest == 0 ? 0 : std::max(to_double(widest), negligible<double>);
}

// No way through the draws without a repeat is less likely than 2 to the minus this.
std::size_t rarest_way_bits(const Graph& graph) {
  std::size_t bits = 0;
  for (StateId state = 0; state < graph.size(); ++state)
    bits += graph.kind(state) == Kind::chance ? bit_length(graph.total_weight(state)) : 0;
  return bits;
}

// A gap that has stopped closing is what a player would gain by endless play. It matters only at a root.
void refuse_endless_play(const Graph& graph, const StateSpace& space, const BestMixes& rows,
                         const BestMixes& columns) {
  for (const StateId root : graph.roots()) {
    if (columns.guarantee()[root] - rows.guarantee()[root] <= max_bound_width) continue;
    throw InputError(message("some payoff is negative, but from state '{}' a player does better by letting "
                             "play go on for ever, which pays 0",
                             space.name(root)),
                     {"raise all payoffs to 0 or more", "make play end"});
  }
}

}  // namespace

Policy refine_mixes(const Graph& graph, const StateSpace& space, std::optional<std::size_t> objective,
                    const Query& query, ProposedMixes proposed) {
  // Where the proposal will do, only an exact value is to be gained, and that is worth less work.
  const bool will_do = proposed.gap <= max_bound_width / 2;
  const std::size_t most_states = will_do ? 32 : 1000;
  const double most_work = will_do ? 1e8 : 1e10;
  if (graph.size() > most_states) return std::move(proposed.policy);

  Query exact = query;
  exact.arithmetic = Arithmetic::exact;
  const Scoring scoring{objective};
  BestMixes rows(graph, space, scoring, exact, Player::maximizer);
  BestMixes columns(graph, space, scoring, exact, Player::minimizer);
  rows.consider(proposed.policy);
  columns.consider(proposed.policy);
  double gap = widest_gap(rows, columns);
  if (gap == 0) return std::move(proposed.policy);
  for (std::size_t bits = 96; bits < 4096; bits *= 2) {
    if (!rows.consider_discount(bits, most_work) || !columns.consider_discount(bits, most_work)) break;
    const double before = std::exchange(gap, widest_gap(rows, columns));
    if (gap <= max_bound_width / 2) break;
    if (must_end(graph) && gap < HUGE_VAL && gap > 0.999 * before &&
        bits > 2 * rarest_way_bits(graph) + 128) {
      refuse_endless_play(graph, space, rows, columns);
      break;
    }
  }
  if (!will_do || gap == 0) {
    rows.copy_to(proposed.policy);
    columns.copy_to(proposed.policy);
  }
  return std::move(proposed.policy);
}

}  // namespace oddsmith
