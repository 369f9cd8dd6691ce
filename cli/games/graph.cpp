#include "models/graph/graph.hpp"

#include <fmt/format.h>

#include "cli/graph/game_file.hpp"
#include "cli/rules/game_command.hpp"
#include "cli/write/text.hpp"

namespace oddsmith::cli {
namespace {

std::vector<std::string> unreachable_warnings(const graph::Rules& rules) {
  constexpr std::size_t most_named = 5;
  const std::vector<graph::Place> places = unreachable(rules);
  if (places.empty()) return {};
  std::string warning =
      counted(std::ssize(places), "state is unreachable", "states are unreachable") + " from the start:";
  for (std::size_t i = 0; i < std::min(places.size(), most_named); ++i) {
    warning += fmt::format("{} '{}'", i == 0 ? "" : ",", rules.states[places[i]].name);
  }
  return {places.size() > most_named ? warning + ", ..." : warning};
}

Setup set_up_graph(Parameters parameters, const Query& /*query*/) {
  TextFile file = TextFile::open(parameters.text("file"));
  const auto rules = std::make_shared<const graph::Rules>(read_game(file));
  return {.parameters = std::move(parameters),
          .title = fmt::format("Game: {} ({}, from '{}')", file.name(),
                               counted(std::ssize(rules->states), "state", "states"),
                               rules->states[rules->start].name),
          .schema = rules->schema,
          .solve = [rules](const Query& query) { return Report{graph::solve(rules, query)}; },
          .simulator = [rules](const Query& query) { return graph::simulator(rules, query); },
          .warnings = unreachable_warnings(*rules)};
}

}  // namespace

void add_graph(Catalogue& catalogue) {
  const Option file{.name = "file",
                    .type = Type::text,
                    .placeholder = "FILE",
                    .help = "the game's states, as JSON in the format oddsmith-game/1; - is standard input",
                    .positional = true};
  catalogue.games.push_back({"graph",
                             "your own game, from a file of its states",
                             {"data/examples/craps.json", "data/examples/serve.json --cross-check 100000"},
                             {file},
                             set_up_graph});
}

}  // namespace oddsmith::cli
