// Games whose cycles are too much for fractions: one with many states, and one that goes on for very long.
#include <fmt/format.h>
#include <fmt/os.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <map>

#include "solver/game/numbering.hpp"
#include "tests/bench/measure.hpp"

namespace oddsmith::bench {
namespace {

// Left-Center-Right. Each starts with three chips and throws a die for each, up to three. It sends a chip to
// the left, to the centre or to the right, each once in six. The last to hold any wins.
class Chips {
 public:
  static constexpr int players = 5;

  struct Table {
    std::array<std::uint8_t, players> chips;
    std::uint8_t seat;

    bool operator==(const Table&) const = default;
  };

  struct Way {
    std::uint32_t target;
    int throws;  // of 216
  };

  Chips() {
    Table start{};
    start.chips.fill(3);
    tables_.number(start);
    while (ways_.size() < tables_.size())
      ways_.push_back(ways_from(tables_[static_cast<std::uint32_t>(ways_.size())]));
  }

  // The baseline: Gauss-Seidel sweeps in doubles, for each player's chance and the mean of the turns, until
  // nothing moves by 1e-12. It proves nothing. The result is the first player's chance.
  double iterate() const {
    using Row = std::array<double, players + 1>;
    std::vector<Row> rows(ways_.size());
    for (std::uint32_t state = 0; state < rows.size(); ++state)
      rows[state][winner(state)] = ways_[state].empty() ? 1 : 0;
    for (double change = 1; change > 1e-12;) {
      change = 0;
      for (std::size_t state = rows.size(); state-- > 0;) {
        if (ways_[state].empty()) continue;
        Row row{};
        row.back() = 1;
        for (const auto [target, throws] : ways_[state]) {
          for (std::size_t i = 0; i < row.size(); ++i) row[i] += throws * (1.0 / 216) * rows[target][i];
        }
        for (std::size_t i = 0; i < row.size(); ++i)
          change = std::max(change, std::abs(row[i] - rows[state][i]));
        rows[state] = row;
      }
    }
    return rows[0][0];
  }

  void write(const std::string& path) const {
    auto file = fmt::output_file(path);
    file.print(R"({{"format": "oddsmith-game/1", "start": "0", "states": {{)");
    for (std::uint32_t state = 0; state < ways_.size(); ++state) {
      std::vector<std::string> pairs;
      for (const auto [target, throws] : ways_[state])
        pairs.push_back(fmt::format(R"(["{}/216", "{}"])", throws, target));
      file.print("{}\n\"{}\": {{{}}}", state == 0 ? "" : ",", state,
                 pairs.empty()
                     ? fmt::format(R"("outcome": "seat_{}")", winner(state))
                     : fmt::format(R"("measures": {{"turns": 1}}, "chance": [{}])", fmt::join(pairs, ", ")));
    }
    file.print("}}}}\n");
  }

 private:
  std::size_t winner(std::uint32_t state) const {
    return std::ranges::max_element(tables_[state].chips) - tables_[state].chips.begin();
  }

  std::vector<Way> ways_from(const Table table) {
    if (std::ranges::count(table.chips, 0) >= players - 1) return {};
    std::map<std::uint32_t, int> throws;
    for (int faces = 0; faces < 216; ++faces) {
      Table next{table.chips, static_cast<std::uint8_t>((table.seat + 1) % players)};
      for (int die = 0, rest = faces; die < std::min<int>(3, table.chips[table.seat]); ++die, rest /= 6) {
        if (rest % 6 < 3) --next.chips[table.seat];
        if (rest % 6 < 2) ++next.chips[(table.seat + (rest % 6 == 0 ? 1 : players - 1)) % players];
      }
      ++throws[tables_.number(next)];
    }
    std::vector<Way> ways;
    ways.reserve(throws.size());
    for (const auto& [target, count] : throws) ways.push_back({target, count});
    return ways;
  }

  Numbering<Table> tables_;
  std::vector<std::vector<Way>> ways_;
};

void time_gauss_seidel(benchmark::State& state) {
  const Chips game;
  while (state.KeepRunning()) state.counters["first_wins"] = game.iterate();
}

void time_chips_file(benchmark::State& state, const std::string& arithmetic) {
  const std::string path = input_path("chips.json");
  if (!std::filesystem::exists(path)) Chips().write(path);
  time_process(state, {programs().front().path, "graph", path, "--arithmetic", arithmetic});
}

std::string rare_win_file() {
  std::string path = input_path("rare_win.json");
  fmt::output_file(path).print(
      "{}", R"({"format": "oddsmith-game/1", "start": "try", "states": {"won": {"outcome": "win"},
  "try": {"measures": {"tries": 1}, "chance": [["1/300000", "won"], ["299999/300000", "try"]]}}})");
  return path;
}

[[maybe_unused]] const bool large_cycle_benchmarks = [] {
  benchmark::RegisterBenchmark("chips_5/gauss_seidel_unproven", time_gauss_seidel);
  benchmark::RegisterBenchmark("chips_5/bounds", time_chips_file, "bounds")->UseManualTime();
  benchmark::RegisterBenchmark("chips_5/auto", time_chips_file, "auto")->UseManualTime();
  add_process("rare_win_in_64_mib",
              "graph --distributions --arithmetic bounds --max-memory 64 " + rare_win_file(), 3);
  return true;
}();

}  // namespace
}  // namespace oddsmith::bench
