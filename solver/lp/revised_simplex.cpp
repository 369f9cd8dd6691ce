#include "solver/lp/revised_simplex.hpp"

#include <algorithm>
#include <stdexcept>

#include "solver/game/numbering.hpp"

namespace oddsmith {
namespace {

std::optional<std::size_t> least_if_negative(const std::vector<Rational>& numbers, std::size_t first) {
  std::optional<std::size_t> least;
  for (std::size_t j = first; j < numbers.size(); ++j) {
    if (numbers[j].sign() < 0 && (!least || numbers[j] < numbers[*least])) least = j;
  }
  return least;
}

// A number far beyond the unit is as good as infinite, and would cost GLPK its accuracy.
std::vector<double> magnified(const std::vector<Rational>& numbers, const Rational& unit) {
  constexpr double greatest = 1e7;
  std::vector<double> result;
  result.reserve(numbers.size());
  for (const Rational& x : numbers) result.push_back(std::clamp(to_double(x / unit), -greatest, greatest));
  return result;
}

}  // namespace

std::optional<RevisedSimplex> RevisedSimplex::start(const Program<Rational>& program, BasicColumns basis,
                                                    const Limits& limits, Monitor monitor) {
  RevisedSimplex simplex(program, limits, monitor);
  if (!simplex.move_to(std::move(basis))) return std::nullopt;
  return simplex;
}

void RevisedSimplex::step() {
  if (rooms_ || !refine()) pivot();
}

// Changes nothing if the basis is singular.
bool RevisedSimplex::move_to(BasicColumns basis) {
  std::vector<std::uint32_t> basic;
  std::vector<std::uint32_t> places(basis.size());
  for (std::uint32_t j = 0; j < basis.size(); ++j) {
    places[j] = static_cast<std::uint32_t>(basic.size());
    if (basis[j]) basic.push_back(j);
  }
  SparseEntries<Rational> entries;
  for (const auto& [row, column, value] : program_->entries) {
    if (basis[column]) entries.push_back({row, places[column], value});
  }
  auto system = SparseSystem::factor(basic.size(), entries, limits_, monitor_);
  if (!system) return false;
  basis_ = std::move(basis);
  basic_ = std::move(basic);
  system_ = std::move(system);
  vertex_ = {solve_values(program_->right), reduce(program_->costs)};
  worst_value_ = least_if_negative(vertex_.values, program_->free);
  worst_cost_ = least_if_negative(vertex_.reduced_costs, program_->free);
  return true;
}

// The values of all columns that give this right-hand side, with only the basic ones other than 0.
std::vector<Rational> RevisedSimplex::solve_values(std::vector<Rational> right) const {
  system_->solve(right);
  std::vector<Rational> values(basis_.size());
  for (std::size_t i = 0; i < basic_.size(); ++i) values[basic_[i]] = std::move(right[i]);
  return values;
}

// The costs, less the multiples of the rows that bring those of the basic columns to 0.
std::vector<Rational> RevisedSimplex::reduce(std::vector<Rational> costs) const {
  std::vector<Rational> prices;
  prices.reserve(basic_.size());
  for (const std::uint32_t j : basic_) prices.push_back(std::exchange(costs[j], 0));
  system_->solve_transposed(prices);
  for (const auto& [row, column, value] : program_->entries) {
    monitor_.poll();
    if (!basis_[column] && !prices[row].is_zero()) costs[column] -= prices[row] * value;
  }
  return costs;
}

Rational RevisedSimplex::fault() const {
  return -std::min(worst_value_ ? vertex_.values[*worst_value_] : 0,
                   worst_cost_ ? vertex_.reduced_costs[*worst_cost_] : 0);
}

// The same program, with the present solution as the origin and the worst faults as the units. True if its
// optimum has at most half the fault.
bool RevisedSimplex::refine() {
  if (worst_value_) value_unit_ = -vertex_.values[*worst_value_];
  if (worst_cost_) cost_unit_ = -vertex_.reduced_costs[*worst_cost_];
  Program<double> correction{program_->free, magnified(vertex_.reduced_costs, cost_unit_),
                             std::vector<double>(program_->right.size())};
  for (const auto& [row, column, value] : program_->entries)
    correction.entries.push_back({row, column, to_double(value)});

  const BasicColumns before = basis_;
  const Rational goal = fault() / 2;
  BasicColumns guess = before;
  guess_optimum(correction, guess, magnified(vertex_.values, -value_unit_), monitor_);
  if (guess == before || !move_to(std::move(guess))) return false;
  if (fault() <= goal) return true;
  move_to(before);
  return false;
}

// The dual method starts from costs that are raised until the basis is optimal for them.
RevisedSimplex::Rooms RevisedSimplex::starting_rooms(bool dual) const {
  constexpr std::uint64_t spread = 1 << 20;
  Rooms start{dual, dual ? vertex_.reduced_costs : vertex_.values, std::vector<Rational>(basis_.size())};
  for (std::size_t j = program_->free; j < basis_.size(); ++j) {
    if (start.rooms[j].sign() < 0) start.rooms[j] = 0;
    if (basis_[j] != dual) start.perturbations[j] = spread + mix_hash(1, j) % spread;
  }
  return start;
}

void RevisedSimplex::pivot() {
  const bool dual = worst_value_.has_value();
  const std::size_t faulty = dual ? *worst_value_ : *worst_cost_;
  if (!rooms_ || rooms_->dual != dual) rooms_ = starting_rooms(dual);
  auto& [unused, rooms, perturbations] = *rooms_;

  // How fast each room shrinks as that of the faulty column grows.
  std::vector<Rational> rates(dual ? basis_.size() : basic_.size());
  if (dual) rates[faulty] = 1;
  for (const auto& [row, column, value] : program_->entries) {
    if (!dual && column == faulty) rates[row] = value;
  }
  rates = dual ? reduce(std::move(rates)) : solve_values(std::move(rates));
  rates[faulty] = -1;

  std::size_t blocking = faulty;
  std::pair<Rational, Rational> step;
  for (std::size_t j = program_->free; j < rates.size(); ++j) {
    if (rates[j].sign() <= 0) continue;
    std::pair reach(rooms[j] / rates[j], perturbations[j] / rates[j]);
    if (blocking != faulty && reach >= step) continue;
    blocking = j;
    step = std::move(reach);
  }
  if (blocking == faulty) throw std::logic_error("a linear program has no optimum");
  for (std::size_t j = program_->free; j < rates.size(); ++j) {
    rooms[j] -= step.first * rates[j];
    perturbations[j] -= step.second * rates[j];
  }
  BasicColumns next = basis_;
  next[faulty].flip();
  next[blocking].flip();
  move_to(std::move(next));
}

}  // namespace oddsmith
