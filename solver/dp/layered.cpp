#include "solver/dp/layered.hpp"

#include <bit>
#include <cmath>

namespace oddsmith {
namespace {

bool has_total(const Graph& graph, StateId state) {
  return graph.kind(state) == Kind::chance || graph.kind(state) == Kind::wave;
}

std::size_t bits_of(const Weight& weight) {
  return weight.is_small() ? std::bit_width(weight.small()) : bit_length(weight.big());
}

struct LayerTotals {
  Weight step = 1;  // their least common multiple
  std::size_t longest_bits = 0;
  const Weight* last = nullptr;
};

// In the order of the states, not of the layers, which would jump about in memory.
std::vector<LayerTotals> totals_by_layer(const Graph& graph) {
  std::vector<LayerTotals> layers(graph.layer_count());
  for (StateId state = 0; state < graph.size(); ++state) {
    LayerTotals& layer = layers[graph.height(state)];
    if (!has_total(graph, state) || &graph.total_weight(state) == layer.last) continue;
    layer.last = &graph.total_weight(state);
    layer.step = least_common_multiple(layer.step, *layer.last);
    layer.longest_bits = std::max(layer.longest_bits, bits_of(*layer.last));
  }
  return layers;
}

void multiply(Integer& x, const Weight& factor) {
  if (factor.is_small()) {
    mpz_mul_ui(raw(x), raw(x), factor.small());
  } else {
    x *= factor.big();
  }
}

}  // namespace

Layered::Layered(const Graph& graph, bool as_bounds) : as_bounds_(as_bounds) {
  for (LayerTotals& layer : totals_by_layer(graph)) step_by_height_.push_back(std::move(layer.step));
  Integer common = 1;
  for (const Terminal& terminal : graph.terminals()) {
    mpz_lcm(raw(common), raw(common), mpq_denref(raw(terminal.payoff)));
  }
  first_ = previous_ = current_ = std::make_shared<const Denominator>(Denominator{std::move(common)});
}

bool Layered::suits(const Graph& graph) {
  if (!graph.cycles().empty() || graph.simultaneous_count() > 0) return false;
  // An addition of reduced fractions costs about as much as one of integers this many times as long.
  constexpr std::size_t worthwhile_excess = 32;
  std::size_t shared_bits = 0;
  std::size_t longest_totals = 0;
  for (const LayerTotals& layer : totals_by_layer(graph)) {
    longest_totals += layer.longest_bits;
    shared_bits += bits_of(layer.step) - 1;
  }
  return shared_bits <= worthwhile_excess * (longest_totals + 64);
}

Layered::Number Layered::constant(const Rational& x) const {
  return {numerator(x) * (first_->value / denominator(x)), first_};
}

void Layered::enter(std::size_t height) {
  steps_.push_back(step_by_height_[height]);
  Denominator next{current_->value, steps_.size()};
  multiply(next.value, steps_.back());
  previous_ = std::exchange(current_, std::make_shared<const Denominator>(std::move(next)));
  last_total_ = 0;
}

Layered::Share Layered::share(const Weight& weight, const Weight& total) {
  if (total != last_total_) {
    last_total_ = total;
    step_over_last_total_ = exact_quotient(steps_.back(), total);
  }
  return weight * step_over_last_total_;
}

Weight Layered::steps_between(const Denominator& from, const Denominator& to) const {
  constexpr std::size_t few = 16;
  if (to.steps_taken - from.steps_taken > few) return exact_quotient(to.value, from.value);
  Weight product = 1;
  for (std::size_t step = from.steps_taken; step < to.steps_taken; ++step) product = product * steps_[step];
  return product;
}

void Layered::add(Number& sum, const Share& share, const Number& x, std::int64_t times) {
  if (x.numerator.is_zero()) return;
  if (sum.over != current_) {
    if (sum.numerator.is_zero()) {  // room for the finished sum, so that it is allocated once
      mpz_realloc2(raw(sum.numerator), GMP_NUMB_BITS * (mpz_size(raw(x.numerator)) + 3));
    } else {
      multiply(sum.numerator, steps_between(*sum.over, *current_));
    }
    sum.over = current_;
  }
  const Denominator& from = *x.over;
  if (from.lifts_to != previous_->steps_taken) {
    from.lift = steps_between(from, *previous_);
    from.lifts_to = previous_->steps_taken;
  }
  const Weight factor = share * Weight(std::abs(times)) * from.lift;
  if (factor.is_small()) {
    (times < 0 ? mpz_submul_ui : mpz_addmul_ui)(raw(sum.numerator), raw(x.numerator), factor.small());
  } else {
    (times < 0 ? mpz_submul : mpz_addmul)(raw(sum.numerator), raw(x.numerator), raw(factor.big()));
  }
}

Value Layered::value(const Number& x) const {
  if (x.numerator.is_zero()) return as_bounds_ ? Value(0, 0) : Value(0);
  return as_bounds_ ? bounds_on(x.numerator, x.over->value) : ratio(x.numerator, x.over->value);
}

double Layered::approx(const Number& x) {
  if (x.numerator.is_zero()) return 0;
  long top_exponent = 0;
  long bottom_exponent = 0;
  const double top = mpz_get_d_2exp(&top_exponent, raw(x.numerator));
  const double bottom = mpz_get_d_2exp(&bottom_exponent, raw(x.over->value));
  return std::scalbln(top / bottom, top_exponent - bottom_exponent);
}

}  // namespace oddsmith
