#include "models/matrix/symmetry.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "models/matrix/designs.hpp"
#include "models/matrix/rps.hpp"
#include "solver/error.hpp"
#include "solver/stats/random.hpp"

namespace oddsmith::matrix {
namespace {

Symmetry symmetry_by_enumeration(const Matrix& payoffs) {
  std::vector<std::size_t> image(payoffs.rows);
  std::iota(image.begin(), image.end(), 0);
  Symmetry symmetry;
  std::set<std::size_t> orbit;
  do {
    bool keeps = true;
    for (std::size_t cell = 0; cell < payoffs.cells.size() && keeps; ++cell) {
      const std::size_t x = cell / payoffs.rows;
      const std::size_t y = cell % payoffs.rows;
      keeps = payoffs(x, y) == payoffs(image[x], image[y]);
    }
    if (!keeps) continue;
    ++symmetry.automorphisms;
    orbit.insert(image[0]);
  } while (std::next_permutation(image.begin(), image.end()));
  symmetry.transitive = orbit.size() == payoffs.rows;
  return symmetry;
}

// Shifting both options by `period` changes no payoff, so that there are symmetries to find.
Matrix periodic_game(std::size_t size, std::size_t period, int largest, Random& random) {
  std::vector<int> gains(period * size);
  for (int& gain : gains) gain = random.below(largest + 1);
  const auto gain = [&](std::size_t x, std::size_t y) {
    return gains[x % period * size + (size + y - x) % size];
  };
  std::vector<Rational> payoffs;
  for (std::size_t x = 0; x < size; ++x) {
    for (std::size_t y = 0; y < size; ++y) payoffs.emplace_back(gain(x, y) - gain(y, x));
  }
  return make_matrix(size, std::move(payoffs));
}

TEST(Symmetry, AgreesWithEnumerationOnWeightedGames) {
  Random random(1);
  for (int game = 0; game < 150; ++game) {
    const std::size_t period = 1 + random.below(3U);
    const Matrix payoffs =
        periodic_game(period * (1 + random.below(6 / period)), period, 1 + game % 5, random);
    const Symmetry found = find_symmetry(payoffs);
    const Symmetry counted = symmetry_by_enumeration(payoffs);
    ASSERT_EQ(found.automorphisms, counted.automorphisms) << "game " << game;
    ASSERT_EQ(found.transitive, counted.transitive) << "game " << game;
  }
}

// The maps x -> a f(x) + b, with a a square and f one of the k automorphisms of the field of p^k elements.
TEST(Symmetry, APaleyTournamentHasItsAffineGroup) {
  for (const auto& [size, degree] : {std::pair(7, 1), {27, 3}, {43, 1}, {243, 5}}) {
    const Symmetry symmetry = find_symmetry(paley_tournament(size).payoffs);
    EXPECT_EQ(symmetry.automorphisms, degree * size * (size - 1) / 2);
    EXPECT_TRUE(symmetry.transitive);
  }
}

TEST(Symmetry, MomAndChocolateAreUnlikeTheRest) {
  const Symmetry symmetry = find_symmetry(rps_mom_chocolate().payoffs);
  EXPECT_EQ(symmetry.automorphisms, 3);
  EXPECT_FALSE(symmetry.transitive);
}

TEST(Symmetry, ACountPastSixtyFourBitsIsExact) {
  // Twenty separate triangles: each turns in 3 ways, and they can be put in any order.
  const Rules triangles = contest(numbered_options(60), [](std::size_t x, std::size_t y) {
    return x / 3 == y / 3 && (x + 1) % 3 == y % 3;
  });
  EXPECT_EQ(find_symmetry(triangles.payoffs).automorphisms, power(3, 20) * 2'432'902'008'176'640'000);
}

// Each option of the upper tier beats all of the lower tier but its own partner.
Matrix two_tiers(std::size_t tier) {
  return contest(numbered_options(2 * tier),
                 [&](std::size_t x, std::size_t y) { return x < tier && y >= tier && y != x + tier; })
      .payoffs;
}

TEST(Symmetry, PartnersOfTwoTiersCanBePutInAnyOrder) {
  EXPECT_EQ(find_symmetry(two_tiers(20)).automorphisms, 2'432'902'008'176'640'000);
}

TEST(Symmetry, TheSearchStopsOnRequestAndTheNextOneRuns) {
  std::stop_source source;
  source.request_stop();
  const std::stop_token stop = source.get_token();
  EXPECT_THROW(find_symmetry(two_tiers(4), {.stop = &stop}), Stopped);
  EXPECT_EQ(find_symmetry(two_tiers(4)).automorphisms, 24);
}

// OEIS A049288. At 25 and 27, multipliers alone would leave too many.
TEST(Designs, AreAsManyAsTheCirculantTournaments) {
  const std::vector<std::size_t> counts{1, 1, 1, 2, 3, 4, 6, 16, 16, 30, 88, 94, 205, 457};
  for (int i = 0; i < std::ssize(counts); ++i)
    EXPECT_EQ(rps_designs(2 * i + 1).size(), counts[i]) << 2 * i + 1;
}

TEST(Designs, SevenOptionsAreCyclicOrPaley) {
  const std::vector<Design> designs = rps_designs(7);
  ASSERT_EQ(designs.size(), 2);
  EXPECT_EQ(designs[0].beats, (std::vector{1, 2, 3}));
  EXPECT_EQ(designs[0].automorphisms, 7);
  EXPECT_EQ(designs[1].beats, (std::vector{1, 2, 4}));
  EXPECT_EQ(designs[1].automorphisms, 21);
}

TEST(Designs, RefuseAnEvenOrLargeSize) {
  EXPECT_THROW(rps_designs(8), InputError);
  EXPECT_THROW(rps_designs(33), LimitError);
}

}  // namespace
}  // namespace oddsmith::matrix
