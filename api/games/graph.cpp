#include "models/graph/graph.hpp"

#include <fmt/format.h>

#include "api/games/entry.hpp"
#include "api/read/game/game_file.hpp"
#include "api/text/suggest.hpp"
#include "api/text/typeset.hpp"
#include "solver/model/walk.hpp"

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

graph::Place start_named(const graph::Rules& rules, const std::string& name) {
  if (std::ranges::any_of(rules.states, [](const graph::State& state) { return !state.sees.empty(); }))
    throw InputError(
        message("{at} needs a game without hidden information: here a state has no value of its own"));
  const auto found = std::ranges::find(rules.states, name, &graph::State::name);
  if (found != rules.states.end()) return static_cast<graph::Place>(found - rules.states.begin());
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min<std::size_t>(rules.states.size(), 10'000); ++i)
    names.push_back(rules.states[i].name);
  throw InputError(message("{at}: there is no state '{}'{}", name, did_you_mean(name, names)));
}

std::string title_of(const Source& source, const graph::Rules& rules, const graph::Variation& asked) {
  const auto& [start, objective] = asked;
  return fmt::format("Game: {} ({}, from '{}'{})", source.label(),
                     counted(std::ssize(rules.states), "state", "states"), rules.states[start].name,
                     objective.empty() ? "" : ", the payoff counts " + objective);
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
    Schema schema = rules->schema;
    if (parameters.has(objective_))
      schema.objective = schema.measures[measure_named(parameters[objective_], schema)];
    const graph::Variation asked{parameters.has(at_) ? start_named(*rules, parameters[at_]) : rules->start,
                                 schema.objective};
    const auto solved = [rules, asked](const Query& query) {
      return std::make_shared<SolvedModel>(model_of(rules, asked, query), query);
    };
    return {.parameters = std::move(parameters),
            .title = title_of(source, *rules, asked),
            .schema = std::move(schema),
            .solve =
                [solved](const Query& query) {
                  const std::shared_ptr<SolvedModel> model = solved(query);
                  return Report{.answer = model->answer(), .model = model};
                },
            .simulator = [solved](const Query& query) { return simulator(solved(query)); },
            .warnings = unreachable_warnings(*rules),
            .strategy_names = file->names};
  }

 private:
  const Handle<Source> file_ =
      file({.name = "file",
            .placeholder = "FILE",
            .help = "the game's states, as JSON in the format oddsmith-game/1, or a Gambit .efg file",
            .positional = true});
  const Handle<std::string> objective_ =
      text({.name = "objective", .placeholder = "MEASURE", .help = "add this measure's total to the payoff"});
  const Handle<std::string> at_ =
      text({.name = "at", .placeholder = "STATE", .help = "start play in this state"});
};

}  // namespace

void add_graph(Catalogue& catalogue) { catalogue.games.push_back(std::make_unique<GraphEntry>()); }

}  // namespace oddsmith::api
