// How often each option can be played, over all optimal mixes.
#pragma once

#include <optional>
#include <vector>

#include "solver/lp/uniqueness.hpp"

namespace oddsmith::matrix {

// For one player: the games to be solved, times the cells of each.
inline constexpr std::size_t max_range_work = 4'000'000;

struct Range {
  Rational least;
  Rational most;
};

struct Ranges {
  std::vector<Range> row;
  std::vector<Range> column;
};

// Nothing if that is past max_range_work.
std::optional<Ranges> find_ranges(const Matrix& payoffs, const Equilibrium& optimum, Uniqueness unique,
                                  Monitor monitor = {});

}  // namespace oddsmith::matrix
