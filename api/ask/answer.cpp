#include "api/ask/job.hpp"

namespace oddsmith::api {

std::vector<Message> warnings_about(const Report& report, const Query& query) {
  if (report.is_explained) return {};
  const Answer& answer = report.answer;
  std::vector<Message> warnings;
  const bool fell_back = query.arithmetic == Arithmetic::automatic && !answer.is_exact();
  if (fell_back && answer.has_slow_fractions) {
    warnings.push_back(
        message("the fractions would take more than about a minute, or too much memory, so the answer has "
                "proven bounds; {arithmetic=exact} would go on"));
  } else if (fell_back && answer.has_replays) {
    warnings.emplace_back(
        "a round of simultaneous moves can be replayed, so the value may be irrational, and the answer has "
        "proven bounds");
  } else if (fell_back) {
    warnings.push_back(
        !answer.information_sets.empty()
            ? message("this game is so badly scaled that the search for exact strategies stalled, so the "
                      "payoff has proven bounds; {arithmetic=exact} would go on")
            : message("a denominator passed {} bits, so the answer has proven bounds; {arithmetic=exact} "
                      "would go on",
                      automatic_bits));
  }
  for (std::size_t m = 0; m < answer.means.size(); ++m) {
    if (answer.means[m]) continue;
    warnings.push_back(
        message("the mean of '{}' is left out: play can go on counting it for ever, so it is infinite",
                answer.schema.measures[m]));
  }
  return warnings;
}

Solved answer(const Job& job) {
  const CommandOptions& options = command_options();
  const std::optional<std::uint64_t> trials = job.command.optional(options.cross_check);
  const double alpha = job.alpha();
  for (const Option* option : {options.seed.option, options.alpha.option}) {
    if (!trials && job.command.was_given(option))
      job.warnings->add(message("{} has no effect without {cross-check=N}", option->mention()));
  }
  Solved solved{set_up(job.game, job.rules, job.query)};
  if (job.command.has(options.title)) solved.setup.title = job.command[options.title];
  const Setup& setup = solved.setup;
  const std::optional<std::string> get = job.command.optional(options.get);
  if (get && (setup.found == nullptr || setup.found->name != *get)) pick(quantities_of(setup.schema), *get);
  job.warnings->add_all(setup.warnings);

  Query query = job.query;
  query.joint = query.joint || trials;
  solved.report = setup.solve(query);
  solved.report.with_distributions |= query.distributions;
  job.warnings->add_all(warnings_about(solved.report, query));
  if (trials) {
    const TrialPlan plan{*trials, job.command[options.seed], query.monitor()};
    solved.cross_check = {
        plan.seed,
        {setup, cross_check(setup.simulator(query), solved.report.answer, plan, Play::as_solved), alpha}};
  }
  return solved;
}

}  // namespace oddsmith::api
