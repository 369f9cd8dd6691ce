#include "models/graph/graph.hpp"

#include <fmt/format.h>

#include "api/games/entry.hpp"
#include "api/read/game/game_file.hpp"
#include "api/text/typeset.hpp"

namespace oddsmith::api {
namespace {

std::vector<Message> unreachable_warnings(const graph::Rules& rules) {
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

class GraphEntry final : public GameEntry {
 public:
  GraphEntry()
      : GameEntry(
            {.name = "graph",
             .summary = "your own game, from a file of its states",
             .example = "data/examples/craps.json",
             .more_examples = {"data/examples/serve.json --cross-check 100000", "data/examples/kuhn.json"}}) {
  }

  Setup set_up(Parameters parameters) const override {
    const Source source = parameters[file_];
    const std::shared_ptr<const GameFile> file = source.once("game", [&] {
      TextFile text(source);
      return read_game(text);
    });
    const std::shared_ptr<const graph::Rules> rules(file, &file->rules);
    Setup setup = setup_of(
        std::move(parameters),
        fmt::format("Game: {} ({}, from '{}')", source.label(),
                    counted(std::ssize(rules->states), "state", "states"), rules->states[rules->start].name),
        rules->schema, rules);
    setup.warnings = unreachable_warnings(*rules);
    setup.strategy_names = file->names;
    return setup;
  }

 private:
  const Handle<Source> file_ =
      file({.name = "file",
            .placeholder = "FILE",
            .help = "the game's states, as JSON in the format oddsmith-game/1, or a Gambit .efg file",
            .positional = true});
};

}  // namespace

void add_graph(Catalogue& catalogue) { catalogue.games.push_back(std::make_unique<GraphEntry>()); }

}  // namespace oddsmith::api
