#include "solver/game/graph.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace oddsmith {

struct Graph::LabelView {
  const Weight& weight;
  const Measures& measures;

  operator Label() const { return {weight, measures}; }

  friend bool operator==(const Label& a, const LabelView& b) {
    return a.weight == b.weight &&
           std::ranges::equal(a.measures, b.measures, [](auto x, auto y) { return x == y; });
  }

  std::uint64_t hash() const { return hash_of_measures(measures, weight.hash()); }
};

std::uint64_t Graph::Label::hash() const { return LabelView{weight, measures}.hash(); }

void Graph::reserve(std::size_t states) {
  vertices_.reserve(states);
  edges_.reserve(2 * states);
}

void Graph::add_edge(StateId target, const Weight& weight, const Measures& measures) {
  open_total_ += weight;
  std::uint32_t& last = last_labels_[(edges_.size() - first_open_edge_) % last_labels_.size()];
  edges_.push_back({target, labels_.number_after(last, LabelView{weight, measures})});
}

void Graph::set(StateId state, Kind kind) {
  if (edges_.size() == first_open_edge_)
    throw std::invalid_argument("a state that is not terminal has no way on");
  has_choices_ |= kind != Kind::chance;
  close(state, kind, kind == Kind::chance ? totals_.number_after(last_total_, open_total_) : 0);
}

void Graph::set(StateId state, Terminal terminal) {
  close(state, Kind::terminal, terminals_.size());
  terminals_.push_back(std::move(terminal));
}

void Graph::set(StateId state, Simultaneous simultaneous) {
  if (simultaneous.rows == 0 || simultaneous.columns == 0)
    throw std::invalid_argument("a player has no move");
  close(state, Kind::simultaneous, simultaneous_.size());
  simultaneous_.push_back(std::move(simultaneous));
}

void Graph::close(StateId state, Kind kind, std::size_t detail) {
  while (state >= vertices_.size()) vertices_.emplace_back();
  vertices_[state] = {static_cast<std::uint32_t>(first_open_edge_),
                      static_cast<std::uint32_t>(edges_.size() - first_open_edge_),
                      static_cast<std::uint32_t>(detail), static_cast<std::uint32_t>(kind)};
  first_open_edge_ = edges_.size();
  open_total_ = 0;
}

void Graph::arrange(std::vector<StateId> roots, std::vector<std::uint32_t> heights,
                    std::vector<StrongComponent> cycles) {
  roots_ = std::move(roots);
  heights_ = std::move(heights);
  cycles_ = std::move(cycles);
  std::ranges::stable_sort(cycles_, {}, [&](const StrongComponent& cycle) { return height(cycle.front()); });

  places_.assign(cycles_.empty() ? 0 : size(), no_place);
  for (const StrongComponent& cycle : cycles_) {
    for (std::uint32_t place = 0; place < cycle.size(); ++place) places_[cycle[place]] = place;
  }
  layer_starts_.assign(std::ranges::max(heights_) + 2, 0);
  for (StateId state = 0; state < size(); ++state) {
    if (!is_on_cycle(state)) ++layer_starts_[height(state) + 1];
  }
  std::partial_sum(layer_starts_.begin(), layer_starts_.end(), layer_starts_.begin());
  std::vector<std::uint32_t> next = layer_starts_;
  by_layer_.resize(layer_starts_.back());
  for (StateId state = 0; state < size(); ++state) {
    if (!is_on_cycle(state)) by_layer_[next[height(state)]++] = state;
  }
}

void Graph::renumber(std::span<const StateId> numbers) {
  std::vector<Vertex> vertices(size());
  std::vector<std::uint32_t> heights(size());
  for (StateId state = 0; state < size(); ++state) {
    vertices[numbers[state]] = vertices_[state];
    heights[numbers[state]] = heights_[state];
  }
  vertices_ = std::move(vertices);
  for (Edge& edge : edges_) edge.target = numbers[edge.target];
  for (StateId& root : roots_) root = numbers[root];
  for (StrongComponent& cycle : cycles_) {
    for (StateId& state : cycle) state = numbers[state];
  }
  arrange(std::move(roots_), std::move(heights), std::move(cycles_));
}

std::size_t Graph::most_measures() const {
  std::size_t most = 0;
  for (const Label& label : labels_.values()) most = std::max(most, label.measures.size());
  for (const Terminal& terminal : terminals_) most = std::max(most, terminal.measures.size());
  for (const Simultaneous& moves : simultaneous_) most = std::max(most, moves.measures.size());
  return most;
}

Layer Graph::layer(std::size_t height) const {
  const auto cycles = std::ranges::equal_range(
      cycles_, height, {},
      [&](const StrongComponent& cycle) -> std::size_t { return heights_[cycle.front()]; });
  return {{by_layer_.data() + layer_starts_[height], by_layer_.data() + layer_starts_[height + 1]},
          {cycles.begin(), cycles.end()}};
}

}  // namespace oddsmith
