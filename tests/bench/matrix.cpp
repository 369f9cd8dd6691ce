// Matrix games, whole process against whole process. The peer is QSopt_ex, an exact LP solver, on the usual
// program: maximise v, where every column pays at least v and the weights sum to 1.
#include <fmt/format.h>
#include <fmt/os.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <functional>

#include "models/matrix/rps.hpp"
#include "solver/stats/random.hpp"
#include "tests/bench/measure.hpp"

namespace oddsmith::bench {
namespace {

using Payoffs = std::vector<std::vector<int>>;

Payoffs payoffs_by(std::size_t rows, std::size_t columns,
                   const std::function<int(std::size_t, std::size_t)>& payoff) {
  Payoffs payoffs(rows, std::vector<int>(columns));
  for (std::size_t i = 0; i < rows; ++i) {
    for (std::size_t j = 0; j < columns; ++j) payoffs[i][j] = payoff(i, j);
  }
  return payoffs;
}

Payoffs tournament(std::size_t size) {
  Random random(1);
  Payoffs payoffs(size, std::vector<int>(size));
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      payoffs[i][j] = 2 * random.below(2) - 1;
      payoffs[j][i] = -payoffs[i][j];
    }
  }
  return payoffs;
}

Payoffs integers(std::size_t rows, std::size_t columns) {
  Random random(1);
  return payoffs_by(rows, columns, [&](auto, auto) { return random.below(201) - 100; });
}

// A positive diagonal, and one in a hundred of the other cells.
Payoffs sparse(std::size_t size) {
  Random random(1);
  return payoffs_by(size, size, [&](std::size_t i, std::size_t j) {
    if (i == j) return 1 + random.below(9);
    return random.below(100) == 0 ? random.below(19) - 9 : 0;
  });
}

Payoffs diagonal(std::size_t size) {
  return payoffs_by(size, size,
                    [](std::size_t i, std::size_t j) { return i == j ? static_cast<int>(i) + 1 : 0; });
}

Payoffs paley(std::int64_t size) {
  const Matrix game = matrix::paley_tournament(size).payoffs;
  return payoffs_by(game.rows, game.columns, [&](std::size_t i, std::size_t j) { return game(i, j).sign(); });
}

// Colonel Blotto: each side spreads its troops over three fields, and a field goes to the greater force.
Payoffs blotto(int row_troops, int column_troops) {
  const auto deployments = [](int troops) {
    std::vector<std::array<int, 3>> all;
    for (int a = 0; a <= troops; ++a) {
      for (int b = 0; a + b <= troops; ++b) all.push_back({a, b, troops - a - b});
    }
    return all;
  };
  const auto rows = deployments(row_troops);
  const auto columns = deployments(column_troops);
  return payoffs_by(rows.size(), columns.size(), [&](std::size_t i, std::size_t j) {
    int fields = 0;
    for (std::size_t field = 0; field < 3; ++field)
      fields += std::clamp(rows[i][field] - columns[j][field], -1, 1);
    return fields;
  });
}

std::string write_table(const std::string& name, const Payoffs& payoffs) {
  std::string path = input_path(name + ".csv");
  auto file = fmt::output_file(path);
  for (const std::vector<int>& row : payoffs) file.print("{}\n", fmt::join(row, ","));
  return path;
}

std::string write_program(const std::string& name, const Payoffs& payoffs) {
  std::string path = input_path(name + ".lp");
  auto file = fmt::output_file(path);
  file.print("Maximize\n value: v\nSubject To\n");
  for (std::size_t j = 0; j < payoffs.front().size(); ++j) {
    file.print(" c{}: - v", j);
    for (std::size_t i = 0; i < payoffs.size(); ++i) {
      if (payoffs[i][j] != 0) file.print(" {:+} x{}", payoffs[i][j], i);
    }
    file.print(" >= 0\n");
  }
  file.print(" sum:");
  for (std::size_t i = 0; i < payoffs.size(); ++i) file.print(" + x{}", i);
  file.print(" = 1\nBounds\n v free\nEnd\n");
  return path;
}

struct MatrixCase {
  std::string name;
  std::function<Payoffs()> payoffs;
  bool with_peer = true;
};

void register_case(const MatrixCase& game) {
  const auto add = [&](const std::string& contestant,
                       const std::function<std::vector<std::string>()>& command) {
    benchmark::RegisterBenchmark(("matrix_" + game.name + '/' + contestant).c_str(),
                                 [command](benchmark::State& state) { time_process(state, command()); })
        ->UseManualTime();
  };
  const auto oddsmith = [game](const char* guide) -> std::vector<std::string> {
    const std::string program = ODDSMITH_BINARY_DIR "/oddsmith";
    return {program, "matrix", write_table(game.name, game.payoffs()), "--json", "--lp", guide};
  };
  if (game.with_peer) {
    add("esolver", [game] {
      return std::vector<std::string>{"esolver", "-L", write_program(game.name, game.payoffs())};
    });
    add("oddsmith_glpk", [oddsmith] { return oddsmith("glpk"); });
  }
  add("oddsmith", [oddsmith] { return oddsmith("auto"); });
}

const bool matrix_cases_registered = [] {
  const std::vector<MatrixCase> games{{"tournament_401", [] { return tournament(401); }},
                                      {"integers_400", [] { return integers(400, 400); }},
                                      {"integers_3", [] { return integers(3, 3); }},
                                      {"integers_30", [] { return integers(30, 30); }},
                                      {"sparse_500", [] { return sparse(500); }},
                                      {"diagonal_500", [] { return diagonal(500); }},
                                      {"paley_243", [] { return paley(243); }},
                                      {"blotto_30_25", [] { return blotto(30, 25); }},
                                      {"integers_3_by_3000", [] { return integers(3, 3000); }},
                                      {"tournament_1001", [] { return tournament(1001); }, false}};
  for (const MatrixCase& game : games) register_case(game);
  return true;
}();

}  // namespace
}  // namespace oddsmith::bench
