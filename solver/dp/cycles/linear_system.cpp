// The proof needs guesses that each rise a little in a sweep. What a sweep does to a guess, less that margin,
// is a residual, and the elimination turns it into a correction. As in iterative refinement, only the sweep
// needs the precision of the result.
#include "solver/dp/cycles/linear_system.hpp"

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

}  // namespace

template <class Float>
void BoundedSystem<Float>::propose(std::vector<long double>& b) const {
  is_transposed_ ? elimination_.count_visits(b) : elimination_.solve(b);
}

template <class Float>
void BoundedSystem<Float>::enclose_solution(std::vector<Interval<Float>>& b, bool transposed) {
  std::vector<long double> sizes(b.size());
  std::vector<long double> near(b.size());
  bool has_negative = false;
  for (std::size_t place = 0; place < b.size(); ++place) {
    near[place] = static_cast<long double>(b[place].lower);
    sizes[place] = std::max(std::abs(near[place]), std::abs(static_cast<long double>(b[place].upper)));
    has_negative = has_negative || near[place] < 0;
  }
  if (std::ranges::all_of(b, [](const Interval<Float>& x) { return x == Interval<Float>{}; })) return;
  if (!proof_ || is_transposed_ != transposed)
    proof_.emplace(linear_equations<Float>(*component_, transposed));
  is_transposed_ = transposed;
  propose(sizes);
  if (has_negative) propose(near);

  const std::vector<Interval<Float>> inputs = b;
  for (std::size_t c = 0; c < proof_->cut().size(); ++c)
    proof_->guesses()[c] = (has_negative ? near : sizes)[proof_->cut()[c]];
  proof_->start(1, inputs);
  adjust_until_proven(sizes);
  for (std::uint32_t place = 0; place < b.size(); ++place)
    b[place].lower = has_negative ? proof_->at(place) : std::max<Float>(proof_->at(place), 0);

  for (Float& guess : proof_->guesses()) guess = -guess;
  proof_->start(-1, inputs);
  adjust_until_proven(sizes);
  for (std::uint32_t place = 0; place < b.size(); ++place) b[place].upper = -proof_->at(place);
}

template <class Float>
void BoundedSystem<Float>::adjust_until_proven(const std::vector<long double>& sizes) {
  constexpr int most_rounds = 12;
  const std::vector<std::uint32_t>& cut = proof_->cut();
  std::vector<long double> step(sizes.size());
  auto slack = static_cast<long double>(4 * epsilon<Float>);
  for (int round = 0; round < most_rounds; ++round, slack *= 2) {
    monitor_.poll();
    bool will_do = proof_->proves();
    std::ranges::fill(step, 0);
    for (std::size_t c = 0; c < cut.size(); ++c) {
      const long double margin = slack * sizes[cut[c]] + negligible<long double>;
      const auto rise = static_cast<long double>(proof_->at(cut[c]) - proof_->guesses()[c]);
      will_do = will_do && rise < 4 * margin;  // or the bounds would be needlessly wide
      step[cut[c]] = rise - margin;
    }
    if (will_do) return;
    propose(step);
    for (std::size_t c = 0; c < cut.size(); ++c) proof_->guesses()[c] += step[cut[c]];
  }
  throw Outgrown();
}

template class BoundedSystem<long double>;
#ifdef __SIZEOF_FLOAT128__
template class BoundedSystem<Quad>;
#endif

}  // namespace oddsmith
