// Exact werewolf against simulating it, and the sizes that each kind of rule reaches.
#include <ctime>
#include <string>

#include "models/werewolf/werewolf.hpp"
#include "tests/bench/measure.hpp"

namespace oddsmith::bench {
namespace {

werewolf::Rules suspicion_among_twelve() {
  return {.players = 12, .wolves = 3, .vote = werewolf::Vote::ballots, .ballots = {.suspicion = {2, 1}}};
}

// Times a thirtieth of the 30 million games, on one thread, and reports thirty times that.
void simulate_suspicion(benchmark::State& state) {
  constexpr int share = 30;
  const Simulator play = simulator(suspicion_among_twelve());
  Random random(0);
  double seconds = 0;
  while (state.KeepRunning()) {
    const std::clock_t start = std::clock();
    for (int game = 0; game < 30'000'000 / share; ++game) benchmark::DoNotOptimize(play(random));
    seconds = share * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    state.SetIterationTime(seconds);
  }
  state.counters["cpu_s"] = seconds;
  state.SetLabel("scaled from 1 million games");
}

BENCHMARK(simulate_suspicion)->Name("werewolf_suspicion_12/simulate_30_million")->UseManualTime();

[[maybe_unused]] const bool werewolf_benchmarks = [] {
  add_process("werewolf_suspicion_12/exact", "werewolf --players 12 --suspicion 2,1");
  add_process("werewolf_suspicion_18", "werewolf --players 18 --suspicion 2,1");
  add_process("werewolf_ballots_18", "werewolf --players 18 --vote ballots");
  add_process("werewolf_ballots_30", "werewolf --players 30 --wolves 5 --vote ballots");
  add_process("werewolf_captain_30", "werewolf --players 30 --wolves 5 --betrayal 1/10 --captain");
  add_process("werewolf_roles_18", "werewolf --players 18 --roles seer,witch,hunter,cupid,thief");
  add_process("werewolf_roles_captain_18",
              "werewolf --players 18 --roles seer,witch,hunter,cupid,thief --captain");
  add_process("werewolf_heat_map",
              "table werewolf --villagers 7..12 --wolves 1..4 --roles seer,witch,hunter,doctor,cupid,thief");
  add_process("werewolf_skipping_3000", "werewolf --players 3000 --wolves 50 --allow-skip");
  add_process("werewolf_balance_100000", "werewolf --players 100000 --balance --arithmetic bounds");
  add_process("werewolf_decks_18", "werewolf-decks --players 18");
  return true;
}();

}  // namespace
}  // namespace oddsmith::bench
