// Runs a step once for every way in which its draws and decisions can fall.
//
// The calls that one run makes on `rng` are a path, kept as a stack of forks. The next run repeats the path
// up to its last fork that has a branch left, and takes that branch, as an odometer counts. All the draws
// between one decision and the next become a single vertex, so a step costs the graph little more than its
// distinct results.
#pragma once

#include <exception>
#include <functional>

#include "python/native/draft.hpp"

namespace oddsmith::python {

inline constexpr std::size_t max_forks = 1000;  // of one path

// What is traced: a user's step, or a simulator from one stop to the next.
struct Step {
  std::function<py::object(py::handle state)> run;
  std::function<StateId(py::handle result, Measures& counted)> vertex_of{};
  std::function<void(py::handle measure, py::handle amount, Measures& counted)> count{};
  std::function<void()> on_later_fork{};  // when a path forks anew, unless that is its first fork
  std::size_t max_paths = 0;
  bool compares_identity = false;  // with `is`, and so can tell apart even objects that are alike and frozen
};

class Tracer {
 public:
  // `rng` is an instance of draws_type(), and serves this tracer while it lives. With no `draft`, the paths
  // are only run.
  Tracer(Draft* draft, Step step, py::handle rng);
  ~Tracer();

  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;

  void expand(StateId vertex, py::handle state);

  // Of the chances, views and counts on the paths that were only run.
  std::uint64_t digest() const { return digest_; }

  // The methods of `rng`. An argument that was left out is null.
  py::object randint(py::handle low, py::handle high);
  py::object choose(py::handle population, py::handle weights);
  py::object choose_position(py::handle population, py::handle unused);
  py::object chance(py::handle probability, py::handle unused);
  py::object maximize(py::handle moves, py::handle view) { return decide(Call::maximize, moves, view); }
  py::object minimize(py::handle moves, py::handle view) { return decide(Call::minimize, moves, view); }
  py::object count(py::handle measure, py::handle amount);
  py::object expect_paths(py::handle paths, py::handle unused);
  py::object decisions_met(py::handle unused, py::handle also_unused) const;
  py::object has_forked(py::handle /*unused*/, py::handle /*also_unused*/) const {
    return py::bool_(calls_ > 0);
  }

  // An error of ours ends the solve, even if the step catches it.
  void note_fault() { fault_ = std::current_exception(); }

 private:
  enum class Call : std::uint8_t { randint, choose, chance, maximize, minimize };

  // What a call must have in common with the one that it repeats.
  struct Signature {
    Call call;
    std::uint64_t size;
    std::uint64_t detail;

    bool operator==(const Signature&) const = default;
  };

  struct Fork {
    Signature signature{};
    std::size_t branch = 0;
    std::size_t branches = 0;
    py::object items;                      // as they were first offered
    py::object range;                      // that they were listed from, if any
    std::vector<std::uint32_t> positions;  // of each branch among them
    std::vector<Weight> weights;           // of a draw; empty if all are alike
    Weight total;
    StateId vertex = 0;      // of a decision
    std::vector<Arc> moves;  // of a decision, as far as they have been run

    bool is_decision() const { return signature.call == Call::maximize || signature.call == Call::minimize; }
  };

  void run(py::handle state);
  bool advance();
  void arrive(StateId target);
  Arc close_draws();

  py::object sequence_of(py::handle items);
  Fork* repeated(const Signature& signature);
  Fork& new_fork(const Signature& signature);
  const Fork& draw_from(py::handle items, py::handle weights);
  void take(const Fork& fork);
  void add_branches(Fork& fork, py::handle weights);
  py::object decide(Call call, py::handle moves, py::handle view);
  static py::object picked(const Fork& fork, py::handle items);
  void require_paths(std::uint64_t paths) const;
  Nature merged_moves() const { return step_.compares_identity ? Nature::plain : Nature::record; }

  Draft* draft_;
  Step step_;
  py::handle rng_;
  ShareReader shares_;
  std::exception_ptr fault_;
  py::object last_range_;  // of the call in hand

  // These two are stacks whose entries keep their memory.
  std::vector<Fork> forks_;
  std::vector<Branches> draws_;  // before the first decision, and after each one on the path
  std::size_t depth_ = 0;
  std::size_t open_decisions_ = 0;

  StateId root_ = 0;
  bool root_decides_ = false;
  std::size_t decisions_met_ = 0;
  std::uint64_t digest_ = 0;
  std::size_t calls_ = 0;   // in this run
  bool has_drawn_ = false;  // a certainty, which is no fork
  Measures counted_;        // since its last decision that has a vertex of its own
};

// The base class of `rng`. Its methods are the hottest calls of all, so they do without pybind11's dispatch.
py::object draws_type();

}  // namespace oddsmith::python
