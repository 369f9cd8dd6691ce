#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "solver/stats/fit.hpp"

namespace oddsmith {

// The p-value and the worst cell, for a failing test's message.
inline std::string summary_of(const Fit& fit) {
  if (fit.impossible) return fmt::format("impossible: {}", fit.impossible->name);
  const auto worst = std::ranges::min_element(fit.cells, {}, &Fit::Cell::p_value);
  if (worst == fit.cells.end()) return "nothing was tested";
  return fmt::format("p = {:.3g} over {} trials; {}: observed {:.6g}, expected {:.6g}", fit.p_value,
                     fit.trials, worst->name, static_cast<double>(worst->observed.least), worst->expected);
}

}  // namespace oddsmith
