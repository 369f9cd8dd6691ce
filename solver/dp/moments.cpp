// Let m_k be the mean of the k-th power of what is still to be counted from a state. A step that counts r
// turns the successor's m_0, m_1 and m_2 into m_0, m_1 + r m_0 and m_2 + 2 r m_1 + r² m_0. So on a cycle the
// three are solutions of one linear system, each with a right side that those before it give.
#include "solver/dp/moments.hpp"

#include <array>

#include "solver/dp/cycles/linear_system.hpp"
#include "solver/dp/cycles/pace.hpp"
#include "solver/dp/number_systems.hpp"
#include "solver/error.hpp"

namespace oddsmith {
namespace {

template <class Numbers>
class MomentPass {
 public:
  using Number = typename Numbers::Number;

  MomentPass(const Graph& graph, std::size_t measure, Numbers numbers, const Query& query)
      : graph_(graph),
        measure_(measure),
        query_(query),
        numbers_(numbers),
        budget_(query.limits),
        moments_(graph.size()) {}

  Value run(int outcome) {
    for (const StateId end : graph_.layer(0).states) {
      if (graph_.terminal(end).outcome != outcome) continue;
      const Rational last = measure_of(graph_.terminal(end).measures, measure_);
      moments_[end] = {Numbers::constant(1), Numbers::constant(last), Numbers::constant(last * last)};
    }
    Pace pace(graph_, graph_.layer_count(), query_.monitor());
    for (std::size_t height = 1; height < graph_.layer_count(); ++height) {
      query_.monitor().report("working out the variance", height, graph_.layer_count());
      for (const StateId state : graph_.layer(height).states) {
        for (int power = 0; power < 3; ++power) keep(state, power, from_successors(state, power));
      }
      for (const StrongComponent& cycle : graph_.layer(height).cycles)
        pace.solve(cycle, [&] { solve(Component(graph_, cycle)); });
    }
    return Numbers::value(moments_[graph_.roots().front()][2]);
  }

 private:
  // On a cycle, the moments of this power are still 0, so this is the system's right side.
  Number from_successors(StateId state, int power) const {
    query_.monitor().poll();
    Number sum{};
    for (const Edge edge : graph_.edges(state)) {
      const auto share = Numbers::share(graph_.weight(edge), graph_.total_weight(state));
      const std::int64_t step = measure_of(graph_.measures(edge), measure_);
      if (std::abs(step) > INT32_MAX) throw LimitError("a counter's steps are too large for its variance");
      const std::array<Number, 3>& next = moments_[edge.target];
      numbers_.add(sum, share, next[power]);
      if (step != 0 && power > 0) numbers_.add(sum, share, next[power - 1], power * step);
      if (step != 0 && power > 1) numbers_.add(sum, share, next[0], step * step);
    }
    return sum;
  }

  void solve(const Component& cycle) {
    if (cycle.is_closed()) return;
    LinearSystem<Numbers> system(cycle, query_.limits, query_.monitor());
    std::vector<Number> side(cycle.size());
    for (int power = 0; power < 3; ++power) {
      for (std::uint32_t place = 0; place < cycle.size(); ++place)
        side[place] = from_successors(cycle.state(place), power);
      system.solve(side);
      for (std::uint32_t place = 0; place < cycle.size(); ++place)
        keep(cycle.state(place), power, side[place]);
    }
  }

  void keep(StateId state, int power, Number moment) {
    budget_.hold(Numbers::bytes(moment));
    moments_[state][power] = std::move(moment);
  }

  const Graph& graph_;
  std::size_t measure_;
  const Query& query_;
  Numbers numbers_;
  Budget budget_;
  std::vector<std::array<Number, 3>> moments_;
};

}  // namespace

Value mean_square(const Graph& chain, std::size_t measure, int outcome, const Query& query) {
  std::vector<NumberSystem> systems{NumberSystem::fractions};
  if (query.arithmetic == Arithmetic::bounds) systems.insert(systems.begin(), NumberSystem::quads);
  return try_in_turn(systems, query.arithmetic, [&](NumberSystem system) {
    return system == NumberSystem::quads
               ? MomentPass(chain, measure, Bounds<Quad>(), query).run(outcome)
               : MomentPass(chain, measure, Fractions(query.monitor()), query).run(outcome);
  });
}

}  // namespace oddsmith
