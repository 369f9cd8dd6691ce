#include "solver/dp/arithmetic.hpp"

#include <fmt/core.h>

#include "solver/error.hpp"

namespace oddsmith {

void Budget::refuse() const {
  throw LimitError(fmt::format(
      "the exact numbers need more than the limit of {} MiB; use --arithmetic bounds, or raise --max-memory",
      limit_ >> 20));
}

}  // namespace oddsmith
