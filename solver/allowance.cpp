#include "solver/allowance.hpp"

#include "solver/error.hpp"

namespace oddsmith {

void Allowance::refuse() {
  throw LongFractionsError("the exact fractions would take more than about a minute",
                           {"make the game smaller", "insist on fractions"});
}

}  // namespace oddsmith
