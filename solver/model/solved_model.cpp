#include "solver/model/solved_model.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "solver/dp/aim.hpp"

namespace oddsmith {

SolvedModel::SolvedModel(std::shared_ptr<Model> model, Query query)
    : model_(std::move(model)), query_(std::move(query)) {
  if (!model_->has_payoffs() && !objective_of(model_->schema(), query_))
    require_idle_decisions(model_->graph(), *model_);
}

Answer SolvedModel::answer() {
  if (model_->hides_information()) return named_answer(hidden_strategies(), *model_, query_.limits);
  if (!odds_) odds_ = evaluation().answer(0);
  // Distributions can be too large to keep twice.
  Answer answer = query_.distributions ? *std::exchange(odds_, std::nullopt) : *odds_;
  add_strategies(answer);
  return answer;
}

const hidden::StrategyPair& SolvedModel::hidden_strategies() {
  if (!hidden_strategies_)
    hidden_strategies_ = find_equilibrium(model_->graph(), *model_, *model_, model_->schema(), query_);
  return *hidden_strategies_;
}

Evaluation& SolvedModel::evaluation() {
  if (!evaluation_)
    evaluation_ = std::make_unique<Evaluation>(model_->graph(), *model_, model_->schema(), query_);
  return *evaluation_;
}

std::vector<std::vector<Rational>> SolvedModel::mixes(StateId decision) {
  const Graph& graph = model_->graph();
  const Policy& policy = evaluation().policy();
  if (graph.is_choice(decision))
    return {probabilities({{policy.moves[decision], 1}}, graph.edges(decision).size())};
  return {probabilities(policy.play(decision).row, graph.simultaneous(decision).rows),
          probabilities(policy.play(decision).column, graph.simultaneous(decision).columns)};
}

bool SolvedModel::is_trap(StateId from) {
  const Chain played = evaluation().played();
  std::unordered_map<StateId, std::vector<StateId>> sources{{from, {}}};
  for (std::vector<StateId> waiting{from}; !waiting.empty();) {
    const StateId state = waiting.back();
    waiting.pop_back();
    if (played.graph().kind(state) == Kind::terminal) return false;
    played.visit_successors(state, [&](StateId next, const Measures& /*step*/) {
      if (!sources.contains(next)) waiting.push_back(next);
      sources[next].push_back(state);
    });
  }
  for (std::vector<StateId> waiting{from}; !waiting.empty();) {
    const auto leading_back = sources.extract(waiting.back());
    waiting.pop_back();
    if (leading_back)
      waiting.insert(waiting.end(), leading_back.mapped().begin(), leading_back.mapped().end());
  }
  return sources.empty();
}

void SolvedModel::restart(std::stop_token stop, Progress* progress) {
  evaluation_.reset();
  query_.stop = std::move(stop);
  query_.progress = progress;
}

void SolvedModel::add_strategies(Answer& answer) {
  const std::vector<NamedDecision> decisions = model_->named_decisions();
  if (decisions.empty()) return;
  const StateId start = model_->graph().roots().front();
  const std::vector<bool> reached = evaluation().played().reach({&start, 1});
  for (const NamedDecision& decision : decisions) {
    std::vector<std::vector<Rational>> played = mixes(decision.state);
    for (std::size_t p = 0; p < played.size(); ++p) {
      const char* side = p == 0 ? "row" : "column";
      Strategy strategy{decision.name, played.size() == 1 ? "" : side, {}, reached[decision.state]};
      for (std::size_t m = 0; m < played[p].size(); ++m)
        strategy.moves.emplace_back(decision.moves.at(p).at(m), std::move(played[p][m]));
      answer.strategies.push_back(std::move(strategy));
    }
    if (decision.state == start && played.size() == 1) answer.moves = ranked_moves(decision);
  }
}

// Best first. Of equal moves, the strategy's own leads.
std::vector<RatedMove> SolvedModel::ranked_moves(const NamedDecision& choice) {
  std::vector<Worth> worths = evaluation().move_values(choice.state);
  std::vector<std::uint32_t> order(worths.size());
  std::iota(order.begin(), order.end(), 0);
  const int sign = model_->graph().kind(choice.state) == Kind::max_choice ? -1 : 1;
  std::ranges::stable_sort(order, {}, [&](std::uint32_t move) {
    return std::tuple(move != evaluation().policy().moves[choice.state], sign * worths[move].infinite,
                      sign * worths[move].value.middle());
  });
  std::vector<RatedMove> moves;
  moves.reserve(order.size());
  for (const std::uint32_t move : order)
    moves.push_back({choice.moves.front()[move], std::move(worths[move])});
  return moves;
}

}  // namespace oddsmith
