#include "api/ask/ask.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/ask/job.hpp"
#include "api/text/suggest.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

// The settings of the subject's own options, and of the command's.
std::pair<Given, Given> sort_out(const Settings& settings, const Entry& subject, const Options& of_command) {
  std::pair<Given, Given> sorted;
  for (const auto& [name, setting] : settings) {
    if (const Option* own = find_option(subject.options(), name)) {
      sorted.first.emplace_back(own, setting);
    } else if (const Option* general = find_option(of_command, name)) {
      sorted.second.emplace_back(general, setting);
    } else {
      std::vector<std::string> names;
      for (const Options* options : {&subject.options(), &of_command}) {
        for (const Option* option : *options) names.push_back(option->key());
      }
      throw InputError(
          message("{} has no option {} here{}", subject.name(), Mention{name}, did_you_mean(name, names)));
    }
  }
  return sorted;
}

Query query_for(const Parameters& command, Query query) {
  const CommandOptions& options = command_options();
  if (command.was_given(options.arithmetic)) query.arithmetic = command[options.arithmetic];
  if (command[options.distributions]) query.distributions = true;
  if (const std::optional<std::string> given = command.optional(options.given)) {
    if (given->empty()) throw InputError(message("{given} needs the name of an outcome"));
    query.given = *given;
  }
  return query;
}

decltype(Result::content) carry_out(const Job& job, const Request& request) {
  switch (request.command) {
    case Command::table:
      return tabulate(job, request.axes);
    case Command::simulate:
      return simulate(job);
    case Command::check:
      if (request.exact_data) return compare(job, *request.exact_data);
      return check(job);
    case Command::answer:
      break;
  }
  return answer(job);
}

[[noreturn]] void refuse_game(const std::string& name) {
  std::vector<std::string> games;
  for (const auto& game : catalogue().games) games.push_back(game->name());
  std::vector<std::string> names = games;
  for (const auto& tool : catalogue().tools) names.push_back(tool->name());
  for (const CommandEntry& command : commands()) names.push_back(command.name);
  std::erase(names, name);
  const std::string hint = did_you_mean(name, names);
  throw InputError(
      fmt::format("there is no game '{}'{}", name,
                  hint.empty() ? fmt::format("; the games are {}", fmt::join(games, ", ")) : hint));
}

}  // namespace

void Warnings::add(const Message& warning) {
  if (!said_.insert(warning.worded()).second) return;
  all_.push_back(warning);
  if (listener_) listener_(warning);
}

void Warnings::add_all(const std::vector<Message>& warnings) {
  for (const Message& warning : warnings) add(warning);
}

double Job::alpha() const {
  const double alpha = to_double(command[command_options().alpha]);
  if (alpha <= 0 || alpha >= 1) throw InputError(message("{alpha} must lie between 0 and 1, such as 0.001"));
  return alpha;
}

Setup set_up(const GameEntry& game, const Given& rules, const Query& query) {
  Parameters parameters(game.options(), rules);
  std::optional<Found> found = game.search(parameters, query);
  if (!found) return game.set_up(std::move(parameters));
  parameters.set(found->rule, found->value);
  Setup setup = game.set_up(std::move(parameters));
  setup.found = found->rule;
  setup.notes.push_back(std::move(found->note));
  return setup;
}

bool Result::consistent() const {
  if (const auto* checked = std::get_if<Check>(&content)) return checked->consistent();
  if (const auto* listing = std::get_if<std::shared_ptr<const Listing>>(&content))
    return (*listing)->consistent();
  const auto* solved = std::get_if<Solved>(&content);
  return solved == nullptr || !solved->cross_check || solved->cross_check->verdict.consistent();
}

Result ask(const GameEntry& game, const Request& request, const Query& query) {
  if (!request.axes.empty() && request.command != Command::table)
    throw InputError(message("only {command=table} has axes"));
  const Options& of_command = entry_of(request.command).options;
  auto [rules, general] = sort_out(request.settings, game, of_command);
  const Parameters command(of_command, general);
  const Job job{.game = game,
                .rules = std::move(rules),
                .command = command,
                .query = query_for(command, query),
                .stream = request.stream,
                .warnings = std::make_shared<Warnings>(request.on_warning)};
  return {.game = game.name(),
          .content = carry_out(job, request),
          .get = command.optional(command_options().get),
          .warnings = job.warnings->all(),
          .title = command.optional(command_options().title)};
}

Result ask(const Request& request, const Query& query) {
  if (const GameEntry* game = find_game(request.game)) return ask(*game, request, query);
  const ToolEntry* tool = find_tool(request.game);
  if (tool == nullptr || request.command != Command::answer) refuse_game(request.game);
  const Parameters parameters(tool->options(), sort_out(request.settings, *tool, {}).first);
  return {.game = tool->name(), .content = tool->run(parameters, query)};
}

}  // namespace oddsmith::api
