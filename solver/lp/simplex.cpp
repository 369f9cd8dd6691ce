#include "solver/lp/simplex.hpp"

#include <algorithm>
#include <optional>

#include "solver/lp/wide_float.hpp"

namespace oddsmith {
namespace {

// The dual simplex method is the primal one on minus the transpose, with costs and right-hand side exchanged.
// A `line` is a column for the primal method and a row for the dual one; a `place` is a position along it.
struct Phase {
  Tableau& tableau;
  bool dual;

  const std::vector<std::size_t>& lines() const { return dual ? tableau.basic() : tableau.nonbasic(); }
  const std::vector<std::size_t>& places() const { return dual ? tableau.nonbasic() : tableau.basic(); }
  const Integer& entry(std::size_t line, std::size_t place) const {
    return dual ? tableau(line, place) : tableau(place, line);
  }
  const Integer& gain(std::size_t line) const { return entry(line, places().size()); }
  const Integer& room(std::size_t place) const { return entry(lines().size() + (dual ? 1 : 0), place); }
  int direction() const { return dual ? -1 : 1; }
};

// The square of how far a step along this line moves the variables, for each unit that it gains.
double edge_length(const Phase& phase, std::size_t line) {
  const WideFloat gain(phase.gain(line));
  const auto square = [&](const Integer& entry) {
    const double length = (WideFloat(entry) / gain).narrow();
    return length * length;
  };
  double sum = square(phase.tableau.one());
  for (std::size_t place = 0; place < phase.places().size(); ++place) sum += square(phase.entry(line, place));
  return sum;
}

// The steepest edge, or by Bland's rule the first name, which is slower but cannot cycle.
std::optional<std::size_t> entering_line(const Phase& phase, bool bland) {
  std::optional<std::size_t> best;
  double least = 0;
  for (std::size_t line = 0; line < phase.lines().size(); ++line) {
    if (phase.tableau.sign(phase.gain(line)) >= 0) continue;
    const double rank = bland ? static_cast<double>(phase.lines()[line]) : edge_length(phase, line);
    if (best && rank >= least) continue;
    best = line;
    least = rank;
  }
  return best;
}

// The least ratio of room to entry; on a tie, the first name.
std::optional<std::size_t> blocking_place(const Phase& phase, std::size_t line) {
  const auto scaled_room = [&](std::size_t place, std::size_t other) {
    if (phase.tableau.sign(phase.room(place)) <= 0) return Integer(0);
    return abs(phase.room(place) * phase.entry(line, other));
  };
  std::optional<std::size_t> best;
  for (std::size_t place = 0; place < phase.places().size(); ++place) {
    if (phase.tableau.sign(phase.entry(line, place)) != phase.direction()) continue;
    const int order = best ? scaled_room(place, *best).compare(scaled_room(*best, place)) : -1;
    if (order < 0 || (order == 0 && phase.places()[place] < phase.places()[*best])) best = place;
  }
  return best;
}

void run_phase(const Phase& phase, Monitor monitor) {
  // Rounding can make even Bland's rule cycle.
  const std::size_t size = phase.lines().size() + phase.places().size();
  const std::size_t most_rounded_pivots = 20 * size;
  std::size_t stalled = 0;
  for (std::size_t pivots = 0; phase.tableau.is_exact() || pivots < most_rounded_pivots; ++pivots) {
    const auto line = entering_line(phase, stalled > size);
    const auto place = line ? blocking_place(phase, *line) : std::nullopt;
    if (!place) return;
    stalled = phase.tableau.sign(phase.room(*place)) > 0 ? 0 : stalled + 1;
    phase.dual ? phase.tableau.pivot(*line, *place, monitor) : phase.tableau.pivot(*place, *line, monitor);
  }
}

// Gaussian elimination with partial pivoting, which leaves out a column that depends on the others.
void install_basis(Tableau& tableau, const Basis& basis, Monitor monitor) {
  std::vector<std::size_t> rows = basis.rows;
  for (const std::size_t column : basis.columns) {
    const auto row = std::ranges::max_element(rows, [&](std::size_t a, std::size_t b) {
      return mpz_cmpabs(raw(tableau(a, column)), raw(tableau(b, column))) < 0;
    });
    if (tableau.sign(tableau(*row, column)) == 0) continue;
    tableau.pivot(*row, column, monitor);
    rows.erase(row);
  }
}

}  // namespace

Basis simplex(Tableau tableau, const Basis& start, Monitor monitor) {
  install_basis(tableau, start, monitor);
  tableau.relax_costs();
  run_phase({.tableau = tableau, .dual = true}, monitor);
  run_phase({.tableau = tableau, .dual = false}, monitor);
  return basis_from_names(tableau.basic(), tableau.columns());
}

}  // namespace oddsmith
