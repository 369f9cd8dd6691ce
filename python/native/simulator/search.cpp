#include "python/native/simulator/search.hpp"

#include <algorithm>
#include <random>

#include "python/native/tracer.hpp"
#include "solver/number/interval.hpp"

namespace oddsmith::python {

Search::Search(std::shared_ptr<Snapshots> snapshots, py::object machine, std::string_view first,
               const std::vector<std::int64_t>& forms, std::size_t max_paths, bool compares_identity)
    : snapshots_(std::move(snapshots)),
      machine_(std::move(machine)),
      max_paths_(max_paths),
      compares_identity_(compares_identity) {
  graph_ = &counted_;
  set_terminal(new_vertex(absent), {});
  new_vertex(absent);
  counted_.add_edge(state_vertex(first), 1, {forms.begin(), forms.end()});
  counted_.set(start, Kind::chance);
  masses_[0] = 1;
}

bool Search::explore(py::handle rng, std::size_t work, std::size_t states) {
  const py::object go_on = machine_.attr("go_on");
  Tracer tracer(this,
                {.run = [&](py::handle /*state*/) { return run(go_on); },
                 .vertex_of = std::bind_front(&Search::vertex_of, this),
                 .on_later_fork = [&] { machine_.attr("note_fork")(); },
                 .max_paths = max_paths_,
                 .compares_identity = compares_identity_},
                rng);
  while (work_ <= work && state_count() <= states) {
    if (queue_.empty()) lower_threshold();
    if (queue_.empty()) break;
    in_hand_ = queue_.front();
    queue_.pop_front();
    statuses_[in_hand_] = Status::expanded;
    tracer.expand(vertices_[in_hand_], {});
    spread(vertices_[in_hand_], masses_[in_hand_]);
    handle_signals();
  }
  counted_.extend(vertex_count());
  return is_complete_ = queue_.empty() && std::ranges::all_of(postponed_, [&](std::uint32_t state) {
                          return statuses_[state] == Status::expanded;
                        });
}

// The machine returns its stack at a stop, or the number of an ending with its counters.
py::object Search::run(py::handle go_on) {
  py::object reached = call(go_on, snapshots_->restore(states_[in_hand_]));
  while (PyList_Check(reached.ptr()) && !snapshots_->take(reached)) reached = call(go_on, reached);
  if (PyTuple_Check(reached.ptr())) snapshots_->take(items_of(reached)[1], false);
  work_ += 1 + (states_[in_hand_].size() + snapshots_->bytes().size()) / 128;
  return reached;
}

StateId Search::vertex_of(py::handle reached, Measures& counted) {
  if (!snapshots_->counters().changes_nothing()) {
    counted = snapshots_->counters().words();
    has_counted_ = true;
  }
  if (PyList_Check(reached.ptr())) return state_vertex(snapshots_->bytes());
  const auto ending = py::handle(items_of(reached)[0]).cast<std::size_t>();
  while (endings_.size() <= ending) {
    const Terminal terminal{static_cast<int>(endings_.size())};
    set_terminal(endings_.emplace_back(new_vertex(absent)), terminal);
  }
  return endings_[ending];
}

StateId Search::state_vertex(std::string_view bytes) {
  const std::uint32_t state = states_.number_by(bytes);
  if (state == vertices_.size()) {
    vertices_.push_back(new_vertex(state));
    masses_.push_back(0);
    statuses_.push_back(Status::postponed);
    postponed_.push_back(state);
  }
  return vertices_[state];
}

// A player may take any move, so each gets all of the mass.
void Search::spread(StateId vertex, long double mass) {
  for (const Edge edge : counted_.edges(vertex)) {
    const std::uint32_t state = state_of(edge.target);
    if (state == absent) continue;
    const long double share =
        counted_.is_choice(vertex)
            ? 1
            : quotient<long double>(counted_.weight(edge), counted_.total_weight(vertex));
    if (vertices_[state] != edge.target) {
      spread(edge.target, mass * share);
    } else if (masses_[state] = std::min(1.0L, masses_[state] + mass * share);
               statuses_[state] == Status::postponed && masses_[state] >= threshold_) {
      statuses_[state] = Status::queued;
      queue_.push_back(state);
    }
  }
}

void Search::lower_threshold() {
  std::erase_if(postponed_, [&](std::uint32_t state) { return statuses_[state] != Status::postponed; });
  long double most = 0;
  for (const std::uint32_t state : postponed_) most = std::max(most, masses_[state]);
  threshold_ = std::min(threshold_, most * std::min(1e-3L, std::pow(most, 0.1L)));
  for (const std::uint32_t state : postponed_) {
    if (masses_[state] < threshold_) continue;
    statuses_[state] = Status::queued;
    queue_.push_back(state);
  }
}

bool Search::seems_explored() const {
  std::mt19937_64 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same game must take the same course
  for (int plays = 0, steps = 0; plays < 500 && steps < 200'000; ++plays) {
    StateId at = start;
    for (int length = 0; counted_.kind(at) != Kind::terminal && length < 20'000; ++length, ++steps) {
      auto left = std::generate_canonical<double, 53>(random);
      const StateId from = at;
      for (const Edge edge : counted_.edges(from)) {
        at = edge.target;
        left -= counted_.is_choice(from)
                    ? 1.0 / static_cast<double>(counted_.edges(from).size())
                    : quotient<double>(counted_.weight(edge), counted_.total_weight(from));
        if (left < 0) break;
      }
    }
    if (counted_.kind(at) == Kind::terminal && counted_.terminal(at).outcome == 0) return false;
  }
  return true;
}

bool Search::go_on_alike(std::uint32_t state, std::uint32_t other) const {
  const auto is_alike = [&](Edge a, Edge b) {
    return a.target == b.target && counted_.weight(a) == counted_.weight(b);
  };
  return std::ranges::equal(counted_.edges(vertices_.at(state)), counted_.edges(vertices_.at(other)),
                            is_alike);
}

void Search::finish() {
  snapshots_.reset();
  machine_ = {};
  states_ = {};
  masses_ = {};
  queue_ = {};
  postponed_ = {};
}

}  // namespace oddsmith::python
