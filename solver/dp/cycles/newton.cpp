// A CycleProof turns guesses x at the cut of a cycle into new numbers F(x), and accepts them if F(x) > x.
// Newton's method, which here is policy iteration, looks for an x with F(x) = x + margin, where the margin is
// just wide enough to show through the rounding.
#include "solver/dp/cycles/newton.hpp"

#include "solver/dp/cycles/proof.hpp"
#include "solver/linear/rounded_system.hpp"

namespace oddsmith {
namespace {

// A cycle's values as equations, without the places and moves of infinite value.
struct ValueEquations {
  using Rule = CycleEquations<double>::Rule;

  CycleEquations<double> equations;
  std::vector<Interval<double>> exits;  // the inputs

  ValueEquations(const Component& component, const Scoring& scoring,
                 const std::function<Interval<double>(StateId)>& beyond) {
    const Graph& graph = component.graph();
    equations.terms.reserve(component.edge_count());
    equations.by_place.reserve(component.size());
    for (std::uint32_t place = 0; place < component.size(); ++place) {
      const StateId state = component.state(place);
      equations.by_place.push_back({equations.terms.size(), 0, Rule::sum});
      auto& equation = equations.by_place.back();
      if (scoring.is_infinite(state)) continue;
      if (graph.is_choice(state))
        equation.rule = graph.kind(state) == Kind::max_choice ? Rule::maximum : Rule::minimum;
      const auto edges = graph.edges(state);
      for (std::uint32_t e = 0; e < edges.size(); ++e) {
        if (scoring.is_infinite(edges[e].target)) continue;
        std::uint32_t operand = component.targets(place)[e];
        if (operand == Component::outside) {
          operand = component.size() + static_cast<std::uint32_t>(equations.input_count++);
          exits.push_back(beyond(edges[e].target));
        }
        const double factor = equation.rule == Rule::sum
                                  ? quotient<double>(graph.weight(edges[e]), graph.total_weight(state))
                                  : 1;
        equations.terms.push_back({operand, factor, static_cast<double>(scoring.reward(graph, edges[e]))});
        ++equation.term_count;
      }
    }
  }
};

class Newton {
 public:
  Newton(const Component& component, const Scoring& scoring, ValueEquations values, Monitor monitor)
      : component_(component),
        scoring_(scoring),
        monitor_(monitor),
        size_(component.size()),
        exits_(std::move(values.exits)),
        proof_(std::move(values.equations)),
        cut_(proof_.cut()) {
    for (const auto [lower, upper] : exits_)
      largest_input_ = std::max({largest_input_, std::abs(lower), std::abs(upper)});
  }

  Enclosure run() && {
    Enclosure enclosure{std::vector<Interval<double>>(size_), std::vector<std::uint32_t>(size_)};
    double mean_exit = 0;
    for (const Interval<double>& exit : exits_) mean_exit += exit.lower / static_cast<double>(exits_.size());
    std::ranges::fill(proof_.guesses(), has_small_cut() ? mean_exit : 0);

    const bool has_lower = prove_lower_bound(1);
    for (std::uint32_t place = 0; place < size_; ++place) {
      enclosure.values[place].lower = proof_.at(place);
      enclosure.moves[place] = move_at(place);
    }
    for (double& x : proof_.guesses()) x = -x;
    enclosure.proven = has_lower && prove_lower_bound(-1);
    for (std::uint32_t place = 0; enclosure.proven && place < size_; ++place) {
      enclosure.values[place].upper = -proof_.at(place);
      if (proof_.rule(place) == Rule::minimum) enclosure.moves[place] = move_at(place);
    }
    return enclosure;
  }

 private:
  using Rule = CycleProof<double>::Rule;
  using Term = CycleProof<double>::Term;

  // A little more on the diagonal keeps the system regular under moves that circle for ever.
  static constexpr double diagonal = 1 + 1e-13;

  bool has_small_cut() const { return cut_.size() <= 8; }

  // The edge of the chosen term.
  std::uint32_t move_at(std::uint32_t place) const {
    if (proof_.rule(place) == Rule::sum || scoring_.infinite.empty()) return proof_.move(place);
    std::uint32_t e = 0;
    for (std::uint32_t left = proof_.move(place);
         scoring_.is_infinite(component_.edges(place)[e].target) || left-- > 0;)
      ++e;
    return e;
  }

  std::span<const Term> taken(std::uint32_t place) const {
    return proof_.rule(place) == Rule::sum ? proof_.terms(place)
                                           : proof_.terms(place).subspan(proof_.move(place), 1);
  }

  // Each of these replaces the residual by Newton's step. The first carries the gradient through a sweep.
  void step_by_gradients(std::vector<double>& residual) {
    const std::size_t k = cut_.size();
    gradients_.assign(proof_.first_input() * k, 0);
    for (std::size_t c = 0; c < k; ++c) gradients_[(size_ + c) * k + c] = 1;
    for (std::uint32_t place = 0; place < size_; ++place) {
      for (const Term& term : taken(place)) {
        if (term.operand >= proof_.first_input()) continue;
        for (std::size_t c = 0; c < k; ++c)
          gradients_[place * k + c] += term.factor * gradients_[term.operand * k + c];
      }
    }
    // Gauss-Jordan elimination on x = residual + gradients x, which needs no pivoting.
    for (std::size_t p = 0; p < k; ++p) {
      double* const pivot = &gradients_[cut_[p] * k];
      const double visits = 1 / (diagonal - std::exchange(pivot[p], 0));
      for (std::size_t c = 0; c < k; ++c) pivot[c] *= visits;
      residual[p] *= visits;
      for (std::size_t r = 0; r < k; ++r) {
        double* const row = &gradients_[cut_[r] * k];
        const double through = std::exchange(row[p], 0);
        for (std::size_t c = 0; c < k; ++c) row[c] += through * pivot[c];
        residual[r] += through * residual[p];
      }
    }
  }

