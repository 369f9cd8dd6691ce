#pragma once

#include <compare>
#include <cstdint>
#include <memory>

#include "solver/number/weight.hpp"

namespace oddsmith::werewolf {

// A number of ways to vote, negative where it is to be excluded. Among up to about 20 players these fit two
// machine words, and then need no call to GMP.
class Ways {
 public:
  Ways(std::int64_t count = 0) : small_(count) {}
  Ways(const Integer& count);
  Ways(const Ways& other) : small_(other.small_), big_(other.big_ ? new Integer(*other.big_) : nullptr) {}
  Ways(Ways&&) = default;
  Ways& operator=(Ways other) noexcept {
    small_ = other.small_;
    big_ = std::move(other.big_);
    return *this;
  }

  bool is_zero() const { return big_ ? big_->is_zero() : small_ == 0; }
  Integer integer() const;

  void add_product(const Ways& a, const Ways& b) {
    Wide sum = 0;
    if (big_ || a.big_ || b.big_ || __builtin_mul_overflow(a.small_, b.small_, &sum) ||
        __builtin_add_overflow(sum, small_, &sum)) [[unlikely]]
      return add_long_product(a, b);
    small_ = sum;
  }

  // Keeps its memory.
  void clear() {
    small_ = 0;
    if (big_) *big_ = 0;
  }

  void set_product(const Ways& a, const Ways& b) {
    clear();
    add_product(a, b);
  }

  friend Ways operator*(const Ways& a, const Ways& b) {
    Ways product;
    product.add_product(a, b);
    return product;
  }

 private:
  __extension__ using Wide = __int128;
  class View;

  void add_long_product(const Ways& a, const Ways& b);

  Wide small_ = 0;
  std::unique_ptr<Integer> big_;  // in its place
};

}  // namespace oddsmith::werewolf
