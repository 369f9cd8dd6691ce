// The numbers in a simulator's report. Errors are InputError, and leave the place to the caller.
#pragma once

#include "api/read/numbers.hpp"
#include "solver/stats/sample.hpp"

namespace oddsmith::api {

// A count, or a rate. A rate stands for all that rounds to it: 53% for 0.525 to 0.535.
struct Amount {
  std::uint64_t count = 0;
  std::optional<RealRange> rate{};
  std::string text{};  // of the rate

  // Throws if this is a rate and there are no trials, or if no count rounds to it.
  CountRange among(std::optional<std::uint64_t> trials) const;
};

std::uint64_t read_count(std::string_view text, DecimalMark mark);

// The 844 and the 1000 of "844 of 1,000" or "844/1000".
std::optional<std::pair<std::uint64_t, std::uint64_t>> out_of(std::string_view text, DecimalMark mark);

// A whole number is a count, and so are true and false. A rate has % or is a decimal up to 1. What is `named`
// settles a figure such as 1.0.
enum class Named : std::uint8_t { count, rate, neither };
Amount read_amount(std::string_view text, DecimalMark mark, Named named, std::optional<std::uint64_t> trials);

// A spreadsheet shows 2.00 as 2, so a whole mean is taken to be rounded to `step_of_whole`. A large one is
// not, since it may have been rounded to three digits.
RealRange read_mean(std::string_view text, DecimalMark mark, long double step_of_whole);

// A whole number is exact, a decimal rounded. It may be past the range of doubles.
RealRange read_payoff(std::string_view text, DecimalMark mark);

// One trial's measure: unlike a count, 2.500 may well be a mean. The first gives nothing where the second
// throws.
std::optional<std::int64_t> whole_measure(std::string_view text, DecimalMark mark);
std::int64_t read_measure(std::string_view text, DecimalMark mark);

}  // namespace oddsmith::api
