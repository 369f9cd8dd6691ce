#include "solver/dp/optimum/bounded_values.hpp"

#include "solver/dp/arithmetic.hpp"
#include "solver/dp/cycles/newton.hpp"
#include "solver/dp/cycles/strategies.hpp"
#include "solver/dp/optimum/simultaneous.hpp"

namespace oddsmith {
namespace {

// A weighted mean in doubles that errs only downward. Each probability may be off by four roundings.
class MeanFromBelow {
 public:
  void add(double probability, double value, double reward) {
    constexpr double underflow = 1e-290;  // times epsilon, more than a probability can lose in one
    sum_ += probability * (value + reward);
    magnitude_ += (probability + underflow) * (std::abs(value) + std::abs(reward));
    least_ = std::min(least_, sum_from_below(value, reward));
    ++roundings_;
  }

  // No mean is below its least term, which keeps a mean of equal terms exact.
  double bound() const { return std::max(least_, sum_ - roundings_ * step_at(magnitude_)); }

 private:
  double sum_ = 0;
  double magnitude_ = 0;
  double least_ = HUGE_VAL;
  double roundings_ = 4;
};

Interval<double> with_reward(Interval<double> value, std::int64_t reward) {
  if (reward == 0) return value;
  const auto amount = static_cast<double>(reward);
  return {sum_from_below(value.lower, amount), -sum_from_below(-value.upper, -amount)};
}

class BoundingPass {
 public:
  // It subtracts `offset` from every payoff, and looks only at the choices that are open.
  BoundingPass(const Graph& graph, const StateSpace& space, const Scoring& scoring, const Query& query,
               Rational offset, BoundedPlay& play)
      : graph_(graph),
        space_(space),
        scoring_(scoring),
        query_(query),
        offset_(std::move(offset)),
        values_(play.values),
        policy_(play.policy),
        open_(play.open) {}

  void run() {
    values_.resize(graph_.size());
    std::size_t finished = 0;
    const std::function keep = [this](StateId state, Interval<double> value) {
      values_[state] = with_reward(value, scoring_.reward(graph_.simultaneous(state).measures));
    };
    for (std::size_t height = 0; height < graph_.layer_count(); ++height) {
      play_layer<Interval<double>>(graph_, space_, height, values_, policy_, query_, keep);
      const Layer layer = graph_.layer(height);
      for (const StrongComponent& cycle : layer.cycles) {
        solve(Component(graph_, cycle));
        finished += cycle.size();
      }
      graph_.visit_layer(height, values_, [this](StateId state) { evaluate(state); });
      query_.monitor().report("finding the best play", finished += layer.states.size(), graph_.size());
    }
  }

 private:
  void evaluate(StateId state) {
    if (scoring_.is_infinite(state)) return;
    if (graph_.kind(state) == Kind::terminal) {
      values_[state] = Bounds<double>::constant(scoring_.payoff(graph_.terminal(state)) - offset_);
    } else if (graph_.kind(state) == Kind::chance) {
      values_[state] = mean_of_successors(state);
    } else if (graph_.is_choice(state)) {
      choose_move(state);
    }
  }

  Interval<double> mean_of_successors(StateId state) const {
    MeanFromBelow lower;
    MeanFromBelow minus_upper;
    const Weight& total = graph_.total_weight(state);
    for (const Edge edge : graph_.edges(state)) {
      const auto probability = quotient<double>(graph_.weight(edge), total);
      const auto reward = static_cast<double>(scoring_.reward(graph_, edge));
      lower.add(probability, values_[edge.target].lower, reward);
      minus_upper.add(probability, -values_[edge.target].upper, -reward);
    }
    return {lower.bound(), -minus_upper.bound()};
  }

  // As the chooser sees it, who wants it high. The change of view is its own inverse.
  Interval<double> seen_from(StateId choice, Interval<double> value) const {
    return graph_.kind(choice) == Kind::max_choice ? value : -value;
  }
  Interval<double> worth_to_chooser(StateId choice, Edge edge) const {
    return seen_from(choice, with_reward(values_[edge.target], scoring_.reward(graph_, edge)));
  }

  // The move to take is the one that proves the chooser's own bound.
  void choose_move(StateId state) {
    const auto edges = graph_.edges(state);
    if (!open_.states[state]) {
      const Edge taken = edges[policy_.moves[state]];
      values_[state] = with_reward(values_[taken.target], scoring_.reward(graph_, taken));
      return;
    }
    Interval<double> best{-HUGE_VAL, -HUGE_VAL};
    for (std::uint32_t move = 0; move < edges.size(); ++move) {
      if (policy_.ruled_out[graph_.first_edge(state) + move]) continue;
      const Interval<double> worth = worth_to_chooser(state, edges[move]);
      if (worth.lower > best.lower) policy_.moves[state] = move;
      best = {std::max(best.lower, worth.lower), std::max(best.upper, worth.upper)};
    }
    values_[state] = seen_from(state, best);
    rule_out_moves(state);
  }

