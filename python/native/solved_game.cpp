#include "python/native/solved_game.hpp"

#include <pybind11/stl.h>

#include "python/native/asking.hpp"
#include "solver/model/solved_model.hpp"

namespace oddsmith::python {
namespace {

// It is for one thread at a time.
class SolvedGame {
 public:
  explicit SolvedGame(const Reply& reply)
      : reply_(reply),
        control_(reply.control),
        solved_(std::get<api::Solved>(reply.result.content).report.model) {}

  const Model& model() const { return solved_->model(); }

  // The reply again, with the strategies at the decisions that have been named since.
  Reply reply(const std::vector<std::string>& notes, py::handle watch) {
    Reply again = reply_;
    auto& solved = std::get<api::Solved>(again.result.content);
    solved.setup.notes = notes;
    if (notes.empty()) run(watch, [&] { solved.report.answer = solved_->answer(); });
    return again;
  }

  py::object value(StateId state, py::handle watch) {
    Worth worth;
    run(watch, [&] { worth = solved_->evaluation().value(state); });
    return to_python(worth);
  }

  py::list move_values(StateId choice, py::handle watch) {
    std::vector<Worth> worths;
    run(watch, [&] { worths = solved_->evaluation().move_values(choice); });
    return as_list(worths);
  }

  std::vector<std::uint32_t> best_moves(StateId choice, py::handle watch) {
    if (const Policy& known = evaluated(watch).evaluation().policy(); !known.tied[choice])
      return {known.moves[choice]};
    std::vector<std::uint32_t> best;
    run(watch, [&] { best = solved_->evaluation().best_moves(choice); });
    return best;
  }

  std::uint32_t move(StateId choice, py::handle watch) {
    return evaluated(watch).evaluation().policy().moves.at(choice);
  }
  bool is_trap(StateId from, py::handle watch) { return evaluated(watch).is_trap(from); }

  py::list mixes(StateId decision, py::handle watch) {
    py::list all;
    for (const std::vector<Rational>& mix : evaluated(watch).mixes(decision)) all.append(as_list(mix));
    return all;
  }

  // Each is a player, the numbers of his views and moves so far, those of his moves, and their probabilities.
  py::list information_sets() const {
    py::list all;
    if (!model().hides_information()) return all;
    for (const Player player : {Player::maximizer, Player::minimizer}) {
      const hidden::Behaviour& behaviour = solved_->hidden_strategies().of(player);
      for (std::uint32_t set = 0; set < behaviour.sets().size(); ++set) {
        const auto& [before, sight, probabilities] = behaviour.sets()[set];
        all.append(py::make_tuple(player == Player::maximizer ? "max" : "min", behaviour.history(set),
                                  sight.moves, as_list(probabilities)));
      }
    }
    return all;
  }

 private:
  template <class Number>
  static py::list as_list(const std::vector<Number>& numbers) {
    py::list list;
    for (const Number& number : numbers) list.append(to_python(number));
    return list;
  }

  void run(py::handle watch, const std::function<void()>& work) {
    if (control_->has_stopped()) {
      const auto fresh = std::make_shared<Control>();
      const Query attached = fresh->attached({});
      solved_->restart(attached.stop, attached.progress);
      control_ = fresh;
    }
    control_->run(watch, [&] { advising_no_command(work); });
  }

  SolvedModel& evaluated(py::handle watch) {
    if (!solved_->is_evaluated()) run(watch, [&] { solved_->evaluation(); });
    return *solved_;
  }

  Reply reply_;
  std::shared_ptr<Control> control_;
  std::shared_ptr<SolvedModel> solved_;
};

std::vector<std::string> state_names(const SolvedGame& game) {
  std::vector<std::string> names;
  for (StateId state = 0; state < game.model().graph().size(); ++state)
    names.push_back(game.model().name(state));
  return names;
}

py::dict move_names(const SolvedGame& game) {
  py::dict moves;
  for (const NamedDecision& decision : game.model().named_decisions())
    moves[py::int_(decision.state)] = decision.moves;
  return moves;
}

}  // namespace

void bind_solved_game(py::module_& module) {
  py::class_<SolvedGame>(module, "SolvedGame")
      .def(py::init<const Reply&>())
      .def("reply", &SolvedGame::reply)
      .def("value", &SolvedGame::value)
      .def("move_values", &SolvedGame::move_values)
      .def("best_moves", &SolvedGame::best_moves)
      .def("move", &SolvedGame::move)
      .def("mixes", &SolvedGame::mixes)
      .def("is_trap", &SolvedGame::is_trap)
      .def("information_sets", &SolvedGame::information_sets)
      .def("state_names", state_names)
      .def("move_names", move_names)
      .def("start", [](const SolvedGame& game) { return game.model().graph().roots().front(); })
      .def("hides_information", [](const SolvedGame& game) { return game.model().hides_information(); });
}

}  // namespace oddsmith::python
