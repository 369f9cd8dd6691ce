// The families of tests behind test_fit().
#pragma once

#include <optional>
#include <vector>

#include "solver/stats/bins.hpp"
#include "solver/stats/fit.hpp"

namespace oddsmith {

struct Family {
  std::vector<Fit::Cell> cells;  // the worst, at least
  // How many tests it made. That depends on the joint distribution and on the data's columns, and never on
  // their values.
  double tests = 1;
  std::optional<Fit::Reach> reach;
  std::optional<Impossible> impossible;
};

std::vector<Family> families_of(const Bins& bins, std::uint64_t trials, const Answer& answer);

Family family_of_mean(Column measure, RealRange mean, std::uint64_t trials, const Answer& answer);

// These hold whichever optimal strategies are played. The second has only the outcomes to go by.
Family family_of_payoff(RealRange mean, std::uint64_t trials, const Answer& answer);
Family family_of_payoff(const Frequencies& with_outcomes, std::uint64_t trials, const Answer& answer);

std::optional<Impossible> impossible_payoff(const PayoffSeen& seen, const Answer& answer);

// Nothing unless each outcome pays an amount of its own. It has no entries if a payoff fits several, or was
// not counted.
std::optional<Frequencies> outcomes_told_by(const std::vector<PayoffSeen>& payoffs, const Answer& answer);

}  // namespace oddsmith
