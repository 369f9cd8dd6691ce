// With x and y optimal, another optimal row strategy exists if and only if x can move in some direction d:
//
//   - d is zero on the rows that lose against y, and not negative on the other rows that x leaves out;
//   - d sums to zero, and changes no payoff in the columns that y plays;
//   - d lowers no payoff in the other columns where x gets just the value.
//
// On the support of x, d may have either sign. Eliminating those variables leaves some that may not be
// negative, and whether a mixture of them meets the remaining conditions is itself a matrix game.
#include "solver/lp/uniqueness.hpp"

#include <algorithm>
#include <array>

#include "solver/linear/dense_system.hpp"
#include "solver/linear/sparse_system.hpp"
#include "solver/linear/word_lu.hpp"
#include "solver/lp/fractions.hpp"
#include "solver/lp/replies.hpp"

namespace oddsmith {
namespace {

// What a direction does to each condition, in proportion: first the sum, then the tight columns.
using Effect = std::vector<Integer>;

// The best replies to a strategy: first those that `answer` plays, then the others.
struct BestReplies {
  std::vector<std::size_t> options;
  std::size_t played = 0;
};

BestReplies best_replies(const Replies& replies, const std::vector<Rational>& answer, const Rational& value) {
  BestReplies best;
  for (std::size_t option = 0; option < answer.size(); ++option) {
    if (!answer[option].is_zero()) best.options.push_back(option);
  }
  best.played = best.options.size();
  for (std::size_t option = 0; option < answer.size(); ++option) {
    if (answer[option].is_zero() && replies.compare(option, value) == 0) best.options.push_back(option);
  }
  return best;
}

Effect effect_of_row(const Matrix& matrix, std::size_t row, const std::vector<std::size_t>& columns) {
  Effect effect{row_denominator(matrix, row, columns)};
  for (const std::size_t column : columns) effect.push_back(scale_to_integer(matrix(row, column), effect[0]));
  return effect;
}

// The directions within the support, combined so that each moves one condition, its pivot, and no other's.
class SupportDirections {
 public:
  SupportDirections(const std::vector<Integer>& effects, std::size_t conditions, Monitor monitor)
      : form_(echelon_form(effects, conditions, monitor)), conditions_(conditions) {
    for (std::size_t condition = 0; condition < conditions; ++condition) {
      const bool is_pivot =
          pivots_.size() * conditions < form_.numerators.size() && !at(pivots_.size(), condition).is_zero();
      (is_pivot ? pivots_ : open_).push_back(condition);
    }
  }

  const std::vector<std::size_t>& pivots() const { return pivots_; }
  const std::vector<std::size_t>& open() const { return open_; }

  // The effect of one of these directions on the open conditions.
  Effect effect(std::size_t direction) const {
    Effect result;
    for (const std::size_t condition : open_) result.push_back(at(direction, condition));
    return result;
  }

  // The same for another direction, once these have undone its effect on the pivots.
  Effect compensate(const Effect& other) const {
    Effect result;
    for (const std::size_t condition : open_) {
      Integer& sum = result.emplace_back(other[condition] * form_.denominator);
      for (std::size_t i = 0; i < pivots_.size(); ++i) {
        mpz_submul(raw(sum), raw(other[pivots_[i]]), raw(at(i, condition)));
      }
    }
    return result;
  }

 private:
  const Integer& at(std::size_t i, std::size_t condition) const {
    return form_.numerators[i * conditions_ + condition];
  }

