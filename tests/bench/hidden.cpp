// Games with hidden information, whole process against whole process. oddsmith reads a game file, and the
// peer, QSopt_ex, the full sequence-form program.
#include <fmt/format.h>
#include <fmt/os.h>
#include <fmt/ranges.h>

#include <map>

#include "solver/hidden/sequence_form.hpp"
#include "solver/hidden/solution.hpp"
#include "solver/linear/like_fractions.hpp"
#include "solver/number/format.hpp"
#include "tests/bench/measure.hpp"
#include "tests/card_games.hpp"

namespace oddsmith::bench {
namespace {

std::string state_json(const Graph& graph, hidden::Views& views, StateId state) {
  if (graph.kind(state) == Kind::terminal) {
    const Terminal& end = graph.terminal(state);
    return fmt::format(R"("outcome": "{}", "payoff": {})", win_draw_loss().outcomes[end.outcome],
                       to_string(end.payoff));
  }
  std::vector<std::string> ways;
  for (const Edge edge : graph.edges(state)) {
    ways.push_back(graph.is_choice(state) ? fmt::format(R"("{}": "{}")", ways.size(), edge.target)
                                          : fmt::format(R"(["{}/{}", "{}"])", graph.weight(edge).small(),
                                                        graph.total_weight(state).small(), edge.target));
  }
  if (!graph.is_choice(state)) return fmt::format(R"("chance": [{}])", fmt::join(ways, ", "));
  const bool is_max = graph.kind(state) == Kind::max_choice;
  return fmt::format(
      R"("{}": {{{}}}, "sees": "{}")", is_max ? "max" : "min", fmt::join(ways, ", "),
      views.view_name(views.sight(state, is_max ? Player::maximizer : Player::minimizer)->view));
}

void write_game_file(const std::string& path, const Graph& graph, hidden::Views& views) {
  auto file = fmt::output_file(path);
  file.print(R"({{"format": "oddsmith-game/1", "start": "0", "states": {{)");
  for (StateId state = 0; state < graph.size(); ++state)
    file.print("{}\n\"{}\": {{{}}}", state == 0 ? "" : ",", state, state_json(graph, views, state));
  file.print("}}}}\n");
}

// Maximise q0, where F' q <= A' x and E x = e, with the payoffs scaled to integers.
void write_sequence_program(const std::string& path, const hidden::SequenceForm& form) {
  const std::vector<Integer> payoffs = over_one_denominator(form.payoffs).numerators;
  const hidden::Sequences& minimizer = form.players.minimizer;
  std::vector<std::string> worths(minimizer.size());
  worths[0] = " + q0";
  for (const hidden::Set& set : minimizer.sets) {
    worths[set.parent] += fmt::format(" - q{}", set.first);
    for (hidden::Sequence move = set.first; move < set.end; ++move)
      worths[move] += fmt::format(" + q{}", set.first);
  }
  auto file = fmt::output_file(path);
  file.print("Maximize\n value: q0\nSubject To\n root: x0 = 1\n");
  for (hidden::Sequence y = 0; y < minimizer.size(); ++y) {
    std::map<hidden::Sequence, Integer> terms;
    for (const hidden::Leaf leaf : minimizer.leaves(y)) terms[leaf.opponents] -= payoffs[leaf.ending];
    file.print(" y{}:{}", y, worths[y]);
    for (const auto& [x, term] : terms) {
      if (term != 0) file.print(" {}{} x{}", term > 0 ? "+" : "", to_string(term), x);
    }
    file.print(" <= 0\n");
  }
  for (const hidden::Set& set : form.players.maximizer.sets) {
    file.print(" e{}: - x{}", set.first, set.parent);
    for (hidden::Sequence move = set.first; move < set.end; ++move) file.print(" + x{}", move);
    file.print(" = 0\n");
  }
  file.print("Bounds\n q0 free\n");
  for (const hidden::Set& set : minimizer.sets) file.print(" q{} free\n", set.first);
  file.print("End\n");
}

template <class G>
std::vector<std::string> hidden_command(const std::string& name, const G& game, bool for_peer) {
  StatesOf<G> states(game);
  hidden::ViewsOf<G> views(states);
  const Graph graph = explore(states, {states.number(game.start())}, {});
  const std::string path = input_path(name + (for_peer ? ".lp" : ".json"));
  if (!for_peer) {
    write_game_file(path, graph, views);
    const std::string program = ODDSMITH_BINARY_DIR "/oddsmith";
    return {program, "graph", path, "--json"};
  }
  write_sequence_program(path, sequence_form(graph, states, views, {}));
  // The peer is killed after a minute of CPU time, and then its time is a lower bound.
  return {"sh", "-c", R"(ulimit -t 60; esolver -L "$0" || test $? = 137)", path};
}

template <class G>
void register_hidden(const std::string& name, const G& game, bool with_peer = true) {
  for (const bool for_peer : {true, false}) {
    if (for_peer && !with_peer) continue;
    benchmark::RegisterBenchmark(
        fmt::format("hidden_{}/{}", name, for_peer ? "esolver" : "oddsmith").c_str(),
        [=](benchmark::State& state) { time_process(state, hidden_command(name, game, for_peer)); })
        ->UseManualTime();
  }
}

const bool hidden_cases_registered = [] {
  register_hidden("leduc", Leduc());
  register_hidden("liars_dice_6", LiarsDice());
  register_hidden("leduc_13", Leduc{.ranks = 13});
  register_hidden("liars_dice_8", LiarsDice{.sides = 8, .wild = 8}, false);
  return true;
}();

}  // namespace
}  // namespace oddsmith::bench
