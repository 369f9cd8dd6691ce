#pragma once

#include <cstdint>
#include <vector>

namespace oddsmith {

template <class Number>
struct SparseEntry {
  std::uint32_t row;
  std::uint32_t column;
  Number value;
};

// A matrix as a list of entries in any order. Those in one place add up.
template <class Number>
using SparseEntries = std::vector<SparseEntry<Number>>;

}  // namespace oddsmith
