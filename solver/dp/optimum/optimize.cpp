#include "solver/dp/optimum/optimize.hpp"

#include <algorithm>

#include "solver/dp/number_systems.hpp"
#include "solver/dp/optimum/bounded_values.hpp"
#include "solver/dp/optimum/exact_values.hpp"
#include "solver/dp/optimum/replays.hpp"
#include "solver/dp/optimum/simultaneous.hpp"
#include "solver/dp/optimum/ties.hpp"

namespace oddsmith {
namespace {

bool is_narrow(const Interval<double>& value) { return value.upper - value.lower <= max_bound_width; }

// For a game with no simultaneous state on a cycle.
class BackwardInduction final : public Optimum {
 public:
  BackwardInduction(const Graph& graph, const StateSpace& space, const OptimumRequest& request, Query query)
      : graph_(graph),
        space_(space),
        query_(std::move(query)),
        rules_break_ties_(request.rules_break_ties),
        scoring_(scoring_of(graph, space, request.objective, query_.monitor())) {
    for (const StateId root : graph.roots()) {
      if (scoring_.is_infinite(root)) refuse_infinite_value(space.name(root));
    }
    if (graph.simultaneous_count() > 0) {
      play_with_matrices();
    } else if (graph.has_decisions()) {
      play_in_turns();
    }
    if (graph.has_decisions()) break_ties(graph, space, scoring_, play_.open, play_.policy);
  }

  const Policy& policy() const override { return play_.policy; }
  bool is_optimal() const override { return is_optimal_; }

  bool has_unique_mixes(StateId state) const override {
    return is_optimal_ && are_unique({graph_, space_, play_.policy, state}, fractions_, query_.monitor());
  }

  std::vector<Worth> values(std::span<const StateId> states) override {
    if (!graph_.has_decisions() && play_.policy.moves.empty()) play_in_turns();
    std::vector<Worth> worths(states.size());
    std::vector<StateId> wanted_exactly;
    for (std::size_t i = 0; i < states.size(); ++i) {
      if (scoring_.is_infinite(states[i])) {
        worths[i].infinite = scoring_.sign;
      } else if (has_narrow_bounds(states[i])) {
        worths[i].value = Bounds<double>::value(play_.values[states[i]]);
      } else {
        wanted_exactly.push_back(states[i]);
      }
    }
    if (wanted_exactly.empty()) return worths;
    std::vector<Rational> exact = exact_values(wanted_exactly);
    for (std::size_t i = 0, next = 0; i < states.size(); ++i) {
      if (worths[i].infinite != 0 || has_narrow_bounds(states[i])) continue;
      worths[i].value = std::move(exact[next++]);
      if (query_.arithmetic == Arithmetic::bounds) worths[i].value = worths[i].value.as_bounds();
    }
    return worths;
  }

 private:
  bool has_narrow_bounds(StateId state) const {
    return !play_.values.empty() && is_narrow(play_.values[state]);
  }

  // Whether the bounds are an answer as they stand.
  bool bounds_will_do() const {
    return std::ranges::all_of(graph_.roots(), [this](StateId root) { return has_narrow_bounds(root); }) &&
           !(rules_break_ties_ && play_.open.any());
  }

  // Bounds pick the moves, and exact numbers decide what they leave open.
  void play_in_turns() {
    const bool wants_bounds = query_.arithmetic == Arithmetic::bounds;
    if (!wants_bounds && !graph_.has_decisions()) {
      play_ = without_bounds(graph_, scoring_);
      return;
    }
    try {
      play_ = bound_values(graph_, space_, scoring_, query_);
    } catch (const Outgrown&) {
      play_ = without_bounds(graph_, scoring_);
    }
    if (wants_bounds && bounds_will_do()) {
      if (play_.open.any()) on_demand().try_to_settle_open_choices();
      is_optimal_ = !play_.open.any();
      return;
    }
    std::vector<Interval<double>> bounds;
    if (wants_bounds) bounds = play_.values;
    if (!play_.values.empty()) compare_shortfalls(graph_, space_, scoring_, query_, play_);
    play_.values = std::move(bounds);
    if (play_.open.any()) on_demand().settle_open_choices();
  }

  // A matrix game's mixes are needed exactly, or not at all.
  void play_with_matrices() {
    const bool settles = query_.arithmetic == Arithmetic::bounds && has_few_cells();
    try_in_turn(systems_for(Pass::optimize, graph_, settles ? Arithmetic::automatic : query_.arithmetic),
                query_.arithmetic, [this](NumberSystem system) {
                  is_optimal_ = system != NumberSystem::doubles;
                  if (system == NumberSystem::doubles) {
                    query_.arithmetic = Arithmetic::bounds;
                    play_ = bound_values(graph_, space_, scoring_, query_);
                    if (!bounds_will_do()) throw Outgrown();
                  } else {
                    play_ = without_bounds(graph_, scoring_);
                    fractions_ =
                        all_values(graph_, space_, scoring_, fractions_for(system, graph_, query_.monitor()),
                                   query_, play_.policy);
                    play_.open.states.assign(graph_.size(), false);
                  }
                });
  }

  bool has_few_cells() const {
    constexpr double work_per_cell = 1000;  // in short fractions
    auto cells = static_cast<double>(graph_.edge_count());
    for (StateId state = 0; state < graph_.size(); ++state) {
      if (graph_.kind(state) == Kind::simultaneous)
        cells += 1.0 * graph_.simultaneous(state).rows * graph_.simultaneous(state).columns;
    }
    return cells * work_per_cell <= query_.settling_work;
  }

  ExactValues& on_demand() {
    if (!on_demand_) on_demand_ = ExactValues::of(graph_, space_, scoring_, query_, play_.policy, play_.open);
    return *on_demand_;
  }

  std::vector<Rational> exact_values(std::span<const StateId> states) {
    if (graph_.simultaneous_count() == 0) return on_demand().at(states);
    if (fractions_.empty()) {
      fractions_ = try_in_turn({NumberSystem::fractions}, query_.arithmetic, [this](NumberSystem system) {
        Policy unused = without_bounds(graph_, scoring_).policy;
        return all_values(graph_, space_, scoring_, fractions_for(system, graph_, query_.monitor()), query_,
                          unused);
      });
    }
    std::vector<Rational> values;
    for (const StateId state : states) values.push_back(fractions_[state]);
    return values;
  }

  const Graph& graph_;
  const StateSpace& space_;
  Query query_;
  bool rules_break_ties_;
  Scoring scoring_;
  BoundedPlay play_;  // with values only where bounds are wanted
  bool is_optimal_ = true;
  std::vector<Rational> fractions_;  // every state's, where players move at once
  std::unique_ptr<ExactValues> on_demand_;
};

}  // namespace

std::unique_ptr<Optimum> optimize(const Graph& graph, const StateSpace& space, const OptimumRequest& request,
                                  const Query& query) {
  if (has_replays(graph)) return optimize_replays(graph, space, request.objective, query);
  return std::make_unique<BackwardInduction>(graph, space, request, query);
}

}  // namespace oddsmith
