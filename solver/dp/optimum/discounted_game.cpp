// Newton's method, which here plays both players' best moves against the present values, and solves the
// linear system of that play (Pollatschek and Avi-Itzhak, 1969). It converges only from nearby, so the chance
// shrinks in strides, each starting from the last one's values, and a stride that fails is halved.
#include "solver/dp/optimum/discounted_game.hpp"

#include "solver/dp/chain.hpp"
#include "solver/dp/optimum/simultaneous.hpp"
#include "solver/linear/sparse_system.hpp"

namespace oddsmith {
namespace {

Rational cut_to(const Rational& x, std::size_t bits) {
  return ratio((numerator(x) << bits) / denominator(x), Integer(1) << bits);
}

// Calls `visit` with each successor of a state and its probability.
template <class Visit>
void visit_draws(const Chain& played, StateId state, const Visit& visit) {
  const Graph& graph = played.graph();
  for (const Edge edge : played.edges(state))
    visit(edge.target, ratio(graph.weight(edge).integer(), played.total_weight(state).integer()));
  if (graph.kind(state) != Kind::simultaneous) return;
  const auto& [rows, columns] = played.play(state);
  const Integer total = (total_of(rows) * total_of(columns)).integer();
  std::vector<StateId> next;
  for (const auto& [row, row_weight] : rows) {
    played.successors(state, row, next);
    for (const auto& [column, weight] : columns)
      visit(next[column], ratio((row_weight * weight).integer(), total));
  }
}

// Breaks the circles in which the method can go: a step that turns back is at most half as long as the last.
class Damper {
 public:
  Rational share_of(const std::vector<Rational>& step) {
    const Rational& longest =
        *std::ranges::max_element(step, {}, [](const Rational& x) { return Rational(abs(x)); });
    if (last_ != 0 && longest.sign() != last_.sign()) most_ = abs(last_) / 2;
    last_ = most_ == 0 || abs(longest) <= most_ ? longest : most_ * longest.sign();
    return longest == 0 ? Rational(1) : last_ / longest;
  }

 private:
  Rational last_;
  Rational most_;  // 0 until a step has turned back
};

}  // namespace

DiscountedGame::DiscountedGame(const Graph& graph, const StateSpace& space, const Scoring& scoring,
                               Rational stop_payoff, const Query& query)
    : graph_(graph),
      space_(space),
      scoring_(scoring),
      stop_payoff_(std::move(stop_payoff)),
      query_(query),
      policy_(with_even_mixes(graph)),
      values_(graph.size()) {}

std::size_t DiscountedGame::value_bits() const {
  std::size_t most = 0;
  for (const Rational& value : values_)
    most = std::max(most, bit_length(numerator(value) / denominator(value)));
  return most;
}

bool DiscountedGame::shrink_chance_to(std::size_t bits, double most_work) {
  for (std::size_t stride = std::max<std::size_t>(bits_, 2); bits_ < bits;) {
    stride = std::min(stride, bits - bits_);
    const std::vector<Rational> before = values_;
    if (converges(bits_ + stride, most_work)) {
      bits_ += stride;
      stride *= 2;
    } else {
      values_ = before;
      stride /= 2;
      if (stride == 0 || work_ > most_work) return false;
    }
  }
  return true;
}

// Takes the best moves against the present values, and returns what the state is then worth.
Rational DiscountedGame::improve(StateId state) {
  if (graph_.kind(state) == Kind::terminal) return scoring_.payoff(graph_.terminal(state));
  if (graph_.kind(state) == Kind::simultaneous) {
    Played<Rational> played =
        play_matrix({graph_, space_, policy_, state}, std::span<const Rational>(values_), query_);
    policy_.plays[policy_.moves[state]] = std::move(played.play);
    return played.value + scoring_.reward(graph_.simultaneous(state).measures);
  }
  const auto edges = graph_.edges(state);
  const auto worth = [&](Edge edge) { return values_[edge.target] + scoring_.reward(graph_, edge); };
  if (graph_.is_choice(state)) {
    const auto best = graph_.kind(state) == Kind::max_choice ? std::ranges::max_element(edges, {}, worth)
                                                             : std::ranges::min_element(edges, {}, worth);
    policy_.moves[state] = static_cast<std::uint32_t>(best - edges.begin());
    return worth(*best);
  }
  Rational sum;
  for (const Edge edge : edges) sum += worth(edge) * graph_.weight(edge).integer();
  return sum / graph_.total_weight(state).integer();
}

bool DiscountedGame::converges(std::size_t bits, double most_work) {
  constexpr std::size_t plain_steps = 12;
  const Rational chance = ratio(1, Integer(1) << bits);
  // A value errs by at most the greatest residual over the chance.
  const Rational tolerance = cut_to(chance / (Integer(1) << 64), bits + 64);
  Damper damper;
  const Chain played(graph_, space_, policy_);
  // Near a double root a round gains less than a bit, so the shortest stride gets as many as that may need.
  const std::size_t rounds = 4 * plain_steps + (bits == bits_ + 1 ? 2 * (bits + value_bits()) : 0);
  for (std::size_t round = 0; round < rounds; ++round) {
    query_.monitor().report("looking for better mixes", bits, 0);
    std::vector<Rational> step(graph_.size());
    for (StateId state = 0; state < graph_.size(); ++state) {
      Rational worth = improve(state);
      if (graph_.is_on_cycle(state)) worth += chance * (stop_payoff_ - worth);
      step[state] = cut_to(worth - values_[state], bits + 96);
    }
    if (std::ranges::all_of(step, [&](const Rational& residual) { return abs(residual) <= tolerance; }))
      return true;

    const std::size_t digits = 2 * bits + 96 + value_bits();
    SparseEntries<Rational> entries;
    for (StateId state = 0; state < graph_.size(); ++state) {
      entries.push_back({state, state, 1});
      visit_draws(played, state, [&](StateId next, const Rational& probability) {
        entries.push_back(
            {state, next,
             -cut_to(graph_.is_on_cycle(state) ? probability * (1 - chance) : probability, digits)});
      });
    }
    const double words = static_cast<double>(digits) / 64;
    work_ += static_cast<double>(graph_.size() + 64) * static_cast<double>(entries.size()) * words * words;
    if (work_ > most_work) return false;
    SparseSystem::factor(graph_.size(), entries, query_.limits, query_.monitor()).value().solve(step);
    const Rational share = round < plain_steps ? Rational(1) : damper.share_of(step);
    for (StateId state = 0; state < graph_.size(); ++state)
      values_[state] += cut_to(step[state] * share, bits + 96);
  }
  return false;
}

}  // namespace oddsmith
