#include "api/read/numbers.hpp"

#include <gtest/gtest.h>

#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

TEST(WrittenNumbers, AreReadExactly) {
  const std::vector<std::pair<const char*, Rational>> cases = {{"0,58", ratio(29, 50)},
                                                               {"−2", -2},
                                                               {"77,2\u202F%", ratio(193, 250)},
                                                               {"1 234,5", ratio(2469, 2)},
                                                               {"1,234.5", ratio(2469, 2)},
                                                               {"1.234.567", 1234567},
                                                               {"1'000", 1000},
                                                               {"２/３", ratio(2, 3)},
                                                               {"0,125", ratio(1, 8)},
                                                               {"1,5e-1", ratio(3, 20)},
                                                               {"12,500%", ratio(1, 8)},
                                                               {"007", 7}};
  for (const auto& [text, value] : cases) EXPECT_EQ(parse_number(text, DecimalMark::unknown), value) << text;
}

TEST(WrittenNumbers, WordsAndListsAreNone) {
  for (const char* text :
       {"", "-", ".", "1,", "NaN", "inf", "1,2,3", "12 34", "6-4", "1e", "0x10", "3 dice", "1/0"}) {
    EXPECT_EQ(parse_number(text, DecimalMark::unknown), std::nullopt) << text;
  }
}

TEST(WrittenNumbers, ThreeDigitsAfterAMarkFollowTheRestOfTheFile) {
  EXPECT_EQ(parse_number("1,250", DecimalMark::point), Rational(1250));
  EXPECT_EQ(parse_number("1,250", DecimalMark::likely_comma), ratio(5, 4));
  EXPECT_EQ(parse_number("1.250", DecimalMark::unknown), ratio(5, 4));
  EXPECT_THROW(parse_number("1,250", DecimalMark::unknown), InputError);
  EXPECT_THROW(parse_number("1.250", DecimalMark::comma), InputError);
}

TEST(WrittenNumbers, InACountAnyMarkMayGroupThousands) {
  for (const char* text : {"2,926", "2.926", "2\u00A0926", "2926.0", "2.926e3"}) {
    EXPECT_EQ(parse_whole(text, DecimalMark::unknown), 2926) << text;
  }
  EXPECT_EQ(parse_whole("10,000", DecimalMark::unknown), 10'000);
  EXPECT_EQ(parse_whole("10.000", DecimalMark::likely_comma), 10'000);
  EXPECT_THROW(parse_whole("10.000", DecimalMark::unknown), InputError);
  EXPECT_EQ(parse_whole("2.5", DecimalMark::unknown), std::nullopt);
  EXPECT_EQ(parse_whole("1e30", DecimalMark::unknown), std::nullopt);
}

}  // namespace
}  // namespace oddsmith::api
