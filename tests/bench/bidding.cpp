#include <glpk.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/bidding/bidding.hpp"
#include "tests/bench/measure.hpp"

namespace oddsmith::bench {
namespace {

// The baseline: Oshi-Zumo by the plain method, in unproven doubles. Each state that play can reach gets a
// saddle-point test and, if that fails, one GLPK solve.
class PlainOshiZumo {
 public:
  explicit PlainOshiZumo(int points) : side_(points + 1), memo_(side_ * side_ * (2 * size + 1), NAN) {}

  double value(int alice, int bob, int cell) {
    if (std::abs(cell) > size || alice + bob == 0) return std::clamp(cell, -1, 1);
    double& known = memo_[(alice * side_ + bob) * (2 * size + 1) + cell + size];
    if (!std::isnan(known)) return known;
    std::vector<std::vector<double>> payoffs;
    for (int a = std::min(alice, 1); a <= alice; ++a) {
      std::vector<double> row;
      row.reserve(bob + 1);
      for (int b = std::min(bob, 1); b <= bob; ++b)
        row.push_back(value(alice - a, bob - b, cell + std::clamp(a - b, -1, 1)));
      payoffs.push_back(std::move(row));
    }
    return known = game_value(payoffs);
  }

 private:
  static constexpr int size = 3;

  static double game_value(const std::vector<std::vector<double>>& payoffs) {
    double maximin = -1;
    std::vector<double> column_maxima = payoffs.front();
    for (const std::vector<double>& row : payoffs) {
      maximin = std::max(maximin, std::ranges::min(row));
      std::ranges::transform(row, column_maxima, column_maxima.begin(), std::ranges::max);
    }
    return std::ranges::min(column_maxima) - maximin < 1e-12 ? maximin : by_glpk(payoffs);
  }

  // With the payoffs made positive: maximise the sum of y subject to Ay <= 1.
  static double by_glpk(const std::vector<std::vector<double>>& payoffs) {
    const auto columns = static_cast<int>(payoffs.front().size());
    glp_prob* problem = glp_create_prob();
    glp_set_obj_dir(problem, GLP_MAX);
    glp_add_cols(problem, columns);
    for (int c = 1; c <= columns; ++c) {
      glp_set_col_bnds(problem, c, GLP_LO, 0, 0);
      glp_set_obj_coef(problem, c, 1);
    }
    std::vector<int> places(columns + 1);
    std::iota(places.begin(), places.end(), 0);
    std::vector<double> shifted(columns + 1);
    for (const std::vector<double>& row : payoffs) {
      std::ranges::transform(row, shifted.begin() + 1, [](double payoff) { return payoff + 2; });
      const int r = glp_add_rows(problem, 1);
      glp_set_row_bnds(problem, r, GLP_UP, 0, 1);
      glp_set_mat_row(problem, r, columns, places.data(), shifted.data());
    }
    glp_smcp settings;
    glp_init_smcp(&settings);
    settings.msg_lev = GLP_MSG_OFF;
    settings.it_lim = 2'000;  // it can stall for ever on nearly equal rows
    glp_simplex(problem, &settings);
    const double sum = glp_get_obj_val(problem);
    glp_delete_prob(problem);
    return 1 / sum - 2;
  }

  std::size_t side_;
  std::vector<double> memo_;
};

void time_plain_oshi_zumo(benchmark::State& state, int points) {
  double value = 0;
  while (state.KeepRunning()) value = PlainOshiZumo(points).value(points, points - 1, 0);
  const Answer proven = bidding::solve(bidding::OshiZumo{points, points - 1});
  state.counters["error"] = std::abs(value - proven.payoff->approx());
}

[[maybe_unused]] const bool bidding_benchmarks = [] {
  benchmark::RegisterBenchmark("oshi_zumo_100/glpk_unproven", time_plain_oshi_zumo, 100);
  add_process("oshi_zumo_100/one_thread", "oshi-zumo --alice 100 --bob 99 --json --threads 1");
  add_process("oshi_zumo_100/all_threads", "oshi-zumo --alice 100 --bob 99 --json");
  add_process("bidding_three_rounds", "bidding --alice 100 --bob 99 --rounds 3");
  for (const int points : {50, 200}) {
    add_process(
        "oshi_zumo_growth_" + std::to_string(points),
        "oshi-zumo --json --alice " + std::to_string(points) + " --bob " + std::to_string(points - 1));
  }
  return true;
}();

}  // namespace
}  // namespace oddsmith::bench
