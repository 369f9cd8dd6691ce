// Once one player's mixes are fixed, the other plays a game in turns, whose value is what those mixes
// guarantee. So the two guarantees are proven bounds, however the mixes were found.
#include "solver/dp/optimum/replays.hpp"

#include <algorithm>

#include "solver/dp/optimum/fixed_mixes.hpp"
#include "solver/dp/optimum/mix_search.hpp"
#include "solver/dp/scoring.hpp"
#include "solver/error.hpp"
#include "solver/number/format.hpp"

namespace oddsmith {
namespace {

class Replays final : public Optimum {
 public:
  Replays(const Graph& graph, const StateSpace& space, std::optional<std::size_t> objective,
          const Query& query)
      : space_(space),
        objective_(objective),
        query_(query),
        policy_(refine_mixes(graph, space, objective, query, search_mixes(graph, space, objective, query))),
        fixed_rows_(graph, space, policy_, Player::maximizer, query),
        fixed_columns_(graph, space, policy_, Player::minimizer, query) {
    if (query.arithmetic != Arithmetic::bounds && has_simple_mixes()) {
      solve_both(Arithmetic::exact);
      is_optimal_ = lower_->values(graph.roots()) == upper_->values(graph.roots());
    }
    if (!is_optimal_) solve_both(Arithmetic::bounds);
    const std::vector<Worth> at_roots = values(graph.roots());
    if (!is_optimal_ && query.arithmetic == Arithmetic::exact) {
      throw LimitError(message("the value of a round that can be replayed may be irrational, and here it is "
                               "known only to lie {}",
                               between(at_roots.front().value)),
                       {message("use {arithmetic=bounds}")});
    }
    for (StateId state = 0; state < graph.size(); ++state) {
      if (!graph.is_choice(state)) continue;
      policy_.moves[state] = (graph.kind(state) == Kind::max_choice ? lower_ : upper_)->policy().moves[state];
      policy_.tied[state] = graph.edges(state).size() > 1;
    }
  }

  const Policy& policy() const override { return policy_; }
  bool is_optimal() const override { return is_optimal_; }
  bool has_unique_mixes(StateId /*state*/) const override { return false; }

  std::vector<Worth> values(std::span<const StateId> states) override {
    std::vector<Worth> worths = lower_->values(states);
    const std::vector<Worth> upper = upper_->values(states);
    for (std::size_t i = 0; i < states.size(); ++i) {
      if (worths[i].infinite != 0 || upper[i].infinite != 0) refuse_infinite_value(space_.name(states[i]));
      if (is_optimal_ && worths[i] == upper[i]) continue;
      worths[i].value = {worths[i].value.lower(), upper[i].value.upper()};
      if (worths[i].value.is_narrow()) continue;
      throw LimitError(
          message("the value of state '{}' lies {}, and no mixes were found that close those bounds to 1e-9",
                  space_.name(states[i]), between(worths[i].value)),
          {"limit the number of rounds"});
    }
    return worths;
  }

 private:
  static std::string between(const Value& value) {
    return "between " + to_decimal(value.lower(), bound_digits, Rounding::down) + " and " +
           to_decimal(value.upper(), bound_digits, Rounding::up);
  }

  bool has_simple_mixes() const {
    constexpr std::size_t simple_bits = 48;
    return std::ranges::all_of(policy_.plays, [](const MixedPlay& play) {
      return std::max(bit_length(total_of(play.row)), bit_length(total_of(play.column))) <= simple_bits;
    });
  }

  void solve_both(Arithmetic arithmetic) {
    Query query = query_;
    query.arithmetic = arithmetic;
    lower_ = optimize(fixed_rows_.graph(), fixed_rows_, {objective_}, query);
    upper_ = optimize(fixed_columns_.graph(), fixed_columns_, {objective_}, query);
  }

  const StateSpace& space_;
  std::optional<std::size_t> objective_;
  Query query_;
  Policy policy_;
  FixedMixes fixed_rows_;
  FixedMixes fixed_columns_;
  std::unique_ptr<Optimum> lower_;
  std::unique_ptr<Optimum> upper_;
  bool is_optimal_ = false;
};

}  // namespace

bool has_replays(const Graph& graph) {
  const auto is_simultaneous = [&](StateId state) { return graph.kind(state) == Kind::simultaneous; };
  return graph.simultaneous_count() > 0 &&
         std::ranges::any_of(graph.cycles(), [&](const StrongComponent& cycle) {
           return std::ranges::any_of(cycle, is_simultaneous);
         });
}

std::unique_ptr<Optimum> optimize_replays(const Graph& graph, const StateSpace& space,
                                          std::optional<std::size_t> objective, const Query& query) {
  return std::make_unique<Replays>(graph, space, objective, query);
}

}  // namespace oddsmith
