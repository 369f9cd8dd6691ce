#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>

#include "solver/error.hpp"
#include "solver/number/faint_bounds.hpp"
#include "solver/number/interval.hpp"
#include "solver/number/weight.hpp"
#include "solver/stats/random.hpp"
#include "tests/exactly.hpp"

namespace oddsmith {
namespace {

TEST(Parse, ReadsEveryFormExactly) {
  EXPECT_EQ(parse_rational("010"), Rational(10));
  EXPECT_EQ(parse_rational("-0.25"), ratio(-1, 4));
  EXPECT_EQ(parse_rational(".5"), ratio(1, 2));
  EXPECT_EQ(parse_rational("2/06"), ratio(1, 3));
  EXPECT_EQ(parse_rational("12.5%"), ratio(1, 8));
  EXPECT_EQ(parse_rational("+1E-3"), ratio(1, 1000));
  EXPECT_EQ(parse_rational("1e400"), Rational(power(10, 400)));
}

TEST(Parse, RejectsWhatIsNoNumber) {
  for (const char* text :
       {"", "-", ".", "six", "1/0", "1e", "0x10", "1.2.3", "nan", "+-1", "1 2", "%", "1/2/3"}) {
    EXPECT_FALSE(parse_rational(text)) << text;
  }
  EXPECT_FALSE(parse_integer("9223372036854775808"));
}

TEST(Parse, RefusesAHugeExponent) { EXPECT_THROW(parse_rational("1e99999999999999999999"), LimitError); }

TEST(Format, RoundsCorrectly) {
  EXPECT_EQ(to_decimal(ratio(2, 3), 3), "0.667");
  EXPECT_EQ(to_decimal(ratio(2, 3), 3, Rounding::down), "0.666");
  EXPECT_EQ(to_decimal(ratio(-2, 3), 3, Rounding::up), "-0.666");
  EXPECT_EQ(to_decimal(ratio(1, 8), 2), "0.12");
  EXPECT_EQ(to_decimal(ratio(3, 8), 2), "0.38");
  EXPECT_EQ(to_decimal(ratio(-1, 1000), 1), "0.0");
  EXPECT_EQ(to_decimal(ratio(199, 2), 0), "100");
}

TEST(ToDouble, AgreesWithTheCLibraryOnDecimalsOfEverySize) {
  Random random(1);
  for (int trial = 0; trial < 5'000; ++trial) {
    const std::string text =
        std::to_string(random.bits() >> random.below(64)) + "e" + std::to_string(random.below(680) - 360);
    EXPECT_EQ(to_double(*parse_rational(text)), std::strtod(text.c_str(), nullptr)) << text;
  }
  EXPECT_EQ(to_double(Rational(power(2, 53) + 1)), 0x1p53);  // a tie goes to the even
  EXPECT_EQ(to_double(Rational(-power(2, 53) - 3)), -0x1p53 - 4);
}

TEST(Weight, CarriesOnPast64Bits) {
  Weight weight = Weight(UINT64_MAX) * 3;
  weight += 3;
  EXPECT_EQ(weight.integer(), 3 * power(2, 64));
  EXPECT_EQ(exact_quotient(weight, Weight(power(2, 64))), Weight(3));
  EXPECT_EQ(weights_of(std::vector{ratio(2, 3), Rational(0), ratio(4, 5)}), (std::vector<Weight>{5, 0, 6}));
}

template <class Float>
void expect_intervals_enclose() {
  Random random(2);
  const auto draw = [&] {
    return ratio(Integer(random.bits()) - random.bits(), Integer(random.bits()) + 1) *
           ratio(power(2, random.below(600)), power(2, random.below(600)));
  };
  const auto around = [](const Rational& x) { return enclose<Float>(numerator(x), denominator(x)); };
  const auto exactly = [](Float x) {
    const auto most = static_cast<long double>(x);
    return from_float(most) + from_float(static_cast<long double>(x - most));
  };
  const auto holds = [&](const Interval<Float>& bounds, const Rational& x) {
    return !bounds.finite() || (exactly(bounds.lower) <= x && x <= exactly(bounds.upper));
  };
  for (int trial = 0; trial < 2'000; ++trial) {
    const Rational a = draw();
    const Rational b = draw();
    ASSERT_TRUE(around(a).finite());
    EXPECT_TRUE(holds(around(a), a));
    EXPECT_TRUE(holds(around(a) + around(b), a + b));
    EXPECT_TRUE(holds(around(a) * around(b), a * b));
    EXPECT_TRUE(around(a).upper <= above(around(a).lower));
  }
}

TEST(FaintBounds, TellApartChancesFarBelowAnyFloat) {
  const auto power_of = [](long double base, int exponent) {
    FaintBounds result = FaintBounds::one();
    for (int i = 0; i < exponent; ++i) {
      const FaintBounds before = std::exchange(result, {});
      result.add({base, base}, before);
    }
    return result;
  };
  // 3^12621 < 2^20004 < 3^12622, and a third is near enough for that.
  const FaintBounds halves = power_of(0.5L, 20'004);
  EXPECT_TRUE(halves.is_below(power_of(1.0L / 3, 12'621)));
  EXPECT_TRUE(power_of(1.0L / 3, 12'622).is_below(halves));
  EXPECT_TRUE(FaintBounds().is_below(halves));
  EXPECT_TRUE(lesser_of(halves, FaintBounds::one()).is_below(power_of(0.5L, 20'003)));
  EXPECT_TRUE(power_of(0.5L, 1).is_below(greater_of(halves, FaintBounds::one())));

  const FaintBounds quarters = power_of(0.25L, 10'002);
  EXPECT_FALSE(halves.is_below(quarters) || quarters.is_below(halves));
}

TEST(Interval, EnclosesTheExactResult) {
  expect_intervals_enclose<double>();
  expect_intervals_enclose<long double>();
  expect_intervals_enclose<Quad>();
}

}  // namespace
}  // namespace oddsmith
