#pragma once

#include <algorithm>
#include <cmath>

#include "solver/number/rational.hpp"

namespace oddsmith {

// A double with an exponent of its own, for rough quotients of integers of any length.
class WideFloat {
 public:
  explicit WideFloat(const Integer& x) { mantissa_ = mpz_get_d_2exp(&exponent_, raw(x)); }

  friend WideFloat operator/(WideFloat a, const WideFloat& b) {
    a.mantissa_ /= b.mantissa_;
    a.exponent_ -= b.exponent_;
    return a;
  }

  // Infinite or 0 where a double cannot hold it.
  double narrow() const {
    return std::ldexp(mantissa_, static_cast<int>(std::clamp(exponent_, -4096L, 4096L)));
  }

 private:
  long exponent_ = 0;
  double mantissa_;
};

}  // namespace oddsmith
