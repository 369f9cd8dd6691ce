// Tarjan's search for strongly connected components, on an explicit stack. A component is complete only
// after all that it leads to, so its height is known the moment it is found.
#include "solver/game/explore.hpp"

#include <algorithm>

#include "solver/error.hpp"

namespace oddsmith {
namespace {

class Search {
 public:
  Search(Explorable& space, const Limits& limits, Monitor monitor)
      : space_(space), max_states_(std::min(limits.max_states, most_states_ever)), monitor_(monitor) {}

  Graph run(std::vector<StateId> roots) && {
    graph_.reserve(std::min(space_.expected_size(), max_states_));
    marks_.reserve(std::min(space_.expected_size(), max_states_));
    marks_.resize(space_.size(), unseen);
    for (const StateId root : roots) {
      if (marks_[root] == unseen) enter(root);
      while (!path_.empty()) advance();
    }
    if (monitor_.progress != nullptr) monitor_.progress->states += graph_.size();
    graph_.arrange(std::move(roots), std::move(marks_), std::move(cycles_));
    return std::move(graph_);
  }

 private:
  // A state's mark is `unseen`, then `open` plus its place among the open states, and at last its height.
  static constexpr std::uint32_t unseen = UINT32_MAX;
  static constexpr std::uint32_t open = 1U << 31;
  static_assert(16 * most_states_ever <= open, "the edges of the largest game must fit 31 bits");

  struct Frame {
    StateId state;
    std::uint32_t next = 0;      // the edge, or the row, to look at
    std::uint32_t height = 0;    // one more than that of any finished successor
    std::uint32_t low = unseen;  // the least mark of an open state that this one leads to
  };

  void enter(StateId state) {
    space_.describe(state, graph_);
    note_new_states();
    marks_[state] = open + static_cast<std::uint32_t>(path_.size() + left_.size());
    path_.push_back({state, 0, graph_.kind(state) == Kind::terminal ? 0U : 1U});
  }

  void note_new_states() {
    if (space_.size() > max_states_ || graph_.edge_count() > 16 * max_states_) {
      throw LimitError(
          message("this game is past the limit of {} states, or 16 times as many edges", max_states_),
          {message("raise {max-states}"), use_simulate()});
    }
    while (marks_.size() < space_.size()) marks_.push_back(unseen);
    monitor_.report("exploring states", marks_.size(), 0);
  }

  // Goes on with the deepest state until it meets an unseen successor, or has none left.
  void advance() {
    Frame& frame = path_.back();
    const std::optional<StateId> deeper =
        graph_.kind(frame.state) == Kind::simultaneous ? scan_rows(frame) : scan_edges(frame);
    deeper ? enter(*deeper) : leave();
  }

  static void note(Frame& frame, std::uint32_t mark) {
    if (mark < open) {
      frame.height = std::max(frame.height, mark + 1);
    } else {
      frame.low = std::min(frame.low, mark);
    }
  }

  std::optional<StateId> scan_edges(Frame& frame) {
    for (const auto edges = graph_.edges(frame.state); frame.next < edges.size(); ++frame.next) {
      const StateId target = edges[frame.next].target;
      if (marks_[target] == unseen) return target;
      note(frame, marks_[target]);
    }
    return std::nullopt;
  }

  // Where one row holds many unseen states, they wait on a stack of their own: asking for the row again
  // after each would take quadratic time.
  std::optional<StateId> scan_rows(Frame& frame) {
    const Simultaneous& moves = graph_.simultaneous(frame.state);
    for (;;) {
      for (; !waiting_.empty() && waiting_.back().first == frame.state; waiting_.pop_back()) {
        const StateId target = waiting_.back().second;
        if (marks_[target] == unseen) return target;
        note(frame, marks_[target]);
      }
      if (frame.next == moves.rows) return std::nullopt;
      row_.resize(moves.columns);
      space_.discover_row(frame.state, static_cast<int>(frame.next++), row_);
      if (marks_.size() < space_.size()) note_new_states();
      std::uint32_t highest = 0;
      for (const StateId target : row_) highest = std::max(highest, marks_[target]);
      if (highest < open) {
        note(frame, highest);
      } else {
        for (const StateId target : row_) waiting_.emplace_back(frame.state, target);
      }
    }
  }

  void leave() {
    const Frame frame = path_.back();
    path_.pop_back();
    const std::uint32_t mark = marks_[frame.state];
    if (frame.low < mark) {  // the parent is in the same component
      path_.back().low = std::min(path_.back().low, frame.low);
      path_.back().height = std::max(path_.back().height, frame.height);
      left_.push_back(frame.state);
      return;
    }
    marks_[frame.state] = frame.height;
    if (frame.low != mark) return;
    const std::size_t earlier = mark - open - path_.size();
    left_.push_back(frame.state);
    const auto component = std::span(left_).subspan(earlier);
    for (const StateId state : component) marks_[state] = frame.height;
    cycles_.emplace_back(component.begin(), component.end());
    left_.resize(earlier);
  }

  Explorable& space_;
  std::size_t max_states_;
  Monitor monitor_;
  Graph graph_;
  std::vector<std::uint32_t> marks_;
  std::vector<Frame> path_;
  std::vector<StateId> left_;                         // the open states that are no longer on the path
  std::vector<std::pair<StateId, StateId>> waiting_;  // a simultaneous state, and a successor of it
  std::vector<StateId> row_;
  std::vector<StrongComponent> cycles_;
};

}  // namespace

Graph explore(Explorable& space, std::vector<StateId> roots, const Limits& limits, Monitor monitor) {
  return Search(space, limits, monitor).run(std::move(roots));
}

Graph explore_derived(Explorable& space, std::vector<StateId> roots, Limits limits, Monitor monitor) {
  limits.max_states = std::max(2 * std::min(limits.max_states, most_states_ever), Limits().max_states);
  return explore(space, std::move(roots), limits, {nullptr, monitor.stop});
}

}  // namespace oddsmith
