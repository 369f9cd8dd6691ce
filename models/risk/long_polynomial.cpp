#include "models/risk/long_polynomial.hpp"

#include <algorithm>
#include <array>
#include <utility>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace oddsmith::risk {
namespace {

using Digit = LongPolynomial::Digit;
constexpr int digit_bits = 32;
constexpr int digits_per_limb = GMP_NUMB_BITS / digit_bits;

#ifdef __x86_64__
// As multiply_row(), for eight coefficients at a time, and returns how many it did. Left to itself, a
// compiler multiplies all 64 bits of each lane and is three times as slow.
template <int terms>
[[gnu::target("avx2")]] std::size_t multiply_by_eights(const Digit* row, const Digit* factor,
                                                       std::span<Digit> carries, Digit* product) {
  constexpr int odd_digits = 0b10101010;
  std::array<std::int64_t, terms> by{};
  std::copy_n(factor, terms, by.begin());
  std::size_t at = 0;
  for (; at + 8 <= carries.size(); at += 8) {
    const __m256i carry = *reinterpret_cast<const __m256i_u*>(&carries[at]);
    __m256i even = carry & _mm256_set1_epi64x(UINT32_MAX);
    __m256i odd = _mm256_srli_epi64(carry, digit_bits);
    for (int term = 0; term < terms; ++term) {
      const Digit* const from = row + at - term;
      even += _mm256_mul_epu32(*reinterpret_cast<const __m256i_u*>(from), _mm256_set1_epi64x(by[term]));
      odd += _mm256_mul_epu32(*reinterpret_cast<const __m256i_u*>(from + 1), _mm256_set1_epi64x(by[term]));
    }
    *reinterpret_cast<__m256i_u*>(product + at) =
        _mm256_blend_epi32(even, _mm256_slli_epi64(odd, digit_bits), odd_digits);
    *reinterpret_cast<__m256i_u*>(&carries[at]) =
        _mm256_blend_epi32(_mm256_srli_epi64(even, digit_bits), odd, odd_digits);
  }
  return at;
}
#endif

// One digit of each coefficient of a product.
template <int terms>
void multiply_row(const Digit* row, const Digit* factor, std::span<Digit> carries, Digit* product) {
  std::size_t at = 0;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") != 0) at = multiply_by_eights<terms>(row, factor, carries, product);
#endif
  for (; at < carries.size(); ++at) {
    std::uint64_t sum = carries[at];
    for (int term = 0; term < terms; ++term) sum += std::uint64_t{factor[term]} * *(row + at - term);
    product[at] = static_cast<Digit>(sum);
    carries[at] = static_cast<Digit>(sum >> digit_bits);
  }
}

}  // namespace

void LongPolynomial::multiply(std::span<const Digit> factor) {
  std::vector<Digit> carries(size() + factor.size() - 1);
  const std::size_t end = margin + carries.size();
  const auto multiply_by_factor =
      std::array{multiply_row<2>, multiply_row<3>, multiply_row<4>}.at(factor.size() - 2);
  std::vector<Digit> product;
  for (std::vector<Digit>& row : rows_) {
    product.resize(end + margin);
    std::fill_n(product.rbegin(), margin, 0);
    multiply_by_factor(&row[begin_], factor.data(), carries, &product[margin]);
    row.swap(product);
  }
  begin_ = margin;
  end_ = end;
  if (std::ranges::max(carries) > 0) std::ranges::copy(carries, &rows_.emplace_back(end + margin)[begin_]);
}

void LongPolynomial::add_to_front(const Integer& x) {
  const Integer sum = take(begin_) + x;
  while (rows_.size() * digit_bits < bit_length(sum)) rows_.emplace_back(end_ + margin);
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    const mp_limb_t limb = mpz_getlimbn(raw(sum), static_cast<mp_size_t>(row / digits_per_limb));
    rows_[row][begin_] = static_cast<Digit>(limb >> (row % digits_per_limb * digit_bits));
  }
}

Integer LongPolynomial::take(std::size_t at) {
  const auto size = static_cast<mp_size_t>(rows_.size() / digits_per_limb + 1);
  Integer x;
  mp_limb_t* const limbs = mpz_limbs_write(raw(x), size);
  std::fill_n(limbs, size, 0);
  for (std::size_t row = 0; row < rows_.size(); ++row)
    limbs[row / digits_per_limb] |= mp_limb_t{std::exchange(rows_[row][at], 0)}
                                    << (row % digits_per_limb * digit_bits);
  mpz_limbs_finish(raw(x), size);
  return x;
}

}  // namespace oddsmith::risk
