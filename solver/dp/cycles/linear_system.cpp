// The proof needs guesses that each rise a little in a sweep. What a sweep does to a guess, less that margin,
// is a residual, and the proposer turns it into a correction. As in iterative refinement, only the sweep
// needs the precision of the result.
#include "solver/dp/cycles/linear_system.hpp"

#include <numeric>

namespace oddsmith {
namespace {

// Each place's b is the input at its position.
template <class Float>
CycleEquations<Float> linear_equations(const Component& component, bool transposed) {
  const std::uint32_t size = component.size();
  CycleEquations<Float> equations{.input_count = size};
  equations.by_place.assign(size, {0, 1, CycleEquations<Float>::Rule::sum});
  for (std::uint32_t place = 0; place < size; ++place) {
    for (const std::uint32_t target : component.targets(place)) {
      if (target != Component::outside) ++equations.by_place[transposed ? target : place].term_count;
    }
  }
  std::size_t terms = 0;
  for (auto& equation : equations.by_place) equation.first_term = terms += equation.term_count;
  equations.terms.resize(terms);
  const auto prepend = [&](std::uint32_t place, std::uint32_t operand, Float factor) {
    equations.terms[--equations.by_place[place].first_term] = {operand, factor};
  };
  component.visit_steps({}, [&](const Component::Step& step) {
    if (step.target == Component::outside) return;
    const auto factor = quotient<Float>(step.weight, step.total);
    transposed ? prepend(step.target, step.source, factor) : prepend(step.source, step.target, factor);
  });
  for (std::uint32_t place = 0; place < size; ++place) prepend(place, size + place, 1);
  return equations;
}

// What the proposer says of a system, by place.
struct Proposal {
  std::function<void(std::vector<long double>&)> solve;
  std::vector<long double> near;    // the solution
  std::vector<long double> sizes;   // the solution, were no input negative
  std::vector<long double> spread;  // how far the solution moves for margins of those sizes
  bool has_negative = false;
};

template <class Float>
Proposal propose(const std::vector<Interval<Float>>& b,
                 std::function<void(std::vector<long double>&)> solve) {
  Proposal proposal{std::move(solve)};
  for (const Interval<Float>& input : b) {
    const long double lower = proposal.near.emplace_back(static_cast<long double>(input.lower));
    proposal.sizes.push_back(std::max(std::abs(lower), std::abs(static_cast<long double>(input.upper))));
    proposal.has_negative = proposal.has_negative || lower < 0;
  }
  proposal.solve(proposal.sizes);
  proposal.has_negative ? proposal.solve(proposal.near) : void(proposal.near = proposal.sizes);
  proposal.solve(proposal.spread = proposal.sizes);
  return proposal;
}

template <class Float>
void adjust_until_proven(CycleProof<Float>& proof, const Proposal& proposal, long double slack,
                         Monitor monitor) {
  constexpr int most_rounds = 12;
  const std::vector<std::uint32_t>& cut = proof.cut();
  std::vector<long double> step(proof.size());
  for (int round = 0; round < most_rounds; ++round, slack *= 2) {
    monitor.poll();
    bool will_do = proof.proves();
    std::ranges::fill(step, 0);
    for (std::size_t c = 0; c < cut.size(); ++c) {
      const long double margin = slack * proposal.sizes[cut[c]] + negligible<long double>;
      const auto rise = static_cast<long double>(proof.at(cut[c]) - proof.guesses()[c]);
      will_do = will_do && rise < 4 * margin;  // or the bounds would be needlessly wide
      step[cut[c]] = rise - margin;
    }
    if (will_do) return;
    proposal.solve(step);
    for (std::size_t c = 0; c < cut.size(); ++c) proof.guesses()[c] += step[cut[c]];
  }
  throw Outgrown();
}

// Replaces the inputs b by bounds on the solution. Each guess must rise by about `slack` times its size.
template <class Float>
void prove(CycleProof<Float>& proof, const Proposal& proposal, long double slack,
           std::vector<Interval<Float>>& b, Monitor monitor) {
  const std::vector<Interval<Float>> inputs = b;
  const std::vector<std::uint32_t>& cut = proof.cut();

  for (std::size_t c = 0; c < cut.size(); ++c) proof.guesses()[c] = proposal.near[cut[c]];
  proof.start(1, inputs);
  adjust_until_proven(proof, proposal, slack, monitor);
  for (std::uint32_t place = 0; place < b.size(); ++place) {
    b[place].lower = proof.at(place);
    if (!proposal.has_negative && b[place].lower < 0) b[place].lower = 0;
  }

  for (std::size_t c = 0; c < cut.size(); ++c)
    proof.guesses()[c] = -proof.guesses()[c] - 2 * slack * proposal.spread[cut[c]];
  proof.start(-1, inputs);
  adjust_until_proven(proof, proposal, slack, monitor);
  for (std::uint32_t place = 0; place < b.size(); ++place) b[place].upper = -proof.at(place);
}

}  // namespace

template <class Float>
void BoundedSystem<Float>::enclose_solution(std::vector<Interval<Float>>& b, bool transposed) {
  if (std::ranges::all_of(b, [](const Interval<Float>& x) { return x == Interval<Float>{}; })) return;
  if (std::exchange(is_transposed_, transposed) != transposed) proof_.reset();
  const Proposal proposal = propose(b, [&](std::vector<long double>& x) { proposer_.solve(x, transposed); });
  // The margins add up along the way out of the cycle, and visits are later added up too.
  const long double spread = transposed
                                 ? std::accumulate(proposal.spread.begin(), proposal.spread.end(), 0.0L)
                                 : std::ranges::max(proposal.spread);
  const auto least = static_cast<long double>(4 * epsilon<Float>);
  // Margins that are wider than they must be save a sweep, which is slow in quads.
  const long double slack = std::clamp(max_bound_width / 1e5L / spread, least, 4 * epsilon<long double>);
  if (!proof_) proof_.emplace(linear_equations<Float>(*component_, transposed));
  prove(*proof_, proposal, slack, b, monitor_);
}

template class BoundedSystem<long double>;
#ifdef __SIZEOF_FLOAT128__
template class BoundedSystem<Quad>;
#endif

}  // namespace oddsmith
