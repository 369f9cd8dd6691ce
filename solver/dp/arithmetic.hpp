// The number systems that the passes over a graph run on. Each has:
//
//   Number                        zero by default
//   Share                         a probability, made ready to multiply by
//   constant(x)                   a payoff, or 1
//   enter(height)                 called once for each layer above 0, in the order of the pass
//   share(weight, total)          for a state of the layer last entered
//   add(sum, share, x, times)     sum += share * x * times, for an x made before that layer was entered
//   divide(x, total)              called once for each state, on its sum or on what it shares out; see
//                                 CommonDenominator, whose shares leave the total out
//   clear(x)                      makes x zero, and keeps its memory
//   value(x), approx(x), bytes(x)
#pragma once

#include <cstdint>
#include <exception>

#include "solver/dp/query.hpp"
#include "solver/game/budget.hpp"
#include "solver/number/interval.hpp"
#include "solver/number/value.hpp"
#include "solver/number/weight.hpp"

namespace oddsmith {

// A number system gives up, so that the next in line takes over. This never leaves the solver.
struct Outgrown : std::exception {};

// Reduced fractions: the plain way, which works on any graph.
class Fractions {
 public:
  using Number = Rational;
  using Share = Rational;

  // Gives up on a denominator of more than `max_bits`.
  Fractions() = default;
  explicit Fractions(std::size_t max_bits) : max_bits_(max_bits) {}

  static Number constant(const Rational& x) { return x; }
  static void enter(std::size_t /*height*/) {}
  static Share share(const Weight& weight, const Weight& total) {
    return ratio(weight.integer(), total.integer());
  }

  void add(Number& sum, const Share& share, const Number& x, std::int64_t times = 1) const {
    if (x == 0) return;
    sum += times == 1 ? share * x : share * times * x;
    admit(sum);
  }

  static void divide(Number& /*x*/, const Weight& /*total*/) {}
  static void clear(Number& x) { x = 0; }
  static const Rational& exact(const Number& x) { return x; }

  void admit(const Number& x) const {
    if (denominator_bits(x) > max_bits_) throw Outgrown();
  }

  static Value value(const Number& x) { return x; }
  static double approx(const Number& x) { return to_double(x); }
  static std::size_t bytes(const Number& x) {
    if (x.is_zero()) return 0;  // as a Budget has not been told of numbers that are still as they were made
    return sizeof(mp_limb_t) * (mpz_size(mpq_numref(raw(x))) + mpz_size(mpq_denref(raw(x))));
  }

 private:
  std::size_t max_bits_ = SIZE_MAX;
};

// Proven bounds. Gives up on a result that is wider than an answer may be.
template <std::floating_point Float>
struct Bounds {
  using Number = Interval<Float>;
  using Share = Interval<Float>;

  static Number constant(const Rational& x) {
    const Number bounds = narrowed_to<Float>(enclose(numerator(x), denominator(x)));
    // Far below the largest double, so that no mean of payoffs can overflow.
    if (!(std::abs(bounds.lower) < 1e100 && std::abs(bounds.upper) < 1e100)) throw Outgrown();
    return bounds;
  }

  static void enter(std::size_t /*height*/) {}

  static Share share(const Weight& weight, const Weight& total) {
    if (weight == total) return {1, 1};
    if (!total.is_small()) {
      const Share bounds = narrowed_to<Float>(enclose(weight.integer(), total.big()));
      return {std::max<Float>(bounds.lower, 0), bounds.upper};
    }
    // Three roundings, each of at most half an epsilon.
    const Float quotient = static_cast<Float>(weight.small()) / static_cast<Float>(total.small());
    return {quotient - 3 * step_at(quotient), quotient + 3 * step_at(quotient)};
  }

  static void add(Number& sum, const Share& share, const Number& x, std::int64_t times = 1) {
    if (times == 1 && x.lower > 0 && (sum.lower > 0 || (sum.lower == 0 && share.lower < 1))) {
      // The usual case. Its three roundings err by half an epsilon each, or by less than `tiny` in an
      // underflow.
      constexpr Float slack = 2 * std::numeric_limits<Float>::epsilon();
      constexpr Float tiny = negligible<Float>;
      sum = {(sum.lower + share.lower * x.lower) * (1 - slack) - tiny,
             (sum.upper + share.upper * x.upper) * (1 + slack) + tiny};
    } else {
      add_any(sum, share, x, times);
    }
  }

  [[gnu::noinline]] static void add_any(Number& sum, const Share& share, const Number& x,
                                        std::int64_t times) {
    const auto factor = static_cast<Float>(times);
    sum = sum + (times == 1 ? share * x : share * x * Number{below(factor), above(factor)});
  }

  static void divide(Number& /*x*/, const Weight& /*total*/) {}
  static void clear(Number& x) { x = {}; }

  static Value value(const Number& x) {
    if (!x.finite() || x.upper - x.lower > max_bound_width) throw Outgrown();
    // Far smaller ends would make fractions of thousands of digits, and say no more.
    constexpr Float tiny = std::numeric_limits<double>::min();
    const auto is_tiny = [](Float end) { return end != 0 && std::abs(end) < tiny; };
    const Float lower = is_tiny(x.lower) ? std::min<Float>(0, std::copysign(tiny, x.lower)) : x.lower;
    const Float upper = is_tiny(x.upper) ? std::max<Float>(0, std::copysign(tiny, x.upper)) : x.upper;
    return {from_float(lower), from_float(upper)};
  }

  static double approx(const Number& x) {
    if (!x.finite() || x.upper - x.lower > max_bound_width) throw Outgrown();
    return std::max(0.0, static_cast<double>((x.lower + x.upper) / 2));
  }

  static std::size_t bytes(const Number& /*x*/) { return 0; }
};

template <class Numbers>
inline constexpr bool is_exact_system = !requires(typename Numbers::Number x) {
  x.lower;
};

// A weighted mean in doubles that errs only downward. Each probability may be off by four roundings.
class MeanFromBelow {
 public:
  void add(double probability, double value, double reward = 0) {
    constexpr double underflow = 1e-290;  // times epsilon, more than a probability can lose in one
    sum_ += probability * (value + reward);
    magnitude_ += (probability + underflow) * (std::abs(value) + std::abs(reward));
    least_ = std::min(least_, sum_from_below(value, reward));
    ++roundings_;
  }

  // No mean is below its least term, which keeps a mean of equal terms exact.
  double bound() const { return std::max(least_, sum_ - roundings_ * step_at(magnitude_)); }

  // The reward is a whole number, rounded to nearest.
  static double sum_from_below(double value, double reward) {
    return reward == 0 ? value : value + reward - 2 * step_at(std::abs(value) + std::abs(reward));
  }

  static double probability(const Weight& weight, const Weight& total) {
    if (total.is_small()) return static_cast<double>(weight.small()) / static_cast<double>(total.small());
    return static_cast<double>(enclose(weight.integer(), total.big()).lower);
  }

 private:
  double sum_ = 0;
  double magnitude_ = 0;
  double least_ = HUGE_VAL;
  double roundings_ = 4;
};

}  // namespace oddsmith
