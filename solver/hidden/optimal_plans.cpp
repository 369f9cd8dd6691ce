// The double oracle, in sequence form. Regret minimisation proposes the moves worth having, GLPK solves the
// game between those, and best replies on the whole tree add what is missing. Then the same loop runs in
// exact numbers from the last basis, and as a rule ends at once: only its best replies decide.
#include "solver/hidden/optimal_plans.hpp"

#include <algorithm>
#include <stdexcept>

#include "solver/game/budget.hpp"
#include "solver/hidden/regret.hpp"
#include "solver/hidden/restricted_game.hpp"
#include "solver/lp/revised_simplex.hpp"
#include "solver/number/format.hpp"
#include "solver/number/value.hpp"

namespace oddsmith::hidden {
namespace {

// The payoffs on another scale, which changes no basis.
struct ScaledPayoffs {
  std::vector<Rational> exact;
  std::vector<double> rounded;
};

// Divided by a power of two near `unit`.
ScaledPayoffs in_units_of(const Rational& unit, std::vector<Rational> payoffs) {
  const Rational scale =
      ratio(Integer(1) << denominator_bits(unit), Integer(1) << bit_length(numerator(unit)));
  ScaledPayoffs scaled{std::move(payoffs)};
  for (Rational& payoff : scaled.exact) scaled.rounded.push_back(to_double(payoff *= scale));
  return scaled;
}

Rational largest_size(const std::vector<Rational>& numbers) {
  Rational largest;
  for (const Rational& x : numbers) largest = std::max(largest, abs(x));
  return largest;
}

// The mean size of the payoffs at the leaves that the plans are likely to reach. With that as the unit, a
// huge payoff that good play avoids cannot flatten all the others.
double usual_size(const SequenceForm& form, const std::vector<double>& payoffs,
                  const ByPlayer<std::vector<double>>& plans) {
  constexpr double least_size = 1e-15;
  double sum = 0;
  double weights = 0;
  for (Sequence sequence = 0; sequence < plans.maximizer.size(); ++sequence) {
    if (plans.maximizer[sequence] <= likely_weight) continue;
    for (const Leaf leaf : form.players.maximizer.leaves(sequence)) {
      if (plans.minimizer[leaf.opponents] <= likely_weight) continue;
      const double weight = plans.maximizer[sequence] * plans.minimizer[leaf.opponents];
      sum += weight * std::abs(payoffs[leaf.ending]);
      weights += weight;
    }
  }
  return sum > 0 ? std::max(sum / weights, least_size) : 1;
}

void search_in_doubles(const SequenceForm& form, const std::vector<double>& payoffs, RestrictedGame& game,
                       Monitor monitor) {
  constexpr double margin = 1e-11;
  bool grown = true;
  for (std::uint64_t round = 0; grown; ++round) {
    monitor.report("adding best replies", round, 0);
    BasicColumns basis = game.basis();
    const auto vertex = guess_optimum(game.program(payoffs), basis, {}, monitor);
    if (!vertex) return;
    game.set_basis(basis);
    ByPlayer<BestReply<double>> replies;
    for (const Player player : both_players)
      replies[player] = best_reply(form, player, payoffs, game.plan(opponent_of(player), *vertex));
    if (replies.maximizer.payoff() - replies.minimizer.payoff() <= margin) return;
    grown = false;
    for (const Player player : both_players) grown |= game.allow(player, replies[player], margin);
  }
}

// Makes a plan of any weights, and leaves a plan as it is: negative weights become 0, and each set's moves
// share their parent's weight in proportion.
void make_plan(const std::vector<Set>& sets, std::vector<Integer>& weights) {
  if (weights.front() <= 0) throw std::logic_error("a basis gives the empty sequence no weight");
  Integer sum;
  for (const Set& set : sets) {
    const auto moves = std::span(weights).subspan(set.first, set.end - set.first);
    sum = 0;
    for (Integer& weight : moves) {
      if (weight.sign() < 0) weight = 0;
      if (!weight.is_zero()) sum += weight;
    }
    if (sum == weights[set.parent]) continue;
    Integer rest = weights[set.parent];
    for (Integer& weight : moves) {
      if (!weight.is_zero()) rest -= weight = weight * weights[set.parent] / sum;
    }
    *std::ranges::max_element(moves) += rest;
  }
}

class ExactFinish {
 public:
  ExactFinish(const SequenceForm& form, RestrictedGame& game, const Query& query, const WorkLimits& limits)
      : form_(form), game_(game), query_(query), limits_(limits) {
    Integer& common = payoffs_.denominator;
    for (const Rational& payoff : form.payoffs) {
      query.monitor().poll();
      include_denominator(common, payoff);
      Budget(query.limits).hold(form.payoffs.size() * bit_length(common) / 8);
    }
    for (const Rational& payoff : form.payoffs)
      payoffs_.numerators.push_back(scale_to_integer(payoff, common));
  }

