// The number systems that the passes over a graph run on. Each has:
//
//   can                           its Abilities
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

// What a number system is good for. Every one can run a forward pass over a graph of draws without cycles.
struct Abilities {
  bool exact = false;
  bool cycles = false;
  bool matrices = false;  // simultaneous moves
  bool backward = false;  // the backward pass
  bool optimize = false;  // finding the mixes of simultaneous moves
};

// Reduced fractions: the plain way, which works on any graph.
class Fractions {
 public:
  static constexpr Abilities can{
      .exact = true, .cycles = true, .matrices = true, .backward = true, .optimize = true};
  using Number = Rational;
  using Share = Rational;

  // Gives up on a denominator of more than `max_bits`.
  explicit Fractions(Monitor monitor = {}, std::size_t max_bits = SIZE_MAX)
      : monitor_(monitor), max_bits_(max_bits) {}

  static Number constant(const Rational& x) { return x; }
  static void enter(std::size_t /*height*/) {}
  static Share share(const Weight& weight, const Weight& total) {
    return ratio(weight.integer(), total.integer());
  }

  void add(Number& sum, const Share& share, const Number& x, std::int64_t times = 1) const {
    if (x == 0) return;
    monitor_.spend(gcd_work(word_length(sum), word_length(x)) + gcd_work(word_length(share), word_length(x)));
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
  Monitor monitor_;
  std::size_t max_bits_;
};

// Proven bounds. Gives up on a result that is wider than an answer may be.
template <class Float>
struct Bounds {
  static constexpr bool is_double = std::same_as<Float, double>;  // too coarse for long sums, but fast
  static constexpr Abilities can{
      .cycles = !is_double, .matrices = true, .backward = !is_double, .optimize = is_double};
  using Number = Interval<Float>;
  using Share = Interval<Float>;

  static Number constant(const Rational& x) {
    const Number bounds = enclose<Float>(numerator(x), denominator(x));
    // Far below the largest double, so that no mean of payoffs can overflow.
    if (!(magnitude(bounds.lower) < 1e100 && magnitude(bounds.upper) < 1e100)) throw Outgrown();
    return bounds;
  }

  static void enter(std::size_t /*height*/) {}

  [[gnu::always_inline]] static Share share(const Weight& weight, const Weight& total) {
    if (weight == total) return {1, 1};
    if (!weight.is_small() || !total.is_small()) return enclose<Float>(weight.integer(), total.integer());
    const auto near = quotient<Float>(weight, total);
    return {near * (1 - 3 * epsilon<Float>), near * (1 + 3 * epsilon<Float>)};
  }

  static void add(Number& sum, const Share& share, const Number& x, std::int64_t times = 1) {
    if (times == 1 && x.lower > 0 && (sum.lower > 0 || (sum.lower == 0 && share.lower < 1))) {
      // The usual case. Its three roundings err by half an epsilon each, or by less than `tiny` in an
      // underflow.
      constexpr Float slack = 2 * epsilon<Float>;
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
    const auto is_tiny = [](Float end) { return end != 0 && magnitude(end) < tiny; };
    const auto exactly = [](Float end) {
      const auto most = static_cast<long double>(end);
      return most == end ? from_float(most)
                         : from_float(most) + from_float(static_cast<long double>(end - most));
    };
    const Float lower = x.lower < 0 ? -tiny : 0;
    const Float upper = x.upper > 0 ? tiny : 0;
    return {exactly(is_tiny(x.lower) ? lower : x.lower), exactly(is_tiny(x.upper) ? upper : x.upper)};
  }

  static double approx(const Number& x) {
    if (!x.finite() || x.upper - x.lower > max_bound_width) throw Outgrown();
    return std::max(0.0, static_cast<double>((x.lower + x.upper) / 2));
  }

  static std::size_t bytes(const Number& /*x*/) { return 0; }
};

}  // namespace oddsmith
