// Could these trials have come from this game?
//
// The data are put to several families of tests: the count of each outcome, of each value of a measure and of
// each combination; the counts up to each value; the means; and the scatter over all cells. Each family gets
// an equal share of alpha, and each of its tests an equal share of that. By Bonferroni's inequality the whole
// then errs at most alpha of the time, however the tests depend on each other.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "solver/dp/answer.hpp"
#include "solver/dp/query.hpp"
#include "solver/stats/bins.hpp"
#include "solver/stats/sample.hpp"
#include "solver/stats/trials.hpp"

namespace oddsmith {

inline constexpr double default_alpha = 0.001;

// Of a family with more cells than this, only the worst are kept. Every outcome is.
inline constexpr std::size_t cells_kept = 24;

struct Fit {
  struct Cell {
    enum class Kind : std::uint8_t { outcome, count, mean, scatter };

    Kind kind = Kind::count;
    std::string name;
    RealRange observed;
    double expected = 0;
    double p_value = 1;    // of this cell alone
    bool is_open = false;  // the data do not give it, and allow any count from 0 to what they leave
  };

  // How the test most telling of an outcome's probability was made: see detectable_bias().
  struct Reach {
    std::vector<double> chances;  // of its cells; empty for the test of a mean
    double tests = 1;             // it had alpha / tests
    double blur = 0;              // what rounding hides, as a probability
  };

  std::uint64_t trials = 0;
  double p_value = 1;  // of all tests together
  std::vector<Cell> cells;
  std::optional<Impossible> impossible;
  bool payoff_only = false;
  std::optional<Reach> reach;

  bool consistent(double alpha = default_alpha) const { return p_value > alpha; }
};

// What the players of a simulation are known to do.
enum class Play : std::uint8_t {
  optimally,  // where JointDistribution::other_optima is set, only the mean payoff can be tested
  as_solved,  // they follow the very strategies behind the answer
};

// The query for as much of the joint distribution as it takes to test this sample.
Query query_to_test(const Sample& sample, const Schema& schema, Query query);

// The answer was solved with Query::joint distribution. Throws InputError if the sample has no trials, or
// nothing to test.
Fit test_fit(const Sample& sample, const Answer& answer, Play play = Play::optimally);

// Runs the trials and tests them.
Fit cross_check(const Simulator& simulator, const Answer& answer, const TrialPlan& plan,
                Play play = Play::optimally);

// The shift in an outcome's probability that would be caught nine times in ten; 1 if there is none. Where
// only a mean was tested, it is the probability moved from the lowest value to the highest.
double detectable_bias(const Fit& fit, double alpha = default_alpha);

}  // namespace oddsmith
