#include <fmt/format.h>
#include <fmt/os.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "solver/dp/solution.hpp"
#include "tests/bench/measure.hpp"

namespace oddsmith::bench {
namespace {

struct Pig {
  static constexpr int goal = 100;

  struct State {
    std::uint8_t mover;  // 0 for the first player
    std::uint8_t mine;
    std::uint8_t theirs;
    std::uint8_t held;
    std::uint8_t is_rolling;

    bool operator==(const State&) const = default;
  };

  static State at(int mover, int mine, int theirs, int held, bool is_rolling) {
    const auto byte = [](int x) { return static_cast<std::uint8_t>(x); };
    return {byte(mover), byte(mine), byte(theirs), byte(std::min(held, goal - mine)),
            byte(is_rolling ? 1 : 0)};
  }

  static Schema schema() { return {{"first_wins", "second_wins"}, {}, true}; }
  static State start() { return at(0, 0, 0, 0, true); }

  static Node<State> node(const State& state) {
    const auto [mover, mine, theirs, held, is_rolling] = state;
    if (mine + held == goal) return Terminal{mover, 1 - mover};
    if (is_rolling == 0) {
      return Choice<State>{
          static_cast<Player>(mover),
          {{at(mover, mine, theirs, held, true)}, {at(1 - mover, theirs, mine + held, 0, true)}}};
    }
    Chance<State> roll;
    roll.branches.reserve(6);
    roll.branches.push_back({1, at(1 - mover, theirs, mine, 0, true)});
    for (int die = 2; die <= 6; ++die)
      roll.branches.push_back({1, at(mover, mine, theirs, held + die, false)});
    return roll;
  }
};

// The baseline proves nothing: value iteration in doubles on a dense array, a pair of scores at a time.
double pig_by_value_iteration() {
  constexpr std::size_t goal = Pig::goal;
  std::vector<std::array<double, goal + 6>> wins(goal * goal);
  for (auto& by_held : wins) by_held.fill(1);
  const auto sweep = [&](std::size_t mine, std::size_t theirs) {
    auto& own = wins[mine * goal + theirs];
    const double before = own[0];
    for (std::size_t held = goal - mine; held-- > 0;) {
      double roll = 1 - wins[theirs * goal + mine][0];
      for (std::size_t die = 2; die <= 6; ++die) roll += own[held + die];
      own[held] = std::max(roll / 6, held == 0 ? 0 : 1 - wins[theirs * goal + mine + held][0]);
    }
    return std::abs(own[0] - before);
  };
  for (std::size_t high = goal; high-- > 0;) {
    for (std::size_t low = high + 1; low-- > 0;) {
      for (double change = 1; change > 1e-15;) change = std::max(sweep(high, low), sweep(low, high));
    }
  }
  return wins[0][0];
}

void time_pig_baseline(benchmark::State& state) {
  double wins = 0;
  while (state.KeepRunning()) wins = pig_by_value_iteration();
  if (std::abs(wins - 0.5305927252737469) > 1e-12) state.SkipWithError("another answer");
}

void time_pig(benchmark::State& state, Arithmetic arithmetic) {
  double wins = 0;
  while (state.KeepRunning()) wins = solve(Pig(), {.arithmetic = arithmetic}).payoff->approx();
  if (std::abs(wins - 0.5305927252737469) > 1e-12) state.SkipWithError("another answer");
}

// The gambler's ruin, from the middle.
struct Gambler {
  using State = int;

  int goal;
  int wins_in_74;

  static Schema schema() { return {{"rich", "ruined"}, {"bets"}}; }
  int start() const { return goal / 2; }
  Node<int> node(int chips) const {
    if (chips == goal || chips == 0) return Terminal{chips == goal ? 0 : 1};
    return Chance<int>{{{wins_in_74, chips + 1, {1}}, {74 - wins_in_74, chips - 1, {1}}}};
  }
};

void time_walk(benchmark::State& state, Gambler game, Arithmetic arithmetic) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(solve(game, {.arithmetic = arithmetic}));
}

struct SnakesAndLadders {
  using State = int;

