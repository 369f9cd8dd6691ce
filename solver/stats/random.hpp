// Seeded randomness that gives the same draws on every platform.
#pragma once

#include <algorithm>
#include <cstdint>
#include <pcg_random.hpp>
#include <span>
#include <utility>
#include <vector>

#include "solver/number/weight.hpp"

namespace oddsmith {

class Random {
 public:
  // The streams of one seed are independent of each other.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0);

  std::uint64_t bits() { return engine_(); }

  // Uniform in 0..count-1, without bias (Lemire, "Fast random integer generation in an interval", 2019).
  template <std::integral Count>
  Count below(Count count) {
    __extension__ using Wide = unsigned __int128;
    const auto range = static_cast<std::uint64_t>(count);
    for (;;) {
      const Wide product = Wide{bits()} * range;
      const auto low = static_cast<std::uint64_t>(product);
      if (low >= range || low >= -range % range) return static_cast<Count>(product >> 64);
    }
  }

  template <class Items>
  void shuffle(Items& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  pcg64 engine_;
};

// Draws a position in proportion to its weight, to within 2^-63. One of weight 0 is never drawn.
class Lottery {
 public:
  explicit Lottery(std::span<const Weight> weights);
  explicit Lottery(std::span<const Rational> proportions) : Lottery(weights_of(proportions)) {}

  std::size_t draw(Random& random) const {
    return std::ranges::upper_bound(ends_, random.bits() >> 1) - ends_.begin();
  }

 private:
  std::vector<std::uint64_t> ends_;  // the running sum, scaled to end at 2^63
};

}  // namespace oddsmith
