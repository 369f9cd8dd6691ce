#include "python/native/own_game.hpp"

#include <pybind11/stl.h>

#include "python/native/asking.hpp"
#include "python/native/node_reader.hpp"
#include "python/native/tracer.hpp"
#include "solver/error.hpp"
#include "solver/model/solved_model.hpp"

namespace oddsmith::python {
namespace {

// An outcome, the measures, the payoff, and how many plays ended so.
using CountedTrial = std::tuple<int, std::vector<std::int64_t>, double, std::uint64_t>;

class OwnGame {
 public:
  void explore_nodes(py::handle start, py::handle function, const py::list& untaken, std::size_t max_states,
                     py::handle guard) {
    NodeReader reader(states_, function, untaken);
    states_.explore(
        start, [&](StateId vertex, py::handle state) { reader.expand(vertex, state); }, max_states, guard);
  }

  void explore_steps(py::handle start, py::handle step, py::handle rng, std::size_t max_paths,
                     bool may_return_none, bool compares_identity, std::size_t max_states, py::handle guard) {
    const auto vertex_of = [&](py::handle next, Measures& /*counted*/) {
      if (next.is_none() && !may_return_none) {
        throw InputError("the step returned None, as it does where a `return` is missing",
                         {"return the next state or an outcome",
                          "if None is a state, start in it and write `return None` in full"});
      }
      states_.note_run();
      return states_.vertex_of(next);
    };
    Tracer tracer(&states_,
                  {.run = [&](py::handle state) { return call(step, state, rng); },
                   .vertex_of = vertex_of,
                   .count = std::bind_front(&States::count, &states_),
                   .max_paths = max_paths,
                   .compares_identity = compares_identity},
                  rng);
    states_.explore(
        start, [&](StateId vertex, py::handle state) { tracer.expand(vertex, state); }, max_states, guard);
  }

  // Lists the node's outcome and measures in the answer, though no play meets it.
  void mention(py::handle node) {
    if (kind_of(node) == NodeKind::outcome) states_.terminal_of(node);
    states_.measures_of(node);
  }

  Reply solve(std::string title, const Query& query, py::handle watch) {
    title_ = std::move(title);
    query_ = query;
    return ask(entry(), api::Command::answer, {}, {}, query_, watch);
  }

  Reply check(const py::dict& keywords, py::handle watch) {
    const Query query{
        .arithmetic = query_.arithmetic, .limits = query_.limits, .objective = query_.objective};
    return ask(entry(), api::Command::check, keywords, {}, query, watch);
  }

  Reply simulation(const std::vector<CountedTrial>& trials, std::uint64_t seed) {
    Tally tally;
    for (const auto& [outcome, measures, payoff, count] : trials) {
      tally.entries.push_back({{outcome, Measures(measures.begin(), measures.end()), payoff}, count});
      tally.trials += count;
    }
    const std::shared_ptr<const api::GameEntry> game = entry();
    const Query query{.arithmetic = query_.arithmetic, .objective = query_.objective};
    return {nullptr,
            game,
            {game->name(),
             api::Simulation{game->set_up({game->options(), {}}), query, {}, tally.trials, seed, tally}}};
  }

  // Each is a vertex, its name, and the names of each player's moves.
  void name_decisions(
      const std::vector<std::tuple<StateId, std::string, std::vector<std::vector<std::string>>>>& all) {
    std::vector<NamedDecision> named;
    named.reserve(all.size());
    for (const auto& [vertex, name, moves] : all) named.push_back({vertex, name, moves});
    states_.name_decisions(std::move(named));
  }

  // Each decision in a state: its vertex, the moves that the user listed, the positions of the distinct ones,
  // and whether draws come before it.
  py::list decisions_in(StateId state) const {
    py::list all;
    for (const States::Decision& decision : states_.decisions_in(state)) {
      const States::Menu& menu = states_.menu_of(decision);
      all.append(py::make_tuple(decision.vertex, menu.moves, menu.positions, decision.follows_draws));
    }
    return all;
  }

