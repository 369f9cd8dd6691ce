// The numbers in a simulator's report. Errors are InputError, and leave the place to the caller.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "api/read/numbers.hpp"
#include "solver/stats/sample.hpp"

namespace oddsmith::api {

// All that rounds to a number as it was written: 53% stands for 0.525 to 0.535.
struct Figure {
  std::string text;
  RealRange range;
};

// A count, or a rate.
struct Amount {
  std::uint64_t count = 0;
  std::optional<Figure> rate;

  // Throws if this is a rate and there are no trials, or if no count rounds to it.
  CountRange among(std::optional<std::uint64_t> trials) const;
};

std::uint64_t read_count(std::string_view text, DecimalMark mark);
Amount read_rate(std::string_view text, DecimalMark mark);

// A whole number is a count; a rate carries % or is a decimal up to 1.
Amount read_count_or_rate(std::string_view text, DecimalMark mark);

RealRange read_mean(std::string_view text, DecimalMark mark);

// One trial's figure: a whole number is exact, a decimal rounded. A payoff may be past the range of doubles.
RealRange read_single(std::string_view text, DecimalMark mark);
RealRange read_payoff(std::string_view text, DecimalMark mark);

// One trial's measure. The first gives nothing where the second throws.
std::optional<std::int64_t> whole_measure(std::string_view text, DecimalMark mark);
std::int64_t read_measure(std::string_view text, DecimalMark mark);

// true, false, yes or no, in any case.
std::optional<bool> read_truth(std::string_view text);

}  // namespace oddsmith::api
