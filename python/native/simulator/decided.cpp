#include "python/native/simulator/decided.hpp"

#include <pybind11/stl.h>

#include "python/native/simulator/means.hpp"
#include "python/native/simulator/projected.hpp"
#include "python/native/simulator/search.hpp"
#include "solver/dp/cycles/component.hpp"
#include "solver/hidden/by_view.hpp"
#include "solver/hidden/equilibrium.hpp"

namespace oddsmith::python {
namespace {

using hidden::ViewId;
using Memory = hidden::Behaviour::Memory;

struct Remembering {
  StateId vertex;
  std::array<Memory, 2> memories;

  bool operator==(const Remembering&) const = default;
  std::uint64_t hash() const {
    return mix_hash(mix_hash(mix_hash(0, vertex), memories[0].set + (std::uint64_t{memories[0].move} << 32)),
                    memories[1].set + (std::uint64_t{memories[1].move} << 32));
  }
};

// A view is the number that Python gave it, and a move is its position.
class Decided final : public StateSpace, public hidden::Views {
 public:
  Decided(std::shared_ptr<Search> search, Projection projection)
      : search_(std::move(search)),
        projection_(std::move(projection)),
        counted_views_(search_->graph().size()),
        schema_{.outcomes = {"ends", never_ends}, .measures = {"result"}, .has_payoff = true} {
    if (projection_.graph.most_measures() > 0) schema_.objective = "result";
    for (const Draft::Decision& decision : search_->decisions())
      counted_views_[decision.vertex] = search_->view(decision.view).cast<ViewId>();
    for (const StateId source : projection_.sources) views_.push_back(counted_views_[source]);
  }

  std::string name(StateId state) const override { return std::to_string(state); }
  std::optional<hidden::Sight> sight(StateId state, Player /*player*/) override { return {{views_[state]}}; }
  std::string view_name(ViewId view) const override { return std::to_string(view); }

  // Nothing if it is solved. Otherwise it has a cycle, and these two states look alike but need different
  // moves.
  std::optional<std::pair<std::uint32_t, std::uint32_t>> solve(const Means& means) {
    const Graph& graph = projection_.graph;
    const auto work = [&](const Query& query) -> std::optional<std::pair<std::uint32_t, std::uint32_t>> {
      open_.emplace(graph, *this, schema_, query);
      hidden::MixesByView found = hidden::mixes_by_view(*open_, views_, schema_, query);
      mixes_ = std::move(found.mixes);
      if (!found.confused) return std::nullopt;
      open_.reset();
      const auto state_of = [&](StateId state) { return search_->state_of(projection_.sources[state]); };
      if (!graph.cycles().empty())
        return {{state_of(found.confused->first), state_of(found.confused->second)}};
      with_memory_ = find_equilibrium(graph, *this, *this, schema_, query, true);
      return std::nullopt;
    };
    return means.run(work, control_);
  }

  bool hides_information() const { return with_memory_.has_value(); }
  bool has_alternatives() const { return !open_ || open_->played().has_alternatives(0); }

  // Whether "max" can make play go on for ever, if "min" keeps to the moves that were found best for him.
  bool can_be_stalled() {
    const Graph& graph = projection_.graph;
    return std::ranges::any_of(graph.cycles(), [&](const StrongComponent& states) {
      const Component cycle(graph, states);
      const auto role = [&](std::uint32_t place, std::uint32_t edge) {
        if (cycle.kind(place) == Kind::min_choice && !is_best(cycle.state(place), edge))
          return Component::Role::barred;
        return cycle.targets(place)[edge] == Component::outside ? Component::Role::goal
                                                                : Component::Role::open;
      };
      const std::vector<bool> leaves = cycle.attractor(role, [](Kind kind) { return kind != Kind::chance; });
      return std::ranges::count(leaves, false) > 0;
    });
  }

  py::list mix(ViewId view, std::size_t moves) const { return listed(probabilities(mixes_.at(view), moves)); }

  // Each is the views and moves of one player so far, and his mix.
  py::list information_sets() const {
    py::list all;
    for (const Player player : {Player::maximizer, Player::minimizer}) {
      const hidden::Behaviour& behaviour = with_memory_->of(player);
      for (std::uint32_t set = 0; set < behaviour.sets().size(); ++set)
        all.append(py::make_tuple(behaviour.history(set), listed(behaviour.sets()[set].probabilities)));
    }
    return all;
  }

