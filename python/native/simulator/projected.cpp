#include "python/native/simulator/projected.hpp"

#include <pybind11/stl.h>

#include "python/native/simulator/means.hpp"
#include "solver/dp/cycles/component.hpp"
#include "solver/dp/cycles/survey.hpp"
#include "solver/dp/moments.hpp"
#include "solver/dp/totals_by_ending.hpp"

namespace oddsmith::python {
namespace {

using Numbers = std::vector<std::int64_t>;

// A game of pure chance. Its outcomes are numbers, and endless play is the one after them.
struct Projected {
  Graph graph;
  std::size_t outcomes = 0;
  std::vector<Numbers> first_worths;

  Answer answer(Query query, std::optional<int> given) const {
    if (given) query.given = std::to_string(*given);
    return answer_of_chain(graph, outcomes, query);
  }
};

// Each ending has its outcome, and for each measure a constant and the factors of its counters.
std::optional<Projected> projected(const Counted& counted,
                                   const std::vector<std::tuple<int, Numbers, std::vector<Numbers>>>& wanted,
                                   std::size_t outcomes, const Means& means) {
  std::vector<Ending> endings;
  for (const auto& [outcome, constants, factors] : wanted) {
    Ending& ending = endings.emplace_back(Ending{{outcome, 0, Measures(constants.begin(), constants.end())}});
    for (const Numbers& each : factors) ending.factors.emplace_back(each.begin(), each.end());
  }
  std::optional<Projection> projection = means.run([&](const Query& query) {
    return project(*counted.graph, counted.start, endings, query.limits, query.monitor());
  });
  if (!projection) return std::nullopt;
  Projected chain{std::move(projection->graph), outcomes, {}};
  for (const Measures& worths : projection->first_worths)
    chain.first_worths.emplace_back(worths.begin(), worths.end());
  return chain;
}

// The outcomes' probabilities and the measures' means. An infinite mean is None.
py::tuple odds(const Projected& chain, std::optional<int> given, const Means& means) {
  const Answer answer = means.run([&](const Query& query) { return chain.answer(query, given); });
  py::list outcomes;
  py::list averages;
  for (const Value& probability : answer.outcomes) outcomes.append(to_python(probability));
  for (const std::optional<Value>& mean : answer.means) averages.append(mean ? to_python(*mean) : py::none());
  return py::make_tuple(outcomes, averages);
}

// Of the first measure, as far as `last_total`, or else until less than `tail` is left.
py::dict distribution(const Projected& chain, std::optional<int> given, double tail,
                      std::optional<std::int64_t> last_total, const Means& means) {
  const Answer answer = means.run([&](Query query) {
    query.distributions = true;
    query.tail = tail;
    query.last_total = last_total;
    return chain.answer(query, given);
  });
  py::dict chances;
  for (const auto& [total, probability] : answer.distributions.front().values)
    chances[py::int_(total)] = to_python(probability);
  return chances;
}

py::tuple totals(const Projected& chain, double tail, const Means& means) {
  const TotalsByEnding listed = means.run([&](Query query) {
    query.tail = tail;
    return totals_by_ending(chain.graph, query);
  });
  py::list entries;
  for (const auto& [outcome, totals, probability] : listed.entries)
    entries.append(py::make_tuple(outcome, Numbers(totals.begin(), totals.end()), to_python(probability)));
  return py::make_tuple(entries, listed.is_cut, listed.are_lower_bounds);
}

py::object square(const Projected& chain, int outcome, const Means& means) {
  return to_python(
      means.run([&](const Query& query) { return mean_square(chain.graph, 0, outcome, query); }));
}

// Whether the first measure rises, and whether it falls, on cycles.
std::pair<bool, bool> growth(const Projected& chain) {
  const Growth first = survey_cycles(chain.graph, {{never_ends}, {"first"}}).growth.front();
  return {first.rises, first.falls};
}

bool may_be_endless(const Projected& chain) {
  return std::ranges::any_of(chain.graph.cycles(), [&](const StrongComponent& cycle) {
    return Component(chain.graph, cycle).is_closed();
  });
}

}  // namespace

void bind_projected(py::module_& module) {
  py::class_<Means>(module, "Means").def(py::init<Arithmetic, std::size_t, std::size_t, py::object>());
  py::class_<Counted>(module, "Counted").def("project", projected).def("endings", [](const Counted& counted) {
    std::set<int> reached;
    for (const Terminal& ending : counted.graph->terminals()) reached.insert(ending.outcome);
    return reached;
  });
  py::class_<Projected>(module, "Projected")
      .def_readonly("first_worths", &Projected::first_worths)
      .def("odds", odds)
      .def("distribution", distribution)
      .def("totals", totals)
      .def("mean_square", square)
      .def("growth", growth)
      .def("may_be_endless", may_be_endless);
}

}  // namespace oddsmith::python
