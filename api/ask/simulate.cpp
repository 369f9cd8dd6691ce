#include <algorithm>
#include <cmath>

#include "api/ask/diagnosis.hpp"
#include "api/ask/job.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {

bool Simulation::needs_payoffs() const {
  if (!setup.schema.has_payoff) return false;
  try {
    const JointDistribution joint = setup.solve(quick_query(query, setup.schema)).answer.joint;
    const auto varies = [](const auto& payoff) { return payoff && payoff->least != payoff->most; };
    const auto overflows = [](const auto& payoff) {
      return payoff && !std::isfinite(to_double(abs(payoff->least) + abs(payoff->most)));
    };
    return std::ranges::any_of(joint.payoffs, varies) && std::ranges::none_of(joint.payoffs, overflows);
  } catch (const LimitError&) {
    return true;
  }
}

Simulation simulate(const Job& job) {
  const CommandOptions& options = command_options();
  if (!job.command.has(options.trials))
    throw InputError(message("{trials} is required: the number of games, such as 100000"));
  Simulation simulation{.setup = set_up(job.game, job.rules, job.query),
                        .query = job.query,
                        .trials = job.command[options.trials],
                        .seed = job.command[options.seed]};
  job.warnings->add_all(simulation.setup.warnings);
  simulation.simulator = simulation.setup.simulator(job.query);
  if (!job.stream) simulation.tally = run_trials(simulation.simulator, simulation.plan());
  return simulation;
}

}  // namespace oddsmith::api
