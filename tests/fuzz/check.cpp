// Any bytes, as a table or as JSON, give a p-value or a clear error.
// sources: api/text/*.cpp api/read/*.cpp solver/error.cpp solver/message.cpp solver/number/*.cpp
// sources: api/read/results/*.cpp solver/stats/*.cpp
#include <cstdint>
#include <cstdlib>

#include "api/read/results/collector.hpp"
#include "solver/error.hpp"
#include "solver/stats/fit.hpp"

namespace oddsmith::api {
namespace {

Answer small_game(bool other_optima) {
  return {.schema = {.outcomes = {"win", "draw", "loss"}, .measures = {"days", "left"}, .has_payoff = true},
          .payoff = Value(0),
          .joint = {.results = {{0, {1, 0}, 0.25}, {0, {2, 0}, 0.25}, {2, {3, 1}, 0.25}, {2, {4, 0}, 0.25}},
                    .payoffs = {JointDistribution::PayoffRange{1, 1}, std::nullopt,
                                JointDistribution::PayoffRange{-1, -1}},
                    .other_optima = other_optima}};
}

void check_bytes(std::string bytes) {
  const bool other_optima = bytes.size() % 3 == 0;
  const auto trials = bytes.size() % 2 == 0 ? std::optional<std::uint64_t>(100) : std::nullopt;
  const Answer answer = small_game(other_optima);
  const auto set_up_with = [&](const Subject::Rules& rules) {
    return Subject::Match{rules.empty() ? 0 : rules[0].second.size(), answer.schema};
  };
  Collector collector("input", {{.rules = {"players"}}, set_up_with, trials});
  TextFile file = TextFile::of_bytes("input", std::move(bytes));
  collect_file(file, collector);
  for (const Results& results : collector.finish().fits) {
    for (const Results::OfSetUp& set_up : results.set_ups) {
      const Fit fit = test_fit(set_up.sample, answer);
      if (!(fit.p_value >= 0 && fit.p_value <= 1)) std::abort();
    }
  }
}

}  // namespace
}  // namespace oddsmith::api

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    oddsmith::api::check_bytes(std::string(data, data + size));
  } catch (const oddsmith::InputError&) {
    return 0;
  } catch (const oddsmith::LimitError&) {
    return 0;
  }
  return 0;
}
