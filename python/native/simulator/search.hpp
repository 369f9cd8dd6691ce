// Finds the states of a simulator, the likely ones first. A state is a snapshot at one of its stops.
#pragma once

#include <algorithm>
#include <deque>

#include "python/native/draft.hpp"
#include "python/native/simulator/snapshots.hpp"

namespace oddsmith::python {

class Search : public Draft {
 public:
  // Vertex 0 has outcome 0, which is that of all that is not yet explored.
  static constexpr StateId start = 1;

  // `machine` is a Play of _exact/play.py. `forms` are those of the first state's counters.
  Search(std::shared_ptr<Snapshots> snapshots, py::object machine, std::string_view first,
         const std::vector<std::int64_t>& forms, std::size_t max_paths, bool compares_identity);

  // Goes on until all is explored, and then returns true, or until one of these has been passed.
  bool explore(py::handle rng, std::size_t work, std::size_t states);

  // Whether a few random plays all end without leaving what has been explored.
  bool seems_explored() const;

  // Drops what only exploring needs.
  void finish();

  // It has the forms of the counters in place of measures.
  const Graph& graph() const { return counted_; }
  bool is_complete() const { return is_complete_; }
  bool has_counted() const { return has_counted_; }
  std::size_t work() const { return work_; }
  std::size_t state_count() const { return vertices_.size(); }
  std::string_view state(std::uint32_t number) const { return states_.values().at(number); }
  StateId vertex_of_state(std::uint32_t number) const { return vertices_.at(number); }
  bool is_expanded(std::uint32_t state) const { return statuses_.at(state) == Status::expanded; }
  std::size_t waiting_count() const {
    return std::ranges::count(statuses_, Status::postponed) + queue_.size();
  }

  // Whether play goes on from both in the same way, so that it does not matter which it is in.
  bool go_on_alike(std::uint32_t state, std::uint32_t other) const;

 private:
  enum class Status : std::uint8_t { postponed, queued, expanded };

  py::object run(py::handle go_on);
  StateId vertex_of(py::handle reached, Measures& counted);
  StateId state_vertex(std::string_view bytes);
  void spread(StateId vertex, long double mass);
  void lower_threshold();

  std::shared_ptr<Snapshots> snapshots_;
  py::object machine_;
  std::size_t max_paths_;
  bool compares_identity_;
  Graph counted_;
  Numbering<std::string> states_;
  std::vector<StateId> endings_{0};  // their vertices
  std::size_t work_ = 0;             // about one for each run
  bool has_counted_ = false;
  bool is_complete_ = false;

  // By state. A mass is about the probability of coming to it.
  std::vector<StateId> vertices_;
  std::vector<long double> masses_;
  std::vector<Status> statuses_;

  std::deque<std::uint32_t> queue_;
  std::vector<std::uint32_t> postponed_;  // while their masses are below the threshold
  long double threshold_ = 1e-12L;
};

}  // namespace oddsmith::python
