#include "python/native/own_game.hpp"

#include <pybind11/stl.h>

#include <algorithm>
#include <unordered_set>

#include "models/graph/ranked_moves.hpp"
#include "python/native/asking.hpp"
#include "python/native/node_reader.hpp"
#include "python/native/stakes.hpp"
#include "python/native/tracer.hpp"
#include "solver/dp/evaluation.hpp"
#include "solver/hidden/equilibrium.hpp"
#include "solver/hidden/sequence_form.hpp"

namespace oddsmith::python {
namespace {

using Names = std::vector<std::string>;

// A decision's vertex, its name, and the names of each player's moves.
using NamedDecision = std::tuple<StateId, std::string, std::vector<Names>>;

// An outcome, the measures, the payoff, and how many plays ended so.
using CountedTrial = std::tuple<int, std::vector<std::int64_t>, double, std::uint64_t>;

// The ways out of an error, but for commands that only the catalogue's games have.
template <class Refusal>
[[noreturn]] void refuse_without_commands(const Refusal& error) {
  std::vector<Message> ways_out = error.ways_out();
  std::erase_if(ways_out,
                [](const Message& way) { return std::ranges::any_of(way.mentions(), &Mention::is_command); });
  throw Refusal(error.cause(), ways_out);
}

class OwnGame : public std::enable_shared_from_this<OwnGame> {
 public:
  void explore_nodes(py::handle start, py::handle function, const py::list& untaken, std::size_t max_states,
                     py::handle guard) {
    NodeReader reader(states_, function, untaken);
    graph_ = states_.explore(
        start, [&](StateId vertex, py::handle state) { reader.expand(vertex, state); }, max_states, guard);
  }