  static Schema schema() { return {{"home"}, {"turns"}}; }
  static int start() { return 0; }

  static int after(int square, int die) {
    static const std::map<int, int> jumps{
        {1, 38},  {4, 14},  {9, 31},  {21, 42}, {28, 84}, {36, 44}, {51, 67}, {71, 91}, {80, 100}, {16, 6},
        {47, 26}, {49, 11}, {56, 53}, {62, 19}, {64, 60}, {87, 24}, {93, 73}, {95, 75}, {98, 78}};
    const int landing = square + die <= 100 ? square + die : square;
    return jumps.contains(landing) ? jumps.at(landing) : landing;
  }

  static Node<int> node(int square) {
    if (square == 100) return Terminal{};
    Chance<int> roll;
    for (int die = 1; die <= 6; ++die) roll.branches.push_back({1, after(square, die), {1}});
    return roll;
  }
};

// The baseline knows the game: it counts the ways to each square over 6 to the power of the turn.
std::vector<Rational> turns_by_counting() {
  std::vector<std::array<int, 6>> next(100);
  for (int square = 0; square < 100; ++square) {
    for (int die = 1; die <= 6; ++die) next[square][die - 1] = SnakesAndLadders::after(square, die);
  }
  std::vector<Rational> chances;
  std::vector<Integer> ways(101);
  ways[0] = 1;
  for (Integer all = 1, left = 1; left * 1'000'000'000 >= all;) {
    std::vector<Integer> later(101);
    for (int square = 0; square < 100; ++square) {
      for (const int landing : next[square]) later[landing] += ways[square];
    }
    all *= 6;
    left = left * 6 - later[100];
    if (later[100] != 0) chances.push_back(ratio(later[100], all));
    ways = std::move(later);
  }
  return chances;
}

void time_counting(benchmark::State& state) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(turns_by_counting());
}

void time_turns(benchmark::State& state) {
  Answer answer;
  while (state.KeepRunning()) answer = solve(SnakesAndLadders(), {.distributions = true});
  std::vector<Rational> chances;
  for (const auto& [turns, chance] : answer.distribution("turns").values) chances.push_back(chance.exact());
  if (chances != turns_by_counting()) state.SkipWithError("another answer");
}

std::string snakes_and_ladders_file() {
  std::string path = input_path("snakes_and_ladders.json");
  auto file = fmt::output_file(path);
  file.print(R"({{"format": "oddsmith-game/1", "start": "0", "states": {{"100": {{"outcome": "home"}})");
  for (int square = 0; square < 100; ++square) {
    std::vector<std::string> ways;
    for (int die = 1; die <= 6; ++die)
      ways.push_back(fmt::format(R"(["1/6", "{}"])", SnakesAndLadders::after(square, die)));
    file.print(R"(, "{}": {{"chance": [{}], "measures": {{"turns": 1}}}})", square, fmt::join(ways, ", "));
  }
  file.print("}}}}\n");
  return path;
}

[[maybe_unused]] const bool cycle_benchmarks = [] {
  benchmark::RegisterBenchmark("pig_100/value_iteration", time_pig_baseline);
  benchmark::RegisterBenchmark("pig_100/exact", time_pig, Arithmetic::exact);
  benchmark::RegisterBenchmark("pig_100/bounds", time_pig, Arithmetic::bounds);

  benchmark::RegisterBenchmark("walk_10000/fair", time_walk, Gambler{10'000, 37}, Arithmetic::exact);
  benchmark::RegisterBenchmark("walk_10000/roulette", time_walk, Gambler{10'000, 36}, Arithmetic::exact);
  benchmark::RegisterBenchmark("walk_30000_in_bounds", time_walk, Gambler{30'000, 36}, Arithmetic::bounds);

  benchmark::RegisterBenchmark("snakes_and_ladders/counting", time_counting);
  benchmark::RegisterBenchmark("snakes_and_ladders/engine", time_turns);
  add_process("snakes_and_ladders/process", "graph --distributions --json " + snakes_and_ladders_file());
  return true;
}();

}  // namespace
}  // namespace oddsmith::bench
