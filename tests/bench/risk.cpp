#include <map>

#include "models/risk/games.hpp"
#include "models/risk/risk.hpp"
#include "solver/dp/solution.hpp"
#include "tests/bench/measure.hpp"

namespace oddsmith::bench {
namespace {

// The baseline, as one would first write it: a table of reduced fractions, each the chance that the battle
// comes to so many armies, filled from the start down. Its edges are the distribution of the losses. The
// result is the attacker's chance.
Rational memo_of_fractions(int attackers, int defenders) {
  const risk::ExchangeNodes exchange({});
  std::map<std::pair<int, int>, std::vector<std::pair<risk::Losses, Rational>>> odds;
  for (int a = 1; a <= 3; ++a) {
    for (int d = 1; d <= 2; ++d) {
      Integer total;
      for (const risk::Way& way : exchange.odds(a, d)) total += way.count;
      for (const risk::Way& way : exchange.odds(a, d))
        odds[{a, d}].emplace_back(way.losses, ratio(way.count, total));
    }
  }
  std::vector chance(attackers + 1, std::vector<Rational>(defenders + 1));
  chance[attackers][defenders] = 1;
  for (int a = attackers; a > 0; --a) {
    for (int d = defenders; d > 0; --d) {
      if (chance[a][d] == 0) continue;
      for (const auto& [losses, probability] : odds[{std::min(a, 3), std::min(d, 2)}]) {
        chance[a - losses.attacker][d - losses.defender] += chance[a][d] * probability;
      }
    }
  }
  Rational wins;
  for (int a = 1; a <= attackers; ++a) wins += chance[a][0];
  return wins;
}

Rational on_the_engine(int armies, bool distributions) {
  const risk::GriddedBattle game(std::vector{risk::Battle{armies, {armies}}});
  return solve(game, {.distributions = distributions}).outcome("attacker_wins").exact();
}

void time_memo(benchmark::State& state, int armies) {
  Rational wins;
  while (state.KeepRunning()) wins = memo_of_fractions(armies, armies);
  if (wins != on_the_engine(armies, false)) state.SkipWithError("the engine gives another answer");
}

void time_engine(benchmark::State& state, int armies, bool distributions) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(on_the_engine(armies, distributions));
}

void time_solve(benchmark::State& state, const risk::Battle& battle) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(solve(battle));
}

void time_chain_on_the_engine(benchmark::State& state, const risk::Battle& chain) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(solve(risk::GriddedBattle(std::vector{chain})));
}

[[maybe_unused]] const bool risk_benchmarks = [] {
  benchmark::RegisterBenchmark("risk_400/memo_of_fractions", time_memo, 400);
  benchmark::RegisterBenchmark("risk_400/general_engine", time_engine, 400, false);
  benchmark::RegisterBenchmark("risk_400/general_engine_with_distributions", time_engine, 400, true);

  benchmark::RegisterBenchmark("risk_800/memo_of_fractions", time_memo, 800);
  benchmark::RegisterBenchmark("risk_800/closed_form", time_solve, risk::Battle{800, {800}});
  add_process("risk_800/process", "risk --attackers 800 --defenders 800 --json");

  benchmark::RegisterBenchmark("risk_chain/general_engine", time_chain_on_the_engine,
                               risk::Battle{1'000, {5, 800}});
  add_process("risk_chain/process", "risk --attackers 1000 --defenders 5,800 --json");

  for (const int armies : {1'000, 2'000, 5'000, 10'000, 20'000}) {
    add_process("risk_growth_" + std::to_string(armies), "risk --json --attackers " + std::to_string(armies) +
                                                             " --defenders " + std::to_string(armies));
  }
  add_process("risk_10000_v_11700", "risk --attackers 10000 --defenders 11700 --json");

  add_process("risk_optimal_300", "risk --attackers 300 --defenders 300 --defence optimal --json");
  add_process("risk_table/100_by_100",
              "table risk --attackers 1..100 --defenders 1..100 --defence optimal --json");
  add_process("risk_table/largest_cell", "risk --attackers 100 --defenders 100 --defence optimal --json");
  add_process("risk_target/search", "risk --defenders 100 --target-odds 95% --defence optimal --json");
  add_process("risk_target/battle_found", "risk --attackers 128 --defenders 100 --defence optimal --json");
  return true;
}();

}  // namespace
}  // namespace oddsmith::bench