  LikeFractions form_;
  std::size_t conditions_;
  std::vector<std::size_t> pivots_;
  std::vector<std::size_t> open_;
};

// Whether some mixture of the effects is zero in the first `equalities` places, and nowhere negative.
bool some_mixture_fits(const std::vector<Effect>& effects, std::size_t equalities, Monitor monitor) {
  if (effects.empty()) return false;
  std::vector<Rational> payoffs;
  for (const Effect& effect : effects) {
    for (std::size_t i = 0; i < effect.size(); ++i) {
      payoffs.emplace_back(effect[i]);
      if (i < equalities) payoffs.emplace_back(-effect[i]);
    }
  }
  // The equilibrium itself makes the equalities dependent, so one is always open and there is a column.
  const std::size_t columns = payoffs.size() / effects.size();
  return solve_matrix_game(make_matrix(columns, std::move(payoffs)), Guide::automatic, monitor).value >= 0;
}

bool row_strategy_is_unique(const Matrix& matrix, const BestReplies& rows, const BestReplies& columns,
                            Monitor monitor) {
  std::vector<Integer> support_effects;
  for (std::size_t i = 0; i < rows.played; ++i) {
    std::ranges::move(effect_of_row(matrix, rows.options[i], columns.options),
                      std::back_inserter(support_effects));
  }
  const SupportDirections support(support_effects, 1 + columns.options.size(), monitor);
  if (support.pivots().size() < rows.played) return false;  // some direction changes nothing at all

  const auto is_equality = [&](std::size_t condition) { return condition <= columns.played; };
  std::vector<Effect> effects;
  for (std::size_t i = 0; i < rows.played; ++i) {
    if (!is_equality(support.pivots()[i])) effects.push_back(support.effect(i));
  }
  for (std::size_t i = rows.played; i < rows.options.size(); ++i) {
    effects.push_back(support.compensate(effect_of_row(matrix, rows.options[i], columns.options)));
  }
  return !some_mixture_fits(
      effects, static_cast<std::size_t>(std::ranges::count_if(support.open(), is_equality)), monitor);
}

// Of the payoffs among the best replies, with a border of ones. Nothing if they are not sparse.
std::optional<SparseEntries<Rational>> sparse_bordered(const Matrix& matrix, const BestReplies& rows,
                                                       const BestReplies& columns) {
  const auto size = static_cast<std::uint32_t>(rows.played);
  SparseEntries<Rational> entries;
  for (std::uint32_t i = 0; i < size; ++i) {
    for (std::uint32_t j = 0; j < size; ++j) {
      const Rational& payoff = matrix(rows.options[i], columns.options[j]);
      if (!payoff.is_zero()) entries.push_back({i, j, payoff});
    }
    entries.insert(entries.end(), {{i, size, 1}, {size, i, 1}});
    if (entries.size() > 5 * rows.played) return std::nullopt;
  }
  return entries;
}

bool is_regular_modulo(const Matrix& matrix, const BestReplies& rows, const BestReplies& columns,
                       Monitor monitor) {
  const std::size_t size = rows.played;
  const std::int32_t prime = word_prime(size + 1);
  std::vector<std::uint32_t> of_value;
  for (const Rational& value : matrix.values) {
    Integer inverse;
    if (mpz_invert(raw(inverse), mpq_denref(raw(value)), raw(Integer(prime))) == 0) return false;
    of_value.push_back(static_cast<std::uint32_t>(mpz_fdiv_ui(raw(inverse * numerator(value)), prime)));
  }
  std::vector<std::int64_t> bordered((size + 1) * (size + 1), 1);
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j)
      bordered[i * (size + 1) + j] = of_value[matrix.cell(rows.options[i], columns.options[j])];
  }
  bordered.back() = 0;
  return WordLu(std::move(bordered), size + 1, prime, monitor).rank() == size + 1;
}

// The usual case, where each player plays all his best replies and both have as many. Both strategies are
// then unique if the payoffs among those, with a border of ones, are a regular matrix. It is if it is so
// modulo a prime.
bool is_plainly_unique(const Matrix& matrix, const BestReplies& rows, const BestReplies& columns,
                       Monitor monitor) {
  const std::size_t size = rows.played;
  if (columns.played != size || rows.options.size() != size || columns.options.size() != size) return false;
  if (const auto entries = sparse_bordered(matrix, rows, columns))
    return SparseSystem::factor(size + 1, *entries, {}, monitor).has_value();
  return is_regular_modulo(matrix, rows, columns, monitor);
}

// Both are false, without proof, in a degenerate game with more best replies than `most_replies`.
Uniqueness uniqueness_within(std::size_t most_replies, const Matrix& matrix, const Equilibrium& optimum,
                             Monitor monitor) {
  const auto first = best_replies(Replies(matrix, Side::column, optimum.column), optimum.row, optimum.value);
  const auto second = best_replies(Replies(matrix, Side::row, optimum.row), optimum.column, optimum.value);
  if (is_plainly_unique(matrix, first, second, monitor)) return {.row = true, .column = true};
  if (first.options.size() + second.options.size() > most_replies) return {};
  return {.row = row_strategy_is_unique(matrix, first, second, monitor),
          .column = row_strategy_is_unique(exchange_players(matrix), second, first, monitor)};
}

}  // namespace

Uniqueness prove_uniqueness(const Matrix& matrix, const Equilibrium& optimum, Monitor monitor) {
  return uniqueness_within(SIZE_MAX, matrix, optimum, monitor);
}

bool are_surely_unique(const Matrix& matrix, const Equilibrium& optimum, Monitor monitor) {
  const Uniqueness unique = uniqueness_within(64, matrix, optimum, monitor);
  return unique.row && unique.column;
}

}  // namespace oddsmith
