#include "solver/stats/random.hpp"

namespace oddsmith {
namespace {

// SplitMix64's output function: nearby seeds and streams must not give related states.
std::uint64_t scrambled(std::uint64_t x) {
  x += 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

}  // namespace

Random::Random(std::uint64_t seed, std::uint64_t stream)
    : engine_((pcg_extras::pcg128_t{scrambled(seed)} << 64) + scrambled(stream ^ scrambled(seed)),
              scrambled(stream)) {}

Lottery::Lottery(std::span<const Weight> weights) {
  Integer total;
  for (const Weight& weight : weights) total += weight.integer();
  if (total == 0) throw std::invalid_argument("a lottery needs a positive weight");
  Integer sum;
  ends_.reserve(weights.size());
  for (const Weight& weight : weights) {
    sum += weight.integer();
    ends_.push_back(((sum << 63) / total).convert_to<std::uint64_t>());
  }
}

}  // namespace oddsmith
