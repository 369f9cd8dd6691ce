// Rock, paper, scissors and its relatives.
#pragma once

#include <cstdint>

#include "models/matrix/rules.hpp"

namespace oddsmith::matrix {

Rules classic_rps();
Rules rps_with_well();
Rules rps_mom_chocolate();
Rules rps_lizard_spock();
Rules matching_pennies();

// x beats y when x - y mod `size` is in 1..(size - 1) / 2. The size is odd.
Rules cyclic_tournament(std::int64_t size);

// x beats y when x - y is a nonzero square in the field of `size` elements, a prime power that is 3 mod 4.
Rules paley_tournament(std::int64_t size);

}  // namespace oddsmith::matrix
