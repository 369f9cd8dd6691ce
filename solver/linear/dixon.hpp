// Dixon's p-adic lifting (1982). To solve A x = b in integers, factor A modulo a prime p. Each solution of
// A d = b (mod p) is the next digit of x in base p, and (b - A d) / p the next right-hand side. With enough
// digits, x is the one short fraction that has them.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "solver/linear/like_fractions.hpp"
#include "solver/progress.hpp"

namespace oddsmith {

// The solution of a system that is not singular modulo `prime`, as its digits.
struct Expansion {
  std::size_t unknowns = 0;
  std::uint64_t prime = 0;

  // Writes each unknown's next digit, from the lowest.
  std::function<void(std::span<std::uint64_t>)> next_digits;

  // Fractions are tried once a numerator times the denominator leaves this many bits of the modulus unused.
  std::size_t spare_bits = 0;

  // Whether they are the solution. Leave it empty where the spare bits prove that.
  std::function<bool(const LikeFractions&)> solves{};
};

LikeFractions lift(const Expansion& expansion, Monitor monitor);

}  // namespace oddsmith
