#include "solver/dp/cycles/iteration.hpp"

#include "solver/dp/arithmetic.hpp"

namespace oddsmith {
namespace {

class Iteration {
 public:
  Iteration(const Component& component, const std::function<Interval<double>(StateId)>& beyond)
      : component_(component), values_(component.size()), moves_(component.size()) {
    const Graph& graph = component.graph();
    Interval<double> range;  // of all that play can come to; it holds 0, the payoff of endless play
    for (std::uint32_t place = 0; place < component.size(); ++place) {
      const StateId state = component.state(place);
      std::vector<Link>& links = links_.emplace_back();
      for (const Edge edge : graph.edges(state)) {
        Link link{component.targets(place)[links.size()]};
        if (!graph.is_choice(state))
          link.share = Bounds<double>::share(graph.weight(edge), graph.total_weight(state));
        if (link.target == Component::outside) {
          link.target = static_cast<std::uint32_t>(values_.size());
          values_.push_back(beyond(edge.target));
          range = {std::min(range.lower, values_.back().lower), std::max(range.upper, values_.back().upper)};
        }
        links.push_back(link);
        ++link_count_;
      }
    }
    std::fill_n(values_.begin(), component.size(), range);
  }

  Iterated run(std::size_t effort) && {
    for (std::size_t spent = 0; spent < effort && std::exchange(improved_, false); spent += link_count_) {
      // Against the order of discovery, so that most successors are fresh.
      for (std::uint32_t place = component_.size(); place-- > 0;) update(place);
    }
    values_.resize(component_.size());
    return {std::move(values_), std::move(moves_)};
  }

 private:
  struct Link {
    std::uint32_t target;  // a position in values_, where the outside states follow the places
    Interval<double> share{};
  };

  bool raise(double& lower, double bound) {
    if (!(bound > lower)) return false;
    lower = bound;
    return improved_ = true;
  }

  bool cut(double& upper, double bound) {
    if (!(bound < upper)) return false;
    upper = bound;
    return improved_ = true;
  }

  // A move is noted only when it strictly improves the chooser's end. Moves so noted cannot form a ring.
  void update(std::uint32_t place) {
    Interval<double>& value = values_[place];
    const std::vector<Link>& links = links_[place];
    const Kind kind = component_.graph().kind(component_.state(place));
    Interval<double> next = kind == Kind::chance ? Interval<double>{} : values_[links[0].target];
    for (std::uint32_t move = 0; move < links.size(); ++move) {
      const Interval<double> after = values_[links[move].target];
      if (kind == Kind::chance) {
        next = next + links[move].share * after;
      } else if (kind == Kind::max_choice) {
        if (raise(value.lower, after.lower)) moves_[place] = move;
        next.upper = std::max(next.upper, after.upper);
      } else {
        if (cut(value.upper, after.upper)) moves_[place] = move;
        next.lower = std::min(next.lower, after.lower);
      }
    }
    raise(value.lower, next.lower);
    cut(value.upper, next.upper);
  }

  const Component& component_;
  std::vector<std::vector<Link>> links_;
  std::size_t link_count_ = 0;
  std::vector<Interval<double>> values_;
  std::vector<std::uint32_t> moves_;
  bool improved_ = true;
};

}  // namespace

Iterated iterate_values(const Component& component, const std::function<Interval<double>(StateId)>& beyond,
                        std::size_t effort) {
  return Iteration(component, beyond).run(effort);
}

}  // namespace oddsmith