  void explore_steps(py::handle start, py::handle step, py::handle rng, std::size_t max_paths,
                     bool may_return_none, bool compares_identity, std::size_t max_states, py::handle guard) {
    Tracer tracer(&states_, {step, max_paths, may_return_none, compares_identity}, rng);
    graph_ = states_.explore(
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
    run(watch, [&] {
      require_stakes();
      if (states_.hides_information()) {
        equilibrium_ =
            hidden::find_equilibrium(graph_, states_, states_, states_.schema(), control_->attached(query_));
        answer_ = hidden::named_answer(*equilibrium_, states_, query_.limits);
      } else {
        answer_ = evaluation().answer(0);
      }
    });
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

  // The answer's reply with the strategies of these decisions, which cost a name for every state and move.
  Reply with_strategies(Reply reply, const std::vector<NamedDecision>& decisions, const Names& notes,
                        py::handle watch) {
    auto& [setup, report, cross_check] = std::get<api::Solved>(reply.result.content);
    setup.notes = notes;
    if (!decisions.empty()) run(watch, [&, &answer = report.answer] { add_strategies(decisions, answer); });
    return reply;
  }

  py::object value(StateId vertex, py::handle watch) {
    Worth worth;
    run(watch, [&] { worth = evaluation().value(vertex); });
    return to_python(worth);
  }

  py::list move_values(StateId choice, py::handle watch) {
    std::vector<Worth> worths;
    run(watch, [&] { worths = evaluation().move_values(choice); });
    py::list values;
    for (const Worth& worth : worths) values.append(to_python(worth));
    return values;
  }

  std::vector<std::uint32_t> best_moves(StateId choice, py::handle watch) {
    if (const Policy& known = policy(watch); !known.tied[choice]) return {known.moves[choice]};
    std::vector<std::uint32_t> best;
    run(watch, [&] { best = evaluation().best_moves(choice); });
    return best;
  }

  std::uint32_t move(StateId choice, py::handle watch) { return policy(watch).moves.at(choice); }

  // The row's and the column's probabilities.
  py::list mixes(StateId vertex, py::handle watch) {
    policy(watch);
    py::list both;
    for (const std::vector<Rational>& mix : played_mixes(vertex)) both.append(as_list(mix));
    return both;
  }

  // Whether play that follows the strategies from here can still reach an outcome.
  bool can_end(StateId from, py::handle watch) {
    const Policy& played = policy(watch);
    std::unordered_set<StateId> seen{from};
    for (std::vector<StateId> waiting{from}; !waiting.empty();) {
      const StateId vertex = waiting.back();
      waiting.pop_back();
      if (graph_.kind(vertex) == Kind::terminal) return true;
      for (const StateId next : played_successors(vertex, played)) {
        if (seen.insert(next).second) waiting.push_back(next);
      }
    }
    return false;
  }

  // Each is a player, his history, his moves and their probabilities.
  py::list information_sets() const {
    py::list all;
    if (!equilibrium_) return all;
    for (const Player player : hidden::both_players) {
      const hidden::Behaviour& behaviour = equilibrium_->of(player);
      for (std::uint32_t set = 0; set < behaviour.sets().size(); ++set) {
        py::list history;
        for (const std::uint32_t item : behaviour.history(set))
          history.append(history.size() % 2 == 0 ? states_.view(item) : states_.move(item));
        const auto& [before, sight, probabilities] = behaviour.sets()[set];
        py::list moves;
        for (const hidden::MoveId move : sight.moves) moves.append(states_.move(move));
        all.append(py::make_tuple(player == Player::maximizer ? "max" : "min", py::tuple(history), moves,
                                  as_list(probabilities)));
      }
    }
    return all;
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
  static py::list as_list(const std::vector<Rational>& numbers) {
    py::list list;
    for (const Rational& number : numbers) list.append(to_python(number));
    return list;
  }

  // Work that was stopped leaves its stop token spent, and so the evaluation that holds it.
  void run(py::handle watch, const std::function<void()>& work) {
    if (control_->has_stopped()) {
      evaluation_.reset();
      control_ = std::make_unique<Control>();
    }
    try {
      control_->run(watch, work);
    } catch (const LimitError& error) {
      refuse_without_commands(error);
    }
  }

  Evaluation& evaluation() {
    if (!evaluation_)
      evaluation_ =
          std::make_unique<Evaluation>(graph_, states_, states_.schema(), control_->attached(query_));
    return *evaluation_;
  }

  const Policy& policy(py::handle watch) {
    if (!evaluation_) run(watch, [&] { evaluation(); });
    return evaluation_->policy();
  }

  std::vector<std::vector<Rational>> played_mixes(StateId vertex) const {
    const Policy& played = evaluation_->policy();
    if (graph_.is_choice(vertex))
      return {probabilities({{played.moves[vertex], 1}}, graph_.edges(vertex).size())};
    const Simultaneous& moves = graph_.simultaneous(vertex);
    return {probabilities(played.play(vertex).row, moves.rows),
            probabilities(played.play(vertex).column, moves.columns)};
  }

  std::vector<StateId> played_successors(StateId vertex, const Policy& played) const {
    if (graph_.is_choice(vertex)) return {graph_.edges(vertex)[played.moves[vertex]].target};
    std::vector<StateId> successors;
    for (const Edge edge : graph_.edges(vertex)) successors.push_back(edge.target);
    if (graph_.kind(vertex) != Kind::simultaneous) return successors;
    std::vector<StateId> cells(graph_.simultaneous(vertex).columns);
    for (const WeightedMove& row : played.play(vertex).row) {
      states_.row(vertex, static_cast<int>(row.move), cells);
      for (const WeightedMove& column : played.play(vertex).column) successors.push_back(cells[column.move]);
    }
    return successors;
  }

  void add_strategies(const std::vector<NamedDecision>& decisions, Answer& answer) {
    const std::vector<bool> reached = evaluation().reached(0);
    for (const auto& [vertex, name, moves] : decisions) {
      const std::vector<std::vector<Rational>> mixes = played_mixes(vertex);
      const Names players = mixes.size() == 1 ? Names{""} : Names{"row", "column"};
      for (std::size_t p = 0; p < mixes.size(); ++p) {
        Strategy& strategy = answer.strategies.emplace_back(Strategy{name, players[p]});
        strategy.is_reached = reached[vertex];
        for (std::size_t m = 0; m < mixes[p].size(); ++m)
          strategy.moves.emplace_back(moves.at(p).at(m), mixes[p][m]);
      }
      if (vertex == graph_.roots().front() && graph_.is_choice(vertex))
        answer.moves = graph::ranked_moves(evaluation(), graph_, moves.at(0));
    }
  }

  // With nothing to play for, every move is as good as any other, and the odds would be those of the first.
  void require_stakes() const {
    if (!query_.objective.empty() || states_.has_payoffs() || !graph_.has_decisions()) return;
    const std::optional<StateId> decision = decision_that_matters(graph_, states_);
    if (!decision) return;
    throw InputError(
        message(
            "state {}: a player chooses there, but has nothing to play for, since no outcome has a payoff",
            states_.name(*decision)),
        {"give one, as in outcome(\"win\", 1)", message("name a measure to play for with {objective}")});
  }

  // A check needs more than the answer holds, and has the game solved again.
  Answer answer_to(const Query& query) {
    if (!query.law) return answer_;
    require_states(static_cast<double>(graph_.size()), query.limits);
    if (equilibrium_)
      return hidden::find_equilibrium(graph_, states_, states_, states_.schema(), query).answer;
    return Evaluation(graph_, states_, states_.schema(), query).answer(0);
  }

  std::shared_ptr<const api::GameEntry> entry() {
    return std::make_shared<AdHocGame>("graph", [self = shared_from_this()](api::Parameters parameters) {
      return api::Setup{.parameters = std::move(parameters),
                        .title = self->title_,
                        .schema = self->answer_.schema,
                        .solve = [self](const Query& query) { return api::Report{self->answer_to(query)}; }};
    });
  }

  States states_;
  Graph graph_;
  std::string title_;
  Query query_;
  std::unique_ptr<Control> control_ = std::make_unique<Control>();
  std::unique_ptr<Evaluation> evaluation_;
  std::optional<hidden::Equilibrium> equilibrium_;
  Answer answer_;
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
  py::class_<OwnGame, std::shared_ptr<OwnGame>>(module, "Game")
      .def(py::init())
      .def("explore_nodes", &OwnGame::explore_nodes)
      .def("explore_steps", &OwnGame::explore_steps)
      .def("mention", &OwnGame::mention)
      .def("solve", solve_own)
      .def("check", &OwnGame::check)
      .def("simulation", &OwnGame::simulation)
      .def("with_strategies", &OwnGame::with_strategies)
      .def("value", &OwnGame::value)
      .def("move_values", &OwnGame::move_values)
      .def("best_moves", &OwnGame::best_moves)
      .def("move", &OwnGame::move)
      .def("mixes", &OwnGame::mixes)
      .def("can_end", &OwnGame::can_end)
      .def("information_sets", &OwnGame::information_sets)
      .def("decisions_in", &OwnGame::decisions_in)
      .def("vertex", &OwnGame::vertex)
      .def("has_endings", &OwnGame::has_endings)
      .def("has_payoffs", [](const OwnGame& game) { return game.states().has_payoffs(); })
      .def("find_equal", &OwnGame::find_equal)
      .def("state_at", [](const OwnGame& game, StateId vertex) { return game.states().state_at(vertex); })
      .def("find", [](const OwnGame& game, py::handle state) { return game.states().find(state); })
      .def("state", [](const OwnGame& game, std::uint32_t number) { return game.states().state(number); })
      .def("state_in_hand", [](const OwnGame& game) { return game.states().state_in_hand(); })
      .def("state_count", [](const OwnGame& game) { return game.states().state_count(); })
      .def("decision_count", [](const OwnGame& game) { return game.states().decisions().size(); })
      .def("hides_information", [](const OwnGame& game) { return game.states().hides_information(); })
      .def("outcomes", [](const OwnGame& game) { return game.states().schema().outcomes; })
      .def("measures", [](const OwnGame& game) { return game.states().schema().measures; });
}

}  // namespace oddsmith::python
