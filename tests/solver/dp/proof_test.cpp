#include "solver/dp/cycles/proof.hpp"

#include <gtest/gtest.h>

namespace oddsmith {
namespace {

// Whether the guess is accepted as a bound on x = stay * x + 1: a lower one if `sign` is 1, else an upper.
bool accepts(int sign, double guess, double stay) {
  using Equations = CycleEquations<double>;
  CycleProof<double> proof(Equations{{{0, 2, Equations::Rule::sum}}, {{0, stay}, {1, 1}}, 1});
  proof.start(sign, std::array{Interval<double>{1, 1}});
  proof.guesses()[0] = sign * guess;
  return proof.proves();
}

TEST(CycleProof, AcceptsAGuessOnlyOnItsOwnSideOfTheSolution) {
  EXPECT_TRUE(accepts(1, 3.999'999, 0.75));
  EXPECT_TRUE(accepts(-1, 4.000'001, 0.75));
  EXPECT_FALSE(accepts(1, std::nextafter(4.0, 5.0), 0.75));
  EXPECT_FALSE(accepts(-1, std::nextafter(4.0, 3.0), 0.75));
}

TEST(CycleProof, AcceptsNoUpperBoundWhereTheWayOutIsLostInRounding) {
  for (const double guess : {1e-13, 1.0, 1e16, 1e300}) EXPECT_FALSE(accepts(-1, guess, 1 - 1e-20)) << guess;
}

TEST(CycleProof, AcceptsNoGuessThatIsNotANumber) {
  for (const int sign : {1, -1}) {
    EXPECT_FALSE(accepts(sign, NAN, 0.75));
    EXPECT_FALSE(accepts(sign, sign * HUGE_VAL, 0.75));
  }
}

}  // namespace
}  // namespace oddsmith
