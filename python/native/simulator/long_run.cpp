#include "python/native/simulator/long_run.hpp"

#include <pybind11/stl.h>

#include "python/native/simulator/means.hpp"
#include "python/native/simulator/projected.hpp"
#include "python/native/simulator/search.hpp"
#include "solver/dp/cycles/exact_system.hpp"

namespace oddsmith::python {
namespace {

using States = std::vector<std::uint32_t>;  // by the search's numbers

// A class is a set of states that play never leaves, and in which each leads to every other.
class LongRun {
 public:
  LongRun(std::shared_ptr<Search> search, const Means& means)
      : search_(std::move(search)), whole_(means.run([&](const Query& query) {
          return *project(search_->graph(), Search::start, std::vector<Ending>(1), query.limits,
                          query.monitor(), false);
        })) {
    for (const StrongComponent& cycle : whole_.graph.cycles()) {
      if (Component(whole_.graph, cycle).is_closed()) classes_.push_back(&cycle);
    }
  }

  // The states of each class, by their places in it.
  std::vector<States> classes() const {
    std::vector<States> all;
    for (const StrongComponent* cycle : classes_) {
      States& states = all.emplace_back();
      for (const StateId state : *cycle) states.push_back(search_->state_of(whole_.sources[state]));
    }
    return all;
  }

  // How often play is at each of these places of a class, for each time that it is at the first of them.
  py::list visits(std::size_t number, const std::vector<std::uint32_t>& places, const Means& means) const {
    const std::vector<Rational> counts = means.run([&](const Query& query) {
      const Component cycle(whole_.graph, *classes_.at(number));
      const std::uint32_t first = places.front();
      Component::Restriction taken(cycle.size(), Component::any_edge);
      taken[first] = Component::no_edge;
      std::vector<Rational> entering(cycle.size());
      for (std::size_t e = 0; e < cycle.edges(first).size(); ++e) {
        entering[cycle.targets(first)[e]] += ratio(whole_.graph.weight(cycle.edges(first)[e]).integer(),
                                                   whole_.graph.total_weight(cycle.state(first)).integer());
      }
      ExactSystem(cycle, query.limits, query.monitor(), taken).count_visits(entering);
      return entering;
    });
    py::list all;
    for (const std::uint32_t place : places) all.append(to_python(counts[place]));
    return all;
  }

 private:
  std::shared_ptr<Search> search_;
  Projection whole_;
  std::vector<const StrongComponent*> classes_;
};

// A state between trials, how often a trial starts in it, and the forms of its counters then.
using TrialEnd = std::tuple<std::uint32_t, py::object, std::vector<std::int64_t>>;

// One trial, as a game. It is over when it comes to one of `ends` again, whose position, from 1, is then the
// outcome. What is not explored has outcome 0.
Counted one_trial(const Search& search, const std::vector<TrialEnd>& ends) {
  const Graph& counted = search.graph();
  Numbering<StateId> end_numbers;
  for (const TrialEnd& end : ends) end_numbers.number(search.vertex_of_state(std::get<0>(end)));

  const auto graph = std::make_shared<Graph>();
  Numbering<std::uint64_t> vertices;  // twice one of the search's, and 1 more where the trial is over
  vertices.number(2 * std::uint64_t{Search::start});
  for (const auto& [state, weight, forms] : ends) {
    if (const Integer count = numerator(rational_of(weight, "a weight")); count > 0)
      graph->add_edge(vertices.number(2 * std::uint64_t{search.vertex_of_state(state)}), count,
                      {forms.begin(), forms.end()});
  }
  graph->set(0, Kind::chance);
  for (StateId number = 1; number < vertices.size(); ++number) {
    const auto vertex = static_cast<StateId>(vertices[number] / 2);
    if (vertices[number] % 2 == 1) {
      graph->set(number, Terminal{static_cast<int>(1 + end_numbers.number(vertex))});
    } else if (counted.kind(vertex) == Kind::terminal) {
      graph->set(number, Terminal{});
    } else {
      for (const Edge edge : counted.edges(vertex)) {
        const std::uint64_t next = 2 * std::uint64_t{edge.target} + (end_numbers.find(edge.target) ? 1 : 0);
        graph->add_edge(vertices.number(next), counted.weight(edge), counted.measures(edge));
      }
      graph->set(number, Kind::chance);
    }
  }
  return {graph, 0};
}

}  // namespace

void bind_long_run(py::module_& module) {
  py::class_<LongRun>(module, "LongRun")
      .def(py::init<std::shared_ptr<Search>, const Means&>())
      .def("classes", &LongRun::classes)
      .def("visits", &LongRun::visits);
  module.def("one_trial", one_trial);
}

}  // namespace oddsmith::python
