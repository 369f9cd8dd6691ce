#pragma once

#include <vector>

#include "python/native/likeness.hpp"

namespace oddsmith::python {

// A fraction that is not negative, and need not be reduced.
struct Share {
  Weight top = 1;
  Weight bottom = 1;
};

// Fractions, kept as weights over one denominator.
class Shares {
 public:
  void add(const Share& share) {
    if (weights_.empty()) bottom_ = share.bottom;
    weights_.push_back(share.bottom == bottom_ ? share.top : widened(share));
  }
  void clear() { weights_.clear(); }

  const std::vector<Weight>& weights() const { return weights_; }
  const Weight& bottom() const { return bottom_; }
  Weight total() const;

 private:
  Weight widened(const Share& share);

  std::vector<Weight> weights_;
  Weight bottom_ = 1;
};

// Reads probabilities and weights. Most games repeat a few, which are parsed once.
class ShareReader {
 public:
  // Throws InputError, with `role` in the message, for what is negative or no number.
  Share read(py::handle number, const char* role);

 private:
  py::object last_;
  Share last_share_;
  Numbering<Key> spellings_;
  std::vector<Share> spelt_;
  py::str numerator_{"_numerator"};
  py::str denominator_{"_denominator"};
};

}  // namespace oddsmith::python
