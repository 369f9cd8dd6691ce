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

void solve_werewolf(benchmark::State& state, const std::string& rules) {
  time_oddsmith(state, "werewolf " + rules);
}

BENCHMARK(simulate_suspicion)->Name("werewolf_suspicion_12/simulate_30_million")->UseManualTime();
BENCHMARK_CAPTURE(solve_werewolf, a, "--players 12 --suspicion 2,1")
    ->Name("werewolf_suspicion_12/exact")
    ->UseManualTime();
BENCHMARK_CAPTURE(solve_werewolf, b, "--players 18 --suspicion 2,1")
    ->Name("werewolf_suspicion_18")
    ->UseManualTime();
BENCHMARK_CAPTURE(solve_werewolf, c, "--players 18 --vote ballots")
    ->Name("werewolf_ballots_18")
    ->UseManualTime();
BENCHMARK_CAPTURE(solve_werewolf, d, "--players 30 --wolves 5 --vote ballots")
    ->Name("werewolf_ballots_30")
    ->UseManualTime();
BENCHMARK_CAPTURE(solve_werewolf, e, "--players 30 --wolves 5 --betrayal 1/10 --captain")
    ->Name("werewolf_captain_30")
    ->UseManualTime();
BENCHMARK_CAPTURE(solve_werewolf, f, "--players 18 --roles seer,witch,hunter,cupid,thief")
    ->Name("werewolf_roles_18")
    ->UseManualTime();
BENCHMARK_CAPTURE(solve_werewolf, g, "--players 18 --roles seer,witch,hunter,cupid,thief --captain")
    ->Name("werewolf_roles_captain_18")
    ->UseManualTime();

}  // namespace
}  // namespace oddsmith::bench