  ByPlayer<Guarantee> run(const std::vector<Rational>& scaled_payoffs) && {
    while (!solve_restricted(game_.program(scaled_payoffs))) {
      bool grown = false;
      for (const Player player : both_players) grown |= game_.allow(player, replies_[player], Integer(0));
      if (!grown) throw std::logic_error("the optimal plans of a restricted game fail the certificate");
    }
    return std::move(best_);
  }

 private:
  // True if the whole game is solved on the way.
  bool solve_restricted(const Program<Rational>& program) {
    auto simplex = RevisedSimplex::start(program, game_.basis(), query_.limits, query_.monitor());
    if (!simplex) {
      game_.reset_basis();
      simplex = RevisedSimplex::start(program, game_.basis(), query_.limits, query_.monitor()).value();
    }
    for (;; simplex->step()) {
      query_.monitor().report("proving the strategies", steps_++, 0);
      certify(simplex->vertex(), program.entries.size());
      if (is_finished()) return true;
      if (simplex->is_optimal()) break;
    }
    game_.set_basis(simplex->basis());
    return false;
  }

  // Keeps each plan of this vertex that guarantees at least as much as those before it.
  void certify(const Vertex<Rational>& vertex, std::size_t entries) {
    const Vertex<Integer> weights{over_one_denominator(vertex.values).numerators,
                                  over_one_denominator(vertex.reduced_costs).numerators};
    for (const Player player : both_players) {
      Guarantee found{game_.plan(player, weights)};
      const std::size_t words = 1 + bit_length(found.plan.front()) / 64;
      Budget(query_.limits).hold(weights.values.size() * words * sizeof(mp_limb_t));
      work_ += static_cast<double>(found.plan.size() + 8 * entries * words +
                                   weights.values.size() * words * words);
      make_plan(form_.players[player].sets, found.plan);
      BestReply<Integer>& reply = replies_[opponent_of(player)];
      reply = best_reply(form_, opponent_of(player), payoffs_.numerators, found.plan);
      found.payoff = ratio(reply.payoff(), found.plan.front() * payoffs_.denominator);
      const Rational gain = found.payoff - best_[player].payoff;
      if (best_[player].plan.empty() || (player == Player::maximizer ? gain : -gain) >= 0)
        best_[player] = std::move(found);
    }
  }

  bool is_finished() const {
    const Rational& lower = best_.maximizer.payoff;
    const Rational& upper = best_.minimizer.payoff;
    if (lower == upper) return true;
    if (work_ > limits_.for_bounds && upper - lower <= from_float(max_bound_width)) return true;
    if (work_ <= limits_.in_all) return false;
    std::vector<Message> ways_out{message("raise {max-states}"),
                                  "make the payoffs and the odds less extreme"};
    if (upper - lower <= from_float(max_bound_width)) ways_out.front() = message("use {arithmetic=bounds}");
    throw LimitError(
        message("the search for exact strategies is past its limit of work, with the value between {} and {}",
                to_decimal(lower, bound_digits, Rounding::down),
                to_decimal(upper, bound_digits, Rounding::up)),
        std::move(ways_out));
  }

  const SequenceForm& form_;
  RestrictedGame& game_;
  const Query& query_;
  WorkLimits limits_;
  LikeFractions payoffs_;
  ByPlayer<Guarantee> best_;
  ByPlayer<BestReply<Integer>> replies_;  // to the last plans
  std::uint64_t steps_ = 0;
  double work_ = 0;
};

}  // namespace

WorkLimits work_limits(const Query& query) {
  constexpr double work_per_state = 100;  // at which the limit on states also limits the time
  const double in_all =
      work_per_state * static_cast<double>(std::max(query.limits.max_states, Limits().max_states));
  if (query.arithmetic == Arithmetic::exact) return {HUGE_VAL, in_all};
  return {query.arithmetic == Arithmetic::bounds ? 0 : in_all / 5, in_all};
}

ByPlayer<Guarantee> optimal_plans(const SequenceForm& form, const Query& query, const WorkLimits& limits) {
  constexpr int regret_rounds = 100;
  ScaledPayoffs payoffs = in_units_of(largest_size(form.payoffs), form.payoffs);
  const auto guesses = minimize_regret(form, payoffs.rounded, regret_rounds, query.monitor());
  RestrictedGame game(form, payoffs.rounded, guesses);
  payoffs = in_units_of(from_float(usual_size(form, payoffs.rounded, guesses)), std::move(payoffs.exact));
  search_in_doubles(form, payoffs.rounded, game, query.monitor());
  return ExactFinish(form, game, query, limits).run(payoffs.exact);
}

}  // namespace oddsmith::hidden
