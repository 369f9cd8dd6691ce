#include "solver/dp/optimum/close_payoffs.hpp"

#include <set>

#include "solver/error.hpp"
#include "solver/number/format.hpp"

namespace oddsmith {
namespace {

// The optimum of the game in which each payoff p is (p - base) / gap.
class SpreadPayoffs final : public Optimum {
 public:
  SpreadPayoffs(Graph graph, const StateSpace& space, Rational base, Rational gap, const Query& query)
      : graph_(std::move(graph)), base_(std::move(base)), gap_(std::move(gap)) {
    for (Terminal& ending : graph_.terminals()) ending.payoff = (ending.payoff - base_) / gap_;
    spread_ = optimize(graph_, space, {}, query);
  }

  const Policy& policy() const override { return spread_->policy(); }
  bool is_optimal() const override { return spread_->is_optimal(); }
  bool has_unique_mixes(StateId state) const override { return spread_->has_unique_mixes(state); }

  std::vector<Worth> values(std::span<const StateId> states) override {
    std::vector<Worth> worths = spread_->values(states);
    for (Worth& worth : worths) worth.value = worth.value * gap_ + base_;
    return worths;
  }

 private:
  Graph graph_;
  Rational base_;
  Rational gap_;
  std::unique_ptr<Optimum> spread_;
};

}  // namespace

std::unique_ptr<Optimum> sharpened(std::unique_ptr<Optimum> optimum, const Graph& graph,
                                   const StateSpace& space, const Query& query) {
  if (optimum->is_optimal()) return optimum;
  std::set<Rational> payoffs;
  for (const Terminal& ending : graph.terminals()) {
    if (payoffs.insert(ending.payoff).second && payoffs.size() > 2) return optimum;
  }
  const bool may_be_endless = !graph.cycles().empty();  // which pays 0, so the payoffs cannot be shifted
  if (payoffs.size() < 2 && may_be_endless) payoffs.insert(0);
  if (payoffs.size() < 2) return optimum;
  const Rational gap = *payoffs.rbegin() - *payoffs.begin();
  const auto is_sharp = [&](const Worth& worth) { return (worth.value * (1 / gap)).is_narrow(); };
  if (std::ranges::all_of(optimum->values(graph.roots()), is_sharp)) return optimum;
  try {
    return std::make_unique<SpreadPayoffs>(graph, space, may_be_endless ? 0 : *payoffs.begin(), gap, query);
  } catch (LimitError& error) {
    error.prepend(message("in units of {:.40}, the gap between the two payoffs: ", to_string(gap)));
    throw;
  }
}

}  // namespace oddsmith
