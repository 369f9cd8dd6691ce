#include "tests/solver/dp/brute_force.hpp"

#include <bitset>

namespace oddsmith {
namespace {

struct PlainStep {
  int next;
  Rational probability;
  std::int64_t reward;
};

std::vector<PlainStep> steps_from(const ListedGame& game, std::size_t state, const PureMoves& moves,
                                  std::optional<std::size_t> objective) {
  const auto reward = [&](const Measures& step) { return objective ? measure_of(step, *objective) : 0; };
  std::vector<PlainStep> steps;
  if (const auto* choice = std::get_if<Choice<int>>(&game.nodes[state])) {
    const Move<int>& move = choice->moves[moves[state]];
    steps.push_back({move.next, 1, reward(move.measures)});
  } else if (const auto* chance = std::get_if<Chance<int>>(&game.nodes[state])) {
    Integer total;
    for (const auto& branch : chance->branches) total += branch.weight.integer();
    for (const auto& [weight, next, step] : chance->branches) {
      if (!weight.is_zero()) steps.push_back({next, ratio(weight.integer(), total), reward(step)});
    }
  }
  return steps;
}

// Where one or more steps can lead.
std::vector<std::bitset<64>> closure_under(const ListedGame& game, const PureMoves& moves) {
  std::vector<std::bitset<64>> reach(game.nodes.size());
  for (std::size_t s = 0; s < reach.size(); ++s) {
    for (const PlainStep& step : steps_from(game, s, moves, std::nullopt)) reach[s][step.next] = true;
  }
  for (std::size_t via = 0; via < reach.size(); ++via) {
    for (std::bitset<64>& from : reach) {
      if (from[via]) from |= reach[via];
    }
  }
  return reach;
}

// Gauss-Jordan elimination on x = (the last column) + rows x. A state that only leads back to itself gets 0.
void eliminate_densely(std::vector<std::vector<Rational>>& rows) {
  for (std::size_t s = 0; s < rows.size(); ++s) {
    const Rational leaves = 1 - std::exchange(rows[s][s], 0);
    for (Rational& x : rows[s]) {
      if (x != 0) x = leaves == 0 ? 0 : x / leaves;
    }
    for (std::vector<Rational>& row : rows) {
      if (row[s] == 0) continue;
      const Rational through = std::exchange(row[s], 0);
      for (std::size_t t = 0; t < row.size(); ++t) row[t] += through * rows[s][t];
    }
  }
}

void visit_from(const ListedGame& game, Player player, PureMoves& moves, const std::function<void()>& visit,
                std::size_t from) {
  if (from == moves.size()) return visit();
  const auto* choice = std::get_if<Choice<int>>(&game.nodes[from]);
  if (choice == nullptr || choice->player != player) return visit_from(game, player, moves, visit, from + 1);
  for (moves[from] = 0; moves[from] < std::ssize(choice->moves); ++moves[from])
    visit_from(game, player, moves, visit, from + 1);
}

}  // namespace

std::vector<Recurrence> recurrence_under(const ListedGame& game, const PureMoves& moves,
                                         std::optional<std::size_t> objective) {
  const auto reach = closure_under(game, moves);
  std::vector<Recurrence> all(reach.size());
  for (std::size_t s = 0; s < reach.size(); ++s) {
    Recurrence found{reach[s][s]};
    for (std::size_t t = 0; t < reach.size() && found.is_recurrent; ++t) {
      if (!reach[s][t]) continue;
      found.is_recurrent = reach[t][s];
      for (const PlainStep& step : steps_from(game, t, moves, objective)) {
        found.gains = found.gains || step.reward > 0;
        found.loses = found.loses || step.reward < 0;
      }
    }
    if (found.is_recurrent) all[s] = found;
  }
  return all;
}

std::vector<Worth> values_under(const ListedGame& game, const PureMoves& moves,
                                std::optional<std::size_t> objective) {
  const std::size_t size = game.nodes.size();
  std::vector rows(size, std::vector<Rational>(size + 1));
  for (std::size_t s = 0; s < size; ++s) {
    if (const auto* end = std::get_if<Terminal>(&game.nodes[s]))
      rows[s][size] = end->payoff + (objective ? measure_of(end->measures, *objective) : 0);
    for (const PlainStep& step : steps_from(game, s, moves, objective)) {
      rows[s][step.next] += step.probability;
      rows[s][size] += step.probability * step.reward;
    }
  }
  eliminate_densely(rows);
  std::vector<Worth> values;
  for (const std::vector<Rational>& row : rows) values.push_back({row.back()});
  if (!objective) return values;
  const auto reach = closure_under(game, moves);
  const std::vector<Recurrence> recurrence = recurrence_under(game, moves, objective);
  for (std::size_t t = 0; t < size; ++t) {
    for (std::size_t s = 0; s < size && (recurrence[t].gains || recurrence[t].loses); ++s) {
      if (reach[s][t]) values[s] = {.infinite = recurrence[t].gains ? 1 : -1};
    }
  }
  return values;
}

void visit_strategies(const ListedGame& game, Player player, PureMoves& moves,
                      const std::function<void()>& visit) {
  visit_from(game, player, moves, visit, 0);
}

std::vector<Worth> best_of_all(const ListedGame& game, Player player, PureMoves& moves,
                               const std::function<std::vector<Worth>()>& judge) {
  std::vector<Worth> best;
  const int sign = player == Player::maximizer ? 1 : -1;
  const auto rank = [sign](const Worth& worth) {
    return std::pair(sign * worth.infinite, sign * worth.value.exact());
  };
  visit_strategies(game, player, moves, [&] {
    const std::vector<Worth> values = judge();
    if (best.empty()) best = values;
    for (std::size_t s = 0; s < best.size(); ++s) {
      if (rank(values[s]) > rank(best[s])) best[s] = values[s];
    }
  });
  return best;
}

}  // namespace oddsmith
