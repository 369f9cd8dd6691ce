#pragma once

#include <string>
#include <utility>
#include <vector>

#include "solver/dp/answer.hpp"

namespace oddsmith::api {

// A distribution made to fit on a screen.
struct Histogram {
  std::vector<std::pair<std::string, Value>> bins;
  bool grouped = false;  // a bin holds several values, as in "10..14"

  // The least values at which the running probability reaches 5%, 50% and 95%.
  std::string low;
  std::string median;
  std::string high;
};

Histogram histogram_of(const Distribution& distribution);

}  // namespace oddsmith::api