  SparseEntries<double> jacobian() const {
    SparseEntries<double> entries;
    std::vector<double> diagonals(size_, 1);
    for (const std::uint32_t place : cut_) diagonals[place] = diagonal;
    for (std::uint32_t place = 0; place < size_; ++place) {
      entries.push_back({place, place, diagonals[place]});
      for (const Term& term : taken(place)) {
        if (term.operand >= proof_.first_input()) continue;
        entries.push_back(
            {place, term.operand < size_ ? term.operand : cut_[term.operand - size_], -term.factor});
      }
    }
    return entries;
  }

  // The sweeps that cost about as much as a few factorings.
  std::size_t sweeps_worth_trying() const {
    if (has_small_cut()) return 0;
    const double sweeps =
        foresee_fill(jacobian(), size_).operations / 4 / static_cast<double>(component_.edge_count());
    return static_cast<std::size_t>(std::min(sweeps, 1e9));
  }

  void step_by_factoring(std::vector<double>& residual) const {
    std::vector<double> step(size_);
    for (std::size_t c = 0; c < cut_.size(); ++c) step[cut_[c]] = residual[c];
    if (!solve_rounded(jacobian(), step)) return;
    for (std::size_t c = 0; c < cut_.size(); ++c) residual[c] = step[cut_[c]];
  }

  struct Fit {
    bool is_tight = true;  // F(x) passes x by little more than the margin, if at all
    bool is_near = true;   // only rounding can be in the way
    double largest = 0;
  };

  // The margin is `slack` times a value's size, which counts as at least `floor`.
  Fit measure_residual(double slack, double floor, std::vector<double>& residual) {
    Fit fit;
    double worst = 0;
    for (std::size_t c = 0; c < cut_.size(); ++c) {
      const double after = proof_.at(cut_[c]);
      const double margin = slack * (std::abs(after) + floor) + 1e-300;
      const double gain = after - proof_.guesses()[c];
      fit.is_tight = fit.is_tight && gain < 4 * margin;
      fit.largest = std::max(fit.largest, std::isnan(gain) ? HUGE_VAL : std::abs(after));
      residual[c] = gain - margin;
      worst = std::max(worst, std::abs(residual[c]));
    }
    fit.is_near = worst <= (1e-12 + 4 * slack) * std::max(fit.largest, floor) + 1e-290;
    return fit;
  }

  void step(std::vector<double>& residual) {
    has_small_cut() ? step_by_gradients(residual) : step_by_factoring(residual);
  }

  bool prove_lower_bound(int sign) {
    proof_.start(sign, exits_);
    // Where plain sweeps converge fast, the factors are apt to be dense.
    constexpr std::size_t first_sweeps = 200;
    std::size_t plain_rounds = has_small_cut() ? 0 : first_sweeps;
    const std::size_t newton_rounds =
        std::clamp<std::size_t>(10'000'000 / (component_.edge_count() + 1), 60, 60 + 2 * std::size_t{size_});
    // Newton's method can circle where both players choose. Not so if one waits until the other is done.
    constexpr std::size_t free_rounds = 12;
    double slack = 16 * std::numeric_limits<double>::epsilon();
    double floor = 0;
    int near_misses = 0;
    bool held = false;
    std::vector<double> residual(cut_.size());
    for (std::size_t round = 0; round < plain_rounds + newton_rounds && slack < 1e-9; ++round) {
      monitor_.poll();
      const bool proves = proof_.proves(held);
      const Fit fit = measure_residual(slack, floor, residual);
      if (!(fit.largest < 1e100)) return false;
      if (proves && fit.is_tight && !held) return true;
      if (round == first_sweeps) plain_rounds += sweeps_worth_trying();
      if (round >= plain_rounds) {
        step(residual);
        if (fit.is_near && !held && ++near_misses > 2) {
          if (near_misses > 3) floor = std::max(fit.largest, largest_input_);
          slack *= 2;
        }
      }
      for (std::size_t c = 0; c < cut_.size(); ++c) proof_.guesses()[c] += residual[c];
      held = round >= plain_rounds + free_rounds && !fit.is_near;
    }
    return false;
  }

  const Component& component_;
  const Scoring& scoring_;
  Monitor monitor_;
  std::uint32_t size_;
  std::vector<Interval<double>> exits_;
  double largest_input_ = 0;
  CycleProof<double> proof_;
  const std::vector<std::uint32_t>& cut_;
  std::vector<double> gradients_;
};

}  // namespace

Enclosure enclose_values(const Component& component, const Scoring& scoring,
                         const std::function<Interval<double>(StateId)>& beyond, Monitor monitor) {
  return Newton(component, scoring, {component, scoring, beyond}, monitor).run();
}

}  // namespace oddsmith
