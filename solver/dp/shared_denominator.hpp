// Exact arithmetic without long gcds, which are what makes fractions slow.
//
// The numbers of a pass are integers over one denominator, which grows by a step now and then. A weighted
// mean is a sum of integers times small factors, an older number is lifted by the steps since, and only
// answers are ever reduced. The two systems here differ in how they choose the steps.
#pragma once

#include <memory>
#include <vector>

#include "solver/dp/arithmetic.hpp"
#include "solver/game/graph.hpp"

namespace oddsmith {

class SharedDenominator {
 protected:
  struct Denominator {
    Integer value;
    std::size_t steps_taken = 0;
    // What lifts a numerator from here to a later denominator, once it has been asked for.
    mutable Weight lift = 1;
    mutable std::size_t lifts_to = 0;
  };

 public:
  // Lifting changes both members and not the number.
  struct Number {
    mutable Integer numerator;
    mutable std::shared_ptr<const Denominator> over;  // may be nothing for zero; freed with its last number
  };
  using Share = Weight;

  // False if the graph mixes so many unlike totals in its layers that a shared denominator would be much
  // longer than reduced ones.
  static bool suits(const Graph& graph) { return excess(graph) <= 32; }

  // How many times as long as it would be if the totals in each layer were alike. An addition of reduced
  // fractions costs about as much as one of integers 32 times as long.
  static double excess(const Graph& graph);

  static void clear(Number& x) { mpz_set_ui(raw(x.numerator), 0); }
  Value value(const Number& x) const;
  static Rational exact(const Number& x) {
    return x.numerator.is_zero() ? 0 : ratio(x.numerator, x.over->value);
  }
  static double approx(const Number& x);
  static std::size_t bytes(const Number& x) { return sizeof(mp_limb_t) * mpz_size(raw(x.numerator)); }

 protected:
  // With `as_bounds`, value() rounds instead of reducing, which is far cheaper.
  SharedDenominator(Integer first, bool as_bounds, Monitor monitor);

  const std::shared_ptr<const Denominator>& current() const { return current_; }
  void grow(const Weight& step);
  const Weight& lift_between(const Denominator& from, const Denominator& to) const;
  void lift(const Number& x) const;
  Monitor monitor() const { return monitor_; }

 private:
  Weight steps_between(const Denominator& from, const Denominator& to) const;

  bool as_bounds_;
  Monitor monitor_;
  std::vector<Weight> steps_;  // those taken so far
  std::shared_ptr<const Denominator> current_;
};

// Each layer's step is the least common multiple of its states' total weights, so nothing is ever divided.
class Layered : public SharedDenominator {
 public:
  static constexpr Abilities can{.exact = true, .backward = true};

  explicit Layered(const Graph& graph, bool as_bounds = false);

  Number constant(const Rational& x) const;
  void enter(std::size_t height);
  Share share(const Weight& weight, const Weight& total);
  void add(Number& sum, const Share& share, const Number& x, std::int64_t times = 1);
  static void divide(Number& /*x*/, const Weight& /*total*/) {}

 private:
  std::vector<Weight> step_by_height_;
  std::shared_ptr<const Denominator> first_;
  std::shared_ptr<const Denominator> previous_;
  Weight step_ = 1;
  Weight last_total_;  // neighbouring states mostly have the same total
  Weight step_over_last_total_;
};

// For cycles, whose totals are determinants that seldom repeat. It divides once for each state, and takes a
// step only where that does not come out even.
class CommonDenominator : public SharedDenominator {
 public:
  static constexpr Abilities can{.exact = true, .cycles = true};

  explicit CommonDenominator(Monitor monitor = {}, bool as_bounds = false)
      : SharedDenominator(1, as_bounds, monitor) {}

  Number constant(const Rational& x);
  static void enter(std::size_t /*height*/) {}
  static const Share& share(const Weight& weight, const Weight& /*total*/) { return weight; }
  void add(Number& sum, const Share& share, const Number& x, std::int64_t times = 1) const;
  void divide(Number& x, const Weight& total);

  // Numerators over the denominator as it is now, each divided by `divisor`.
  std::vector<Number> over(std::vector<Integer> numerators, const Weight& divisor);

  // The numerator over the denominator as it is now.
  Integer& numerator_of(const Number& x) const {
    lift(x);
    return x.numerator;
  }
};

}  // namespace oddsmith
