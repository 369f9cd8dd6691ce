#include "solver/dp/cycles/elimination.hpp"

#include <map>
#include <queue>

namespace oddsmith {
namespace {

// `part` is one of the terms that were added to make `total`.
// A plain quotient would count the part's error twice, which along a line of states compounds.
template <class Float>
Interval<Float> share_of(const Interval<Float>& part, const Interval<Float>& total,
                         const Interval<Float>& inverse_of_total) {
  if (!(part.lower > 0) || !total.finite()) return part * inverse_of_total;
  const Float least_of_rest = std::max<Float>(0, below(total.lower - part.lower));
  const Float most_of_rest = above(total.upper - part.upper);
  return {below(part.lower / above(part.lower + most_of_rest)),
          above(part.upper / std::max(part.upper, below(part.upper + least_of_rest)))};
}

}  // namespace

// The chain on the places not yet removed.
template <class Numbers>
class Elimination<Numbers>::Remainder {
 public:
  Remainder(const Component& component, const Limits& limits) : places_(component.size()), budget_(limits) {
    component.visit_steps({}, [&](const Component::Step& step) {
      const Number probability = Numbers::share(step.weight, step.total);
      Place& source = places_[step.source];
      if (step.target == Component::outside) {
        source.leaves = source.leaves + probability;
      } else {
        link(step.source, step.target, probability, source.to.end());
      }
    });
    for (std::uint32_t place = 0; place < component.size(); ++place) enqueue(place);
  }

  Pivot remove_cheapest() {
    for (;;) {
      const auto [queued_cost, place] = queue_.top();
      queue_.pop();
      if (places_[place].removed || queued_cost != cost(place)) continue;
      return remove(place);
    }
  }

 private:
  using Row = std::map<std::uint32_t, Number>;

  struct Place {
    Row to;
    Number leaves{};
    std::vector<std::uint32_t> from;  // some since removed
    std::size_t in_degree = 0;
    bool removed = false;
  };

  std::size_t cost(std::uint32_t place) const { return places_[place].in_degree * places_[place].to.size(); }
  void enqueue(std::uint32_t place) { queue_.emplace(cost(place), place); }

  // Returns the entry after the link. In a filled row that is the next link's, and so a hint that saves a
  // search.
  typename Row::iterator link(std::uint32_t source, std::uint32_t target, const Number& probability,
                              typename Row::iterator hint) {
    constexpr std::size_t link_bytes = 128;
    Row& row = places_[source].to;
    const std::size_t size = row.size();
    const auto at = hint != row.end() && hint->first == target ? hint : row.try_emplace(hint, target);
    if (row.size() > size) {
      places_[target].from.push_back(source);
      ++places_[target].in_degree;
    } else {
      budget_.release(link_bytes + Numbers::bytes(at->second));
    }
    at->second = at->second + probability;
    budget_.hold(link_bytes + Numbers::bytes(at->second));
    return std::next(at);
  }

  Pivot remove(std::uint32_t removed) {
    Place place = std::exchange(places_[removed], Place{.removed = true});
    Pivot pivot{removed, one_};
    const bool loops = place.to.erase(removed) > 0;
    Number moves_on = place.leaves;
    if (loops) {
      for (const auto& [target, probability] : place.to) moves_on = moves_on + probability;
      pivot.stays = one_ / moves_on;
    }
    const auto on_moving = [&](const Number& probability) {
      return loops ? share_of(probability, moves_on, pivot.stays) : probability;
    };
    const Number leaves = on_moving(place.leaves);
    for (const auto& [target, probability] : place.to) {
      pivot.to.emplace_back(target, on_moving(probability));
      --places_[target].in_degree;
    }
    for (const std::uint32_t source : place.from) {
      if (places_[source].removed) continue;
      const Number through = std::move(places_[source].to.extract(removed).mapped());
      places_[source].leaves = places_[source].leaves + through * leaves;
      auto hint = places_[source].to.begin();
      for (const auto& [target, probability] : pivot.to)
        hint = link(source, target, through * probability, hint);
      pivot.from.emplace_back(source, through);
    }
    for (const auto& neighbour : pivot.from) enqueue(neighbour.first);
    for (const auto& neighbour : pivot.to) enqueue(neighbour.first);
    return pivot;
  }

  using Candidate = std::pair<std::size_t, std::uint32_t>;

  Number one_ = Numbers::constant(1);
  std::vector<Place> places_;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
  Budget budget_;
};

template <class Numbers>
Elimination<Numbers>::Elimination(const Component& component, const Limits& limits, Monitor monitor) {
  Remainder remainder(component, limits);
  pivots_.reserve(component.size());
  while (pivots_.size() < component.size()) {
    monitor.poll();
    pivots_.push_back(remainder.remove_cheapest());
  }
}

template <class Numbers>
void Elimination<Numbers>::solve(std::vector<Number>& b) const {
  for (const Pivot& pivot : pivots_) {
    Number& own = b[pivot.place];
    if (own == Number{}) continue;
    own = own * pivot.stays;
    for (const auto& [source, through] : pivot.from) b[source] = b[source] + through * own;
  }
  for (auto pivot = pivots_.rbegin(); pivot != pivots_.rend(); ++pivot) {
    Number& own = b[pivot->place];
    for (const auto& [target, probability] : pivot->to) own = own + probability * b[target];
  }
}

// The transpose of solve().
template <class Numbers>
void Elimination<Numbers>::count_visits(std::vector<Number>& entering) const {
  for (const Pivot& pivot : pivots_) {
    const Number& own = entering[pivot.place];
    for (const auto& [target, probability] : pivot.to)
      entering[target] = entering[target] + probability * own;
  }
  for (auto pivot = pivots_.rbegin(); pivot != pivots_.rend(); ++pivot) {
    Number& own = entering[pivot->place];
    for (const auto& [source, through] : pivot->from) own = own + through * entering[source];
    own = own * pivot->stays;
  }
}

template class Elimination<Bounds<long double>>;

}  // namespace oddsmith