  // By view: what each move is worth, or None where that depends on what is not shown.
  py::list worths(const Means& means) {
    std::vector<std::optional<std::vector<Worth>>> found(mixes_.size());
    std::vector<bool> is_met(mixes_.size());
    const auto work = [&](const Query& query) {
      Evaluation evaluation(projection_.graph, *this, schema_, query);
      for (StateId state = 0; state < views_.size(); ++state) {
        const ViewId view = views_[state];
        if (!projection_.graph.is_choice(state) || (is_met[view] && !found[view])) continue;
        query.monitor().report("rating moves", state, views_.size());
        std::vector<Worth> own = evaluation.move_values(state);
        found[view] = !is_met[view] || own == found[view] ? std::optional(std::move(own)) : std::nullopt;
        is_met[view] = true;
      }
      return true;
    };
    means.run(work);
    py::list all;
    for (const auto& own : found) all.append(own ? py::object(listed(*own)) : py::none());
    return all;
  }

  // The simulator with the strategies in place of its decisions.
  Counted played() const {
    const Graph& counted = search_->graph();
    const auto graph = std::make_shared<Graph>();
    Numbering<Remembering> states;
    states.number({Search::start, {}});
    for (StateId number = 0; number < states.size(); ++number) {
      const auto [vertex, memories] = Remembering(states[number]);
      if (counted.kind(vertex) == Kind::terminal) {
        graph->set(number, counted.terminal(vertex));
        continue;
      }
      const std::span<const Edge> edges = counted.edges(vertex);
      if (!counted.is_choice(vertex)) {
        for (const Edge edge : edges)
          graph->add_edge(states.number({edge.target, memories}), counted.weight(edge),
                          counted.measures(edge));
      } else {
        const std::size_t side = counted.kind(vertex) == Kind::max_choice ? 0 : 1;
        const auto [set, mix] = mix_at(vertex, side, memories.at(side));
        for (const auto& [move, weight] : mix) {
          Remembering next{edges[move].target, memories};
          if (with_memory_) next.memories.at(side) = {set, move};
          graph->add_edge(states.number(next), weight, counted.measures(edges[move]));
        }
      }
      graph->set(number, Kind::chance);
    }
    return {graph, 0};
  }

 private:
  template <class Number>
  static py::list listed(const std::vector<Number>& numbers) {
    py::list list;
    for (const Number& number : numbers) list.append(to_python(number));
    return list;
  }

  bool is_best(StateId state, std::uint32_t move) {
    const auto is_it = [&](const auto& share) { return share.move == move; };
    return open_->policy().moves[state] == move || std::ranges::any_of(mixes_[views_[state]], is_it);
  }

  // With the number of its information set, if the players have memories.
  std::pair<std::uint32_t, Mix> mix_at(StateId vertex, std::size_t side, Memory memory) const {
    if (!with_memory_) return {0, mixes_[counted_views_[vertex]]};
    const hidden::Behaviour& behaviour = with_memory_->of(side == 0 ? Player::maximizer : Player::minimizer);
    const std::uint32_t set = behaviour.find(memory, counted_views_[vertex]).value();
    return {set, mix_of(behaviour.sets()[set].probabilities)};
  }

  std::shared_ptr<Search> search_;
  Projection projection_;
  std::vector<ViewId> counted_views_;  // by vertex of the search
  std::vector<ViewId> views_;          // by state of the projection
  Schema schema_;
  Control control_;
  std::optional<Evaluation> open_;  // unless information is hidden
  std::vector<Mix> mixes_;
  std::optional<hidden::StrategyPair> with_memory_;
};

// Each ending has a payoff, and the factors of its counters in it. Null if those are not linear.
std::unique_ptr<Decided> decided(const std::shared_ptr<Search>& search,
                                 const std::vector<std::pair<py::object, std::vector<std::int64_t>>>& payoffs,
                                 const Means& means) {
  const bool counts = std::ranges::any_of(payoffs, [](const auto& payoff) { return !payoff.second.empty(); });
  std::vector<Ending> endings;
  for (const auto& [payoff, factors] : payoffs) {
    Ending& ending = endings.emplace_back(Ending{{0, rational_of(payoff, "a result")}});
    if (counts) ending.factors.emplace_back(factors.begin(), factors.end());
  }
  std::optional<Projection> projection = means.run([&](const Query& query) {
    return project(search->graph(), Search::start, endings, query.limits, query.monitor());
  });
  return projection ? std::make_unique<Decided>(search, *std::move(projection)) : nullptr;
}

}  // namespace

void bind_decided(py::module_& module) {
  py::class_<Decided>(module, "Decided")
      .def("solve", &Decided::solve)
      .def("hides_information", &Decided::hides_information)
      .def("has_alternatives", &Decided::has_alternatives)
      .def("can_be_stalled", &Decided::can_be_stalled)
      .def("mix", &Decided::mix)
      .def("information_sets", &Decided::information_sets)
      .def("worths", &Decided::worths)
      .def("played", &Decided::played);
  module.def("decided", decided);
}

}  // namespace oddsmith::python
