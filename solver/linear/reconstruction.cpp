// Euclid's algorithm on the modulus and the residue keeps each remainder congruent to a known multiple of the
// residue. The first remainder that is short enough, over that multiple, is the fraction (Wang, 1981).
//
// The steps that take k bits off two numbers depend only on their leading 2k bits. So they are found on
// those, recursively, and applied to the whole at once. That is the half-gcd, in the form of Möller (2008).
#include "solver/linear/reconstruction.hpp"

#include <algorithm>
#include <array>

namespace oddsmith {
namespace {

template <class Number>
using Pair = std::array<Number, 2>;

// Some steps: the pair before them is this matrix times the pair after. Its determinant is 1.
template <class Number>
using Steps = Pair<Pair<Number>>;

// Subtracts the smaller number from the larger as often as leaves at least `floor`. False if that is never.
template <class Number>
bool take_step(Pair<Number>& pair, const Number& floor, Steps<Number>& steps) {
  const std::size_t larger = pair[0] < pair[1] ? 1 : 0;
  const Number times = (pair[larger] - floor) / pair[1 - larger];
  if (times == 0) return false;
  pair[larger] -= times * pair[1 - larger];
  for (Pair<Number>& row : steps) row[1 - larger] += times * row[larger];
  return true;
}

// Replaces (x, y) by (a x + b y, c x + d y), or with `sign` -1 by (a x - b y, d y - c x).
void transform(Pair<Integer>& pair, const Integer& a, const Integer& b, const Integer& c, const Integer& d,
               int sign) {
  const auto add = sign > 0 ? mpz_addmul : mpz_submul;
  Integer first = a * pair[0];
  add(raw(first), raw(b), raw(pair[1]));
  pair[1] *= d;
  add(raw(pair[1]), raw(c), raw(pair[0]));
  pair[0] = std::move(first);
}

std::size_t length_of(const Pair<Integer>& pair) {
  return std::max(bit_length(pair[0]), bit_length(pair[1]));
}

// Takes all the steps that leave both numbers at least 2^floor_bits.
Steps<Integer> reduce(Pair<Integer>& pair, std::size_t floor_bits) {
  constexpr std::size_t word_bits = 64;
  constexpr std::size_t worth_halving = 1024;  // bits to take off; fewer go half a word at a time
  const Integer floor = Integer(1) << floor_bits;
  Steps<Integer> steps{{{1, 0}, {0, 1}}};
  if (pair[0] < floor || pair[1] < floor) return steps;
  if (length_of(pair) <= word_bits) {
    Pair<std::uint64_t> words{mpz_get_ui(raw(pair[0])), mpz_get_ui(raw(pair[1]))};
    Steps<std::uint64_t> taken{{{1, 0}, {0, 1}}};
    while (take_step(words, std::uint64_t{1} << floor_bits, taken)) {
    }
    pair = {words[0], words[1]};
    return {{{taken[0][0], taken[0][1]}, {taken[1][0], taken[1][1]}}};
  }
  const std::size_t excess = length_of(pair) - floor_bits;
  const std::size_t most_at_once = excess < worth_halving ? word_bits / 2 : (excess + 1) / 2;
  for (bool has_moved = true; has_moved;) {
    const std::size_t length = length_of(pair);
    const std::size_t bits = std::min({length - floor_bits, most_at_once, length / 2});
    Pair<Integer> leading{pair[0] >> (length - 2 * bits), pair[1] >> (length - 2 * bits)};
    const auto [top, bottom] = reduce(leading, bits + 1);
    if (top[1] == 0 && bottom[0] == 0) {
      has_moved = take_step(pair, floor, steps);
      continue;
    }
    transform(pair, bottom[1], top[1], bottom[0], top[0], -1);
    for (Pair<Integer>& row : steps) transform(row, top[0], bottom[0], top[1], bottom[1], 1);
  }
  return steps;
}

}  // namespace

std::optional<Rational> fraction_with_residue(const Integer& residue, const Integer& modulus) {
  const Integer bound = sqrt((modulus - 1) / 2);
  Pair<Integer> pair{modulus, residue};
  Steps<Integer> steps = reduce(pair, bit_length(bound));
  while (std::ranges::min(pair) > bound) take_step(pair, Integer(0), steps);
  const bool is_second = pair[1] <= bound;
  const Integer& top = pair[is_second ? 1 : 0];
  const Integer bottom = is_second ? steps[0][0] : Integer(-steps[0][1]);
  if (abs(bottom) > bound || gcd(top, bottom) != 1) return std::nullopt;
  Rational fraction;
  mpq_set_num(raw(fraction), raw(top * bottom.sign()));
  mpq_set_den(raw(fraction), raw(abs(bottom)));
  return fraction;
}

}  // namespace oddsmith
