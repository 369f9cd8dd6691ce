#include "solver/dp/cycles/level_chain.hpp"

#include <numeric>

#include "solver/dp/cycles/reduction.hpp"
#include "solver/game/explore.hpp"

namespace oddsmith {
namespace {

// By state: whether play from there can meet the condition.
std::vector<bool> can_meet(const CyclicChain& chain, const GivenOutcome& condition) {
  std::vector<bool> can(chain.graph.size());
  const auto settle = [&](std::span<const StateId> states) {
    bool any = chain.has_ended(states.front()) && condition.admits(chain.outcome(states.front()));
    for (const StateId state : states) {
      for (const Edge edge : chain.graph.edges(state)) any = any || can[edge.target];
    }
    for (const StateId state : states) can[state] = any;
  };
  for (std::size_t height = 0; height < chain.graph.layer_count(); ++height) {
    const Layer layer = chain.graph.layer(height);
    for (const StateId& state : layer.states) settle({&state, 1});
    std::ranges::for_each(layer.cycles, settle);
  }
  return can;
}

// The chain's states keep their numbers. After them come terminal states for the steps that leave the level.
class OneLevel final : public Explorable {
 public:
  OneLevel(const CyclicChain& chain, std::size_t measure, const GivenOutcome& condition)
      : chain_(chain),
        measure_(measure),
        sign_(chain.survey.growth[measure].falls ? -1 : 1),
        least_(least_to_come(chain.graph, measure, sign_)),
        can_meet_(can_meet(chain, condition)) {}

  std::size_t size() const override { return chain_.graph.size() + climbs_.size(); }

  void describe(StateId id, Graph& level) override {
    const Graph& graph = chain_.graph;
    if (id >= graph.size() || chain_.has_ended(id) || !can_meet_[id]) return level.set(id, Terminal{});
    for (const Edge edge : graph.edges(id)) {
      const std::int64_t rise =
          sign_ * measure_of(graph.measures(edge), measure_) + least_[edge.target] - least_[id];
      const bool stays = rise == 0 || !can_meet_[edge.target];
      level.add_edge(
          stays ? edge.target : static_cast<StateId>(graph.size()) + climbs_.number({edge.target, rise}),
          graph.weight(edge), {});
    }
    level.set(id, Kind::chance);
  }

  LevelChain laid_out(bool may_keep_cycles, const Query& query) {
    std::vector<StateId> all(chain_.graph.size());
    std::iota(all.begin(), all.end(), 0);
    result_.graph =
        std::make_unique<Graph>(explore_derived(*this, std::move(all), query.limits, query.monitor()));
    const Graph& level = *result_.graph;
    std::vector<StateId> starts{chain_.start};
    for (const Climb& climb : climbs_.values()) starts.push_back(static_cast<StateId>(climb.target));
    const std::vector<bool> entries = entries_of(level, starts);

    node_of_.resize(level.size());
    for (std::size_t height = level.layer_count(); height-- > 0;) {
      const Layer layer = level.layer(height);
      for (const StateId state : layer.states) height == 0 ? add_exit(state) : add_state(level, state);
      for (const StrongComponent& cycle : layer.cycles) {
        const Component component(level, cycle);
        auto reduced = reduce_cycle(component, {.entries = entries, .may_give_up = may_keep_cycles}, query);
        if (!reduced && keep(component, query)) continue;
        if (!reduced) reduced = reduce_cycle(component, {.entries = entries, .may_give_up = false}, query);
        for (const ReducedState& from : *reduced) add_reduced(from);
      }
    }
    if (result_.cycles.empty()) result_.graph.reset();
    for (LevelChain::Link& link : result_.links) link.target = node_of_[link.target];
    for (LevelChain::Node& node : result_.nodes) {
      if (node.fate == Fate::climbs) node.target = node_of_[node.target];
    }
    result_.start = node_of_[chain_.start];
    result_.start_level = least_[chain_.start];
    result_.sign = sign_;
    return std::move(result_);
  }

 private:
  using Fate = LevelChain::Fate;

  struct Climb {
    std::int64_t target;
    std::int64_t rise;

    bool operator==(const Climb&) const = default;
  };

  // It takes the links added since the last node.
  void add_node(StateId state, LevelChain::Node node) {
    node.first_link = result_.nodes.empty() ? 0 : result_.nodes.back().end_link;
    node.end_link = result_.links.size();
    node_of_[state] = static_cast<std::uint32_t>(result_.nodes.size());
    result_.nodes.push_back(std::move(node));
  }

  void add_state(const Graph& level, StateId state) {
    for (const Edge edge : level.edges(state)) result_.links.push_back({edge.target, level.weight(edge)});
    add_node(state, {.total = level.total_weight(state)});
  }

  void add_reduced(const ReducedState& from) {
    for (const auto& [target, weight] : from.ways) result_.links.push_back({target, weight});
    add_node(from.state, {.total = from.total});
  }

  // False if play stays on the cycle so long that floating point would fail.
  bool keep(const Component& component, const Query& query) {
    auto proposer = std::make_unique<Proposer>(component, query.limits, query.monitor());
    std::vector<long double> steps(component.size(), 1);
    proposer->solve(steps, false);
    if (!std::ranges::all_of(steps, [](long double mean) { return mean < 1e15; })) return false;
    const auto cycle = static_cast<std::uint32_t>(result_.cycles.size());
    result_.cycles.push_back(
        {static_cast<std::uint32_t>(result_.nodes.size()), component, std::move(proposer)});
    for (std::uint32_t place = 0; place < component.size(); ++place) {
      const auto edges = component.edges(place);
      for (std::size_t e = 0; e < edges.size(); ++e) {
        if (component.targets(place)[e] == Component::outside)
          result_.links.push_back({edges[e].target, component.graph().weight(edges[e])});
      }
      const StateId state = component.state(place);
      add_node(state,
               {.fate = Fate::circles, .target = cycle, .total = component.graph().total_weight(state)});
    }
    return true;
  }

  void add_exit(StateId state) {
    if (state >= chain_.graph.size()) {
      const Climb& climb = climbs_[static_cast<std::uint32_t>(state - chain_.graph.size())];
      add_node(state,
               {.fate = Fate::climbs, .target = static_cast<StateId>(climb.target), .rise = climb.rise});
    } else if (!can_meet_[state]) {
      add_node(state, {.fate = Fate::dropped});
    } else {
      const bool for_ever = chain_.survey.growth[measure_].for_ever[state];
      add_node(state, {.fate = for_ever ? Fate::for_ever : Fate::ends, .outcome = chain_.outcome(state)});
    }
  }

  const CyclicChain& chain_;
  std::size_t measure_;
  int sign_;
  std::vector<std::int64_t> least_;
  std::vector<bool> can_meet_;
  Numbering<Climb> climbs_;
  std::vector<std::uint32_t> node_of_;
  LevelChain result_;
};

}  // namespace

LevelChain level_chain(const CyclicChain& chain, std::size_t measure, const GivenOutcome& condition,
                       bool may_keep_cycles, const Query& query) {
  return OneLevel(chain, measure, condition).laid_out(may_keep_cycles, query);
}

}  // namespace oddsmith
