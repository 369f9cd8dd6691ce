// Which rules would failed data have passed under?
#pragma once

#include <span>
#include <vector>

#include "api/ask/sweep.hpp"
#include "solver/stats/sample.hpp"

namespace oddsmith::api {

struct Evidence {
  const Sweep::Row* row;
  const Sample* sample;
  bool payoff_only;
};

Given changed(Given rules, const Neighbour& neighbour);

// By falling p-value. A neighbour for which `p_value` throws a refusal does not pass.
std::vector<Neighbour> neighbours_that_pass(const Job& job, const Parameters& asked, double alpha,
                                            const std::function<double(const Neighbour&)>& p_value);

// The neighbours under which all of the evidence passes, by falling p-value. The first piece should be one
// that failed.
std::vector<Neighbour> better_fits(const Job& job, std::span<const Evidence> evidence, double alpha);

// The query for the joint distribution of a game that is worth solving only if that is quick. Its limits
// count states and bytes, not seconds, so that the same games are refused on every machine.
Query quick_query(Query query, const Schema& schema);

}  // namespace oddsmith::api
