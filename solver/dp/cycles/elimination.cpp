#include "solver/dp/cycles/elimination.hpp"

#include <map>
#include <queue>

namespace oddsmith {

// The chain on the places not yet removed.
template <class Numbers>
class Elimination<Numbers>::Remainder {
 public:
  Remainder(const Component& component, const Limits& limits, const Component::Restriction& taken)
      : places_(component.size()), budget_(limits) {
    const Graph& graph = component.graph();
    for (std::uint32_t place = 0; place < component.size(); ++place) {
      const auto targets = component.targets(place);
      if (!taken.empty() && taken[place] != Component::any_edge) {
        link(place, taken[place] == Component::no_edge ? Component::outside : targets[taken[place]], one_);
        continue;
      }
      const Weight& total = graph.total_weight(component.state(place));
      for (std::size_t e = 0; e < targets.size(); ++e) {
        link(place, targets[e], Numbers::share(graph.weight(component.edges(place)[e]), total));
      }
    }
    for (std::uint32_t place = 0; place < component.size(); ++place) enqueue(place);
  }

  Pivot remove_cheapest() {
    for (;;) {
      const auto [queued_cost, place] = queue_.top();
      queue_.pop();
      if (!places_[place].removed && queued_cost == cost(place)) return remove(place);
    }
  }

 private:
  struct Place {
    std::map<std::uint32_t, Number> to;
    Number leaves{};
    std::vector<std::uint32_t> from;  // some since removed
    std::size_t in_degree = 0;
    bool removed = false;
  };

  std::size_t cost(std::uint32_t place) const { return places_[place].in_degree * places_[place].to.size(); }
  void enqueue(std::uint32_t place) { queue_.emplace(cost(place), place); }

  void link(std::uint32_t source, std::uint32_t target, const Number& probability) {
    constexpr std::size_t link_bytes = 128;
    if (target == Component::outside) {
      places_[source].leaves = places_[source].leaves + probability;
      return;
    }
    const auto [at, is_new] = places_[source].to.try_emplace(target);
    if (is_new) {
      places_[target].from.push_back(source);
      ++places_[target].in_degree;
    } else {
      budget_.release(link_bytes + Numbers::bytes(at->second));
    }
    at->second = at->second + probability;
    budget_.hold(link_bytes + Numbers::bytes(at->second));
  }

  Pivot remove(std::uint32_t removed) {
    Place place = std::exchange(places_[removed], Place{.removed = true});
    Pivot pivot{removed, one_};
    if (place.to.erase(removed) > 0) {
      Number moves_on = place.leaves;
      for (const auto& [target, probability] : place.to) moves_on = moves_on + probability;
      pivot.stays = one_ / moves_on;
    }
    const Number leaves = place.leaves * pivot.stays;
    for (const auto& [target, probability] : place.to) {
      pivot.to.emplace_back(target, probability * pivot.stays);
      --places_[target].in_degree;
    }
    for (const std::uint32_t source : place.from) {
      if (places_[source].removed) continue;
      const Number through = std::move(places_[source].to.extract(removed).mapped());
      link(source, Component::outside, through * leaves);
      for (const auto& [target, probability] : pivot.to) link(source, target, through * probability);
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
Elimination<Numbers>::Elimination(const Component& component, const Limits& limits,
                                  const Component::Restriction& taken) {
  Remainder remainder(component, limits, taken);
  pivots_.reserve(component.size());
  while (pivots_.size() < component.size()) pivots_.push_back(remainder.remove_cheapest());
}

template <class Numbers>
void Elimination<Numbers>::solve(std::vector<Number>& b) const {
  if constexpr (std::same_as<Number, Rational>) {
    // The values beyond a cycle can have far longer denominators than the cycle's own. With those taken
    // out, each state needs one long gcd instead of one for every link.
    Integer common = 1;
    for (const Rational& x : b) {
      if (mpz_divisible_p(raw(common), mpq_denref(raw(x))) == 0) common = lcm(common, denominator(x));
    }
    for (Rational& x : b) x = x == 0 ? Integer(0) : numerator(x) * (common / denominator(x));
    substitute(b);
    const Rational scale = ratio(1, common);
    for (Rational& x : b) x *= scale;
  } else {
    substitute(b);
  }
}

template <class Numbers>
void Elimination<Numbers>::substitute(std::vector<Number>& b) const {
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

// The transpose of substitute().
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

template class Elimination<Fractions>;
template class Elimination<Bounds<long double>>;

}  // namespace oddsmith