  // The kind of a vertex of a step, its outcome and payoff if it has them, its own measures, and its edges.
  py::tuple vertex(StateId id) const {
    const auto listed = [](const Measures& measures) {
      return std::vector(measures.begin(), measures.end());
    };
    if (graph_.kind(id) == Kind::terminal) {
      const Terminal& end = graph_.terminal(id);
      return py::make_tuple("outcome", py::make_tuple(py::make_tuple(end.outcome, to_python(end.payoff),
                                                                     listed(end.measures))));
    }
    py::list edges;
    for (const Edge edge : graph_.edges(id))
      edges.append(py::make_tuple(edge.target, to_python(graph_.weight(edge).integer()),
                                  listed(graph_.measures(edge))));
    return py::make_tuple(graph_.is_choice(id) ? "choice" : "chance", edges);
  }

  const States& states() const { return states_; }
  std::vector<StateId> find_equal(py::handle value) { return states_.find_equal(value); }
  bool has_endings() const { return !graph_.terminals().empty(); }

 private:
  std::shared_ptr<const api::GameEntry> entry() const {
    Schema schema = states_.schema();
    if (const std::optional<std::size_t> objective = objective_of(schema, query_))
      schema.objective = schema.measures[*objective];
    const auto solve = [model = model_](const Query& query) {
      api::Report report;
      advising_no_command([&] {
        require_states(static_cast<double>(model->graph().size()), query.limits);
        report.model = std::make_shared<SolvedModel>(model, query);
        report.answer = report.model->answer();
      });
      return report;
    };
    return std::make_shared<AdHocGame>("graph", [title = title_, schema, solve](api::Parameters parameters) {
      return api::Setup{std::move(parameters), title, schema, solve};
    });
  }

  std::shared_ptr<States> model_ = std::make_shared<States>();
  States& states_ = *model_;
  const Graph& graph_ = states_.graph();
  std::string title_;
  Query query_;
};

Reply solve_own(OwnGame& game, std::string title, Arithmetic arithmetic, bool distributions,
                std::string objective, std::string given, std::size_t max_states, std::size_t max_bytes,
                py::handle watch) {
  return game.solve(std::move(title),
                    {.arithmetic = arithmetic,
                     .distributions = distributions,
                     .limits = {std::max({max_states, game.states().size(), Limits().max_states}), max_bytes},
                     .objective = std::move(objective),
                     .given = std::move(given)},
                    watch);
}

}  // namespace

void bind_own_game(py::module_& module) {
  py::enum_<Arithmetic>(module, "Arithmetic")
      .value("auto", Arithmetic::automatic)
      .value("exact", Arithmetic::exact)
      .value("bounds", Arithmetic::bounds);
  py::class_<OwnGame>(module, "Game")
      .def(py::init())
      .def("explore_nodes", &OwnGame::explore_nodes)
      .def("explore_steps", &OwnGame::explore_steps)
      .def("mention", &OwnGame::mention)
      .def("solve", solve_own)
      .def("check", &OwnGame::check)
      .def("simulation", &OwnGame::simulation)
      .def("name_decisions", &OwnGame::name_decisions)
      .def("view", [](const OwnGame& game, hidden::ViewId view) { return game.states().view(view); })
      .def("move", [](const OwnGame& game, hidden::MoveId move) { return game.states().move(move); })
      .def("decisions_in", &OwnGame::decisions_in)
      .def("vertex", &OwnGame::vertex)
      .def("player_at",
           [](const OwnGame& game, StateId choice) {
             return game.states().graph().kind(choice) == Kind::max_choice ? "max" : "min";
           })
      .def("has_endings", &OwnGame::has_endings)
      .def("has_payoffs", [](const OwnGame& game) { return game.states().has_payoffs(); })
      .def("find_equal", &OwnGame::find_equal)
      .def("state_at", [](const OwnGame& game, StateId vertex) { return game.states().state_at(vertex); })
      .def("find", [](const OwnGame& game, py::handle state) { return game.states().find(state); })
      .def("state", [](const OwnGame& game, std::uint32_t number) { return game.states().state(number); })
      .def("state_in_hand", [](const OwnGame& game) { return game.states().state_in_hand(); })
      .def("state_count", [](const OwnGame& game) { return game.states().state_count(); })
      .def("decision_count", [](const OwnGame& game) { return game.states().decisions().size(); })
      .def("outcomes", [](const OwnGame& game) { return game.states().schema().outcomes; })
      .def("measures", [](const OwnGame& game) { return game.states().schema().measures; });
}

}  // namespace oddsmith::python
