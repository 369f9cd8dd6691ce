#include "solver/dp/shared_denominator.hpp"

#include <cmath>

#include "solver/linear/like_fractions.hpp"

namespace oddsmith {
namespace {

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
    if (graph.kind(state) != Kind::chance || &graph.total_weight(state) == layer.last) continue;
    layer.last = &graph.total_weight(state);
    layer.step = least_common_multiple(layer.step, *layer.last);
    layer.longest_bits = std::max(layer.longest_bits, bit_length(*layer.last));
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

void add_product(Integer& sum, const Integer& x, const Weight& factor, bool negated) {
  if (factor.is_small()) {
    (negated ? mpz_submul_ui : mpz_addmul_ui)(raw(sum), raw(x), factor.small());
  } else {
    (negated ? mpz_submul : mpz_addmul)(raw(sum), raw(x), raw(factor.big()));
  }
}

// Room for the finished sum, so that it is allocated once.
void make_room(Integer& sum, const Integer& term) {
  const std::size_t limbs = mpz_size(raw(term)) + 3;
  if (static_cast<std::size_t>(raw(sum)->_mp_alloc) < limbs)
    mpz_realloc2(raw(sum), GMP_NUMB_BITS * (limbs + limbs / 8));
}

Integer denominator_of_payoffs(const Graph& graph) {
  Integer common = 1;
  for (const Terminal& terminal : graph.terminals()) include_denominator(common, terminal.payoff);
  return common;
}

}  // namespace

SharedDenominator::SharedDenominator(Integer first, bool as_bounds, Monitor monitor)
    : as_bounds_(as_bounds),
      monitor_(monitor),
      current_(std::make_shared<const Denominator>(Denominator{std::move(first)})) {}

double SharedDenominator::excess(const Graph& graph) {
  std::size_t shared_bits = 0;
  std::size_t longest_totals = 0;
  for (const LayerTotals& layer : totals_by_layer(graph)) {
    longest_totals += layer.longest_bits;
    shared_bits += bit_length(layer.step) - 1;
  }
  return static_cast<double>(shared_bits) / static_cast<double>(longest_totals + 64);
}

void SharedDenominator::grow(const Weight& step) {
  steps_.push_back(step);
  Denominator next{current_->value, steps_.size(), 1, steps_.size()};
  multiply(next.value, step);
  current_ = std::make_shared<const Denominator>(std::move(next));
}

Weight SharedDenominator::steps_between(const Denominator& from, const Denominator& to) const {
  constexpr std::size_t few = 16;
  if (to.steps_taken - from.steps_taken > few) {
    Integer quotient;
    mpz_divexact(raw(quotient), raw(to.value), raw(from.value));
    return quotient;
  }
  Weight product = 1;
  for (std::size_t step = from.steps_taken; step < to.steps_taken; ++step) product = product * steps_[step];
  return product;
}

const Weight& SharedDenominator::lift_between(const Denominator& from, const Denominator& to) const {
  if (from.lifts_to != to.steps_taken) {
    from.lift = steps_between(from, to);
    from.lifts_to = to.steps_taken;
  }
  return from.lift;
}

void SharedDenominator::lift(const Number& x) const {
  if (x.over == current_) return;
  if (!x.numerator.is_zero()) {
    const Weight& factor = lift_between(*x.over, *current_);
    monitor_.spend(product_work(word_length(x.numerator), word_length(factor)));
    multiply(x.numerator, factor);
  }
  x.over = current_;
}

Value SharedDenominator::value(const Number& x) const {
  if (x.numerator.is_zero()) return as_bounds_ ? Value(0, 0) : Value(0);
  monitor_.spend(gcd_work(word_length(x.numerator), word_length(x.over->value)));
  return as_bounds_ ? bounds_on(x.numerator, x.over->value) : ratio(x.numerator, x.over->value);
}

double SharedDenominator::approx(const Number& x) {
  if (x.numerator.is_zero()) return 0;
  long top_exponent = 0;
  long bottom_exponent = 0;
  const double top = mpz_get_d_2exp(&top_exponent, raw(x.numerator));
  const double bottom = mpz_get_d_2exp(&bottom_exponent, raw(x.over->value));
  return std::scalbln(top / bottom, top_exponent - bottom_exponent);
}

Layered::Layered(const Graph& graph, bool as_bounds)
    : SharedDenominator(denominator_of_payoffs(graph), as_bounds, {}),
      first_(current()),
      previous_(current()) {
  for (LayerTotals& layer : totals_by_layer(graph)) step_by_height_.push_back(std::move(layer.step));
}

Layered::Number Layered::constant(const Rational& x) const {
  return {scale_to_integer(x, first_->value), first_};
}

void Layered::enter(std::size_t height) {
  previous_ = current();
  step_ = step_by_height_[height];
  grow(step_);
  last_total_ = 0;
}

Layered::Share Layered::share(const Weight& weight, const Weight& total) {
  if (total != last_total_) {
    last_total_ = total;
    step_over_last_total_ = exact_quotient(step_, total);
  }
  return weight * step_over_last_total_;
}

void Layered::add(Number& sum, const Share& share, const Number& x, std::int64_t times) {
  if (x.numerator.is_zero()) return;
  if (sum.numerator.is_zero()) make_room(sum.numerator, x.numerator);
  lift(sum);
  if (times == 1 && x.over == previous_) return add_product(sum.numerator, x.numerator, share, false);
  add_product(sum.numerator, x.numerator, share * Weight(std::abs(times)) * lift_between(*x.over, *previous_),
              times < 0);
}

CommonDenominator::Number CommonDenominator::constant(const Rational& x) {
  if (x == 0) return {};
  Number number{numerator(x) * current()->value, current()};
  divide(number, denominator(x));
  return number;
}

std::vector<CommonDenominator::Number> CommonDenominator::over(std::vector<Integer> numerators,
                                                               const Weight& divisor) {
  grow(divisor);
  std::vector<Number> numbers;
  for (Integer& numerator : numerators) numbers.push_back({std::move(numerator), current()});
  return numbers;
}

void CommonDenominator::add(Number& sum, const Share& share, const Number& x, std::int64_t times) const {
  if (x.numerator.is_zero()) return;
  lift(x);
  lift(sum);
  if (sum.numerator.is_zero()) make_room(sum.numerator, x.numerator);
  monitor().spend(product_work(word_length(x.numerator), word_length(share)));
  if (times == 1) return add_product(sum.numerator, x.numerator, share, false);
  add_product(sum.numerator, x.numerator, share * Weight(std::abs(times)), times < 0);
}

void CommonDenominator::divide(Number& x, const Weight& total) {
  if (total == 1 || x.numerator.is_zero()) return;
  lift(x);
  const mpz_ptr top = raw(x.numerator);
  Weight common;
  if (total.is_small()) {
    common =
        mpz_divisible_ui_p(top, total.small()) != 0 ? total.small() : mpz_gcd_ui(nullptr, top, total.small());
  } else {
    common = gcd(x.numerator, total.big());
  }
  monitor().spend(gcd_work(word_length(x.numerator), word_length(total), word_length(common)));
  common.is_small() ? mpz_divexact_ui(top, top, common.small()) : mpz_divexact(top, top, raw(common.big()));
  if (common == total) return;
  grow(exact_quotient(total, common));
  x.over = current();
}

}  // namespace oddsmith
