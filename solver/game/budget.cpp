#include "solver/game/budget.hpp"

#include "solver/error.hpp"

namespace oddsmith {

void Budget::refuse() const {
  throw LongFractionsError(message("the exact numbers need more than the limit of {} MiB", limit_ >> 20),
                           {message("use {arithmetic=bounds}"), message("raise {max-memory}")});
}

}  // namespace oddsmith
