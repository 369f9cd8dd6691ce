// Exact arithmetic without gcds, which are what makes fractions slow.
//
// All numbers made in one layer share a denominator: the previous layer's times this layer's step, the least
// common multiple of its states' total weights. A weighted mean is then a sum of integers times small
// factors, a number from further back is lifted by the steps between, and only answers are ever reduced.
#pragma once

#include <memory>
#include <vector>

#include "solver/dp/arithmetic.hpp"
#include "solver/game/graph.hpp"

namespace oddsmith {

class Layered {
  struct Denominator {
    Integer value;
    std::size_t steps_taken = 0;
    // What lifts a numerator from here to the layer before the current one, once it has been asked for.
    mutable Weight lift = 1;
    mutable std::size_t lifts_to = 0;
  };

 public:
  struct Number {
    Integer numerator;
    std::shared_ptr<const Denominator> over;  // nothing for zero; freed with its layer's last number

    bool operator==(const Number&) const = default;
  };
  using Share = Weight;

  // With `as_bounds`, value() rounds instead of reducing, which is far cheaper.
  explicit Layered(const Graph& graph, bool as_bounds = false);

  // False if the graph has cycles or simultaneous moves, or mixes so many unlike totals in its layers that
  // the shared denominators would be much longer than reduced ones.
  static bool suits(const Graph& graph);

  Number constant(const Rational& x) const;
  void enter(std::size_t height);
  Share share(const Weight& weight, const Weight& total);
  void add(Number& sum, const Share& share, const Number& x, std::int64_t times = 1);

  // The factor by which the denominator has grown since x was made.
  Weight growth_since(const Number& x) const { return steps_between(*x.over, *current_); }
  // The x for which add(sum, 1, x) adds `numerator` over the current denominator.
  Number unscaled(Integer numerator) const { return {std::move(numerator), previous_}; }
  // A number of the current layer, by which to measure later growth.
  Number milestone() const { return {1, current_}; }

  Value value(const Number& x) const;
  static Rational exact(const Number& x) { return x.over ? ratio(x.numerator, x.over->value) : 0; }
  static double approx(const Number& x);
  static std::size_t bytes(const Number& x) { return sizeof(mp_limb_t) * mpz_size(raw(x.numerator)); }

 private:
  Weight steps_between(const Denominator& from, const Denominator& to) const;

  bool as_bounds_;
  std::vector<Weight> step_by_height_;
  std::vector<Weight> steps_;  // those taken so far
  std::shared_ptr<const Denominator> first_;
  std::shared_ptr<const Denominator> previous_;
  std::shared_ptr<const Denominator> current_;
  Weight last_total_;  // neighbouring states mostly have the same total
  Weight step_over_last_total_;
};

}  // namespace oddsmith