  // On a cycle, moves of equal value are not alike: one of them may circle for ever.
  void rule_out_moves(StateId state) {
    const auto edges = graph_.edges(state);
    const Edge taken = edges[policy_.moves[state]];
    const Interval<double> own = worth_to_chooser(state, taken);
    bool is_open = false;
    bool is_tied = false;
    for (std::uint32_t move = 0; move < edges.size(); ++move) {
      auto ruled_out = policy_.ruled_out[graph_.first_edge(state) + move];
      if (ruled_out || move == policy_.moves[state]) continue;
      const Interval<double> worth = worth_to_chooser(state, edges[move]);
      if (worth.upper < own.lower) {
        ruled_out = true;
        continue;
      }
      is_tied = true;
      const bool is_same = edges[move].target == taken.target &&
                           scoring_.reward(graph_, edges[move]) == scoring_.reward(graph_, taken);
      const bool is_equal = own.is_point() && worth == own && !graph_.is_on_cycle(state);
      if (!is_same && !is_equal) is_open = true;
    }
    open_.states[state] = is_open;
    policy_.tied[state] = is_tied;
  }

  void solve(const Component& component) {
    Enclosure enclosure = enclose_values(
        component, scoring_, [this](StateId state) { return values_[state]; }, query_.monitor());
    if (!enclosure.proven) enclose_exactly(component, enclosure);
    for (std::uint32_t place = 0; place < component.size(); ++place) {
      Interval<double>& value = values_[component.state(place)] = enclosure.values[place];
      if (scoring_.never_negative) value.lower = std::max(value.lower, 0.0);
    }
    for (std::uint32_t place = 0; place < component.size(); ++place) {
      const StateId state = component.state(place);
      if (!graph_.is_choice(state) || scoring_.is_infinite(state)) continue;
      policy_.moves[state] = enclosure.moves[place];
      if (open_.states[state]) rule_out_moves(state);
    }
  }

  // Values rise with those beyond, so two exact solutions will do: for their lower ends, and their upper
  // ones.
  void enclose_exactly(const Component& component, Enclosure& enclosure) const {
    if (query_.arithmetic != Arithmetic::bounds && component.size() > graph_.size() / 4) throw Outgrown();
    bool are_points = true;
    const auto solve_at = [&](double Interval<double>::*end, std::vector<std::uint32_t> guess) {
      const auto beyond = [&](StateId state) {
        are_points = are_points && values_[state].is_point();
        return from_float(scoring_.never_negative ? std::max(values_[state].*end, 0.0) : values_[state].*end);
      };
      return improve_strategies(component, scoring_, beyond, std::move(guess), query_);
    };
    const ExactPlay lower = solve_at(&Interval<double>::lower, enclosure.moves);
    const ExactPlay upper = are_points ? lower : solve_at(&Interval<double>::upper, lower.moves);
    for (std::uint32_t place = 0; place < component.size(); ++place) {
      enclosure.values[place] = {Bounds<double>::constant(lower.values[place]).lower,
                                 Bounds<double>::constant(upper.values[place]).upper};
      enclosure.moves[place] = (component.kind(place) == Kind::max_choice ? lower : upper).moves[place];
    }
  }

  const Graph& graph_;
  const StateSpace& space_;
  const Scoring& scoring_;
  const Query& query_;
  Rational offset_;
  std::vector<Interval<double>>& values_;
  Policy& policy_;
  OpenChoices& open_;
};

}  // namespace

BoundedPlay without_bounds(const Graph& graph, const Scoring& scoring) {
  BoundedPlay play{{}, Policy(graph), {std::vector<bool>(graph.size())}};
  for (StateId state = 0; state < graph.size(); ++state) {
    if (!graph.is_choice(state) || scoring.is_infinite(state)) continue;
    const auto edges = graph.edges(state);
    play.open.states[state] = edges.size() > 1;
    for (std::size_t move = 0; !scoring.infinite.empty() && move < edges.size(); ++move)
      play.policy.ruled_out[graph.first_edge(state) + move] = scoring.is_infinite(edges[move].target);
  }
  for (const auto& [state, move] : scoring.infinite_moves) {
    play.policy.moves[state] = move;
    play.policy.tied[state] = true;
  }
  return play;
}

BoundedPlay bound_values(const Graph& graph, const StateSpace& space, const Scoring& scoring,
                         const Query& query) {
  BoundedPlay play = without_bounds(graph, scoring);
  BoundingPass(graph, space, scoring, query, 0, play).run();
  return play;
}

void compare_shortfalls(const Graph& graph, const StateSpace& space, const Scoring& scoring,
                        const Query& query, BoundedPlay& play) {
  if (!graph.cycles().empty() || scoring.objective || !play.open.any()) return;
  const Rational& highest = std::ranges::max_element(graph.terminals(), {}, &Terminal::payoff)->payoff;
  try {
    BoundingPass(graph, space, scoring, query, highest, play).run();
  } catch (const Outgrown&) {  // at the endings, before any choice is touched
  }
}

}  // namespace oddsmith
