#include "solver/dp/cycles/elimination.hpp"

#include <boost/container/small_vector.hpp>
#include <boost/range/adaptor/reversed.hpp>
#include <queue>

#include "solver/game/budget.hpp"
#include "solver/number/interval.hpp"

namespace oddsmith {

// The chain on the places not yet removed.
class Elimination::Remainder {
 public:
  Remainder(const Component& component, const Limits& limits) : places_(component.size()), budget_(limits) {
    component.visit_steps({}, [&](const Component::Step& step) {
      const auto probability = quotient<long double>(step.weight, step.total);
      if (step.target == Component::outside) {
        places_[step.source].leaves += probability;
      } else if (step.target != step.source) {
        places_[step.source].to.push_back({step.target, probability});
      }
    });
    for (std::uint32_t place = 0; place < component.size(); ++place) {
      Row steps = std::exchange(places_[place].to, {});
      std::ranges::sort(steps, {}, &Link::place);
      add_links(place, 1, {steps.data(), steps.size()});
    }
    for (std::uint32_t place = 0; place < component.size(); ++place) enqueue(place);
  }

  bool is_empty() const { return left_ == 0; }
  std::size_t work() const { return work_; }

  // The pivot's links are added to `links`.
  Pivot remove_cheapest(std::vector<Link>& links) {
    --left_;
    for (;;) {
      const auto [queued_cost, place] = queue_.top();
      queue_.pop();
      if (!places_[place].removed && queued_cost == places_[place].queued_cost) return remove(place, links);
    }
  }

 private:
  // By rising place. A way back to the row's own place is left out: its probability is what the others lack.
  using Row = boost::container::small_vector<Link, 4>;

  struct Place {
    Row to;
    long double leaves = 0;
    boost::container::small_vector<std::uint32_t, 6> from;  // some since removed
    std::size_t in_degree = 0;
    std::size_t out_degree = 0;  // `to` also keeps links to removed places, until it has to grow
    std::size_t queued_cost = SIZE_MAX;
    bool removed = false;
  };

  void enqueue(std::uint32_t place) {
    const std::size_t cost = places_[place].in_degree * places_[place].out_degree;
    if (std::exchange(places_[place].queued_cost, cost) != cost) queue_.emplace(cost, place);
  }

  // Adds `factor` times these links, which are by rising place, to a row.
  void add_links(std::uint32_t source, long double factor, std::span<const Link> links) {
    Row& row = places_[source].to;
    added_.clear();
    work_ += links.size();
    auto at = row.begin();
    for (const auto& [target, probability] : links) {
      if (target == source) continue;
      if (at != row.end() && at->place < target && ++at != row.end() && at->place < target)
        at = std::ranges::lower_bound(at, row.end(), target, {}, &Link::place);
      if (at != row.end() && at->place == target) {
        at->probability += factor * probability;
      } else if (!added_.empty() && added_.back().place == target) {
        added_.back().probability += factor * probability;
      } else {
        added_.push_back({target, factor * probability});
        places_[target].from.push_back(source);
        ++places_[target].in_degree;
      }
    }
    if (added_.empty()) return;
    budget_.hold(added_.size() * 4 * sizeof(Link));
    places_[source].out_degree += added_.size();
    work_ += row.size();
    kept_.clear();
    std::ranges::copy_if(row, std::back_inserter(kept_),
                         [this](const Link& link) { return !places_[link.place].removed; });
    row.resize(kept_.size() + added_.size());
    std::ranges::merge(kept_, added_, row.begin(), {}, &Link::place, &Link::place);
  }

  Pivot remove(std::uint32_t removed, std::vector<Link>& links) {
    const Place place = std::exchange(places_[removed], Place{.removed = true});
    Pivot pivot{removed, links.size()};
    long double moves_on = place.leaves;
    for (const Link& link : place.to) {
      if (places_[link.place].removed) continue;
      moves_on += link.probability;
      links.push_back(link);
      --places_[link.place].in_degree;
    }
    pivot.stays = 1 / moves_on;
    pivot.first_from = links.size();
    for (Link& link : std::span(links).subspan(pivot.first_to)) link.probability *= pivot.stays;
    for (const std::uint32_t source : place.from) {
      if (places_[source].removed) continue;
      const long double through =
          std::ranges::lower_bound(places_[source].to, removed, {}, &Link::place)->probability;
      --places_[source].out_degree;
      places_[source].leaves += through * (place.leaves * pivot.stays);
      add_links(source, through, {links.data() + pivot.first_to, links.data() + pivot.first_from});
      links.push_back({source, through});
    }
    pivot.end = links.size();
    for (const Link& neighbour : std::span(links).subspan(pivot.first_to)) enqueue(neighbour.place);
    return pivot;
  }

  using Candidate = std::pair<std::size_t, std::uint32_t>;

  std::vector<Place> places_;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
  Budget budget_;
  std::size_t left_ = places_.size();
  std::size_t work_ = 0;
  std::vector<Link> added_;  // these two keep their memory from one row to the next
  std::vector<Link> kept_;
};

Elimination::Elimination(const Component& component, const Limits& limits)
    : remainder_(std::make_unique<Remainder>(component, limits)) {
  links_.reserve(2 * component.edge_count());
  pivots_.reserve(component.size());
}

Elimination::Elimination(Elimination&& other) noexcept = default;
Elimination::~Elimination() = default;

bool Elimination::go_on(std::size_t work, Monitor monitor) {
  for (work_granted_ += work; remainder_ && remainder_->work() < work_granted_;) {
    monitor.poll();
    pivots_.push_back(remainder_->remove_cheapest(links_));
    if (remainder_->is_empty()) remainder_.reset();
  }
  return !remainder_;
}

void Elimination::solve(std::span<long double> b) const {
  for (const Pivot& pivot : pivots_) {
    const long double own = b[pivot.place] *= pivot.stays;
    for (const auto& [source, through] : from(pivot)) b[source] += through * own;
  }
  for (const Pivot& pivot : boost::adaptors::reverse(pivots_)) {
    long double own = b[pivot.place];
    for (const auto& [target, probability] : to(pivot)) own += probability * b[target];
    b[pivot.place] = own;
  }
}

// The transpose of solve().
void Elimination::count_visits(std::span<long double> entering) const {
  for (const Pivot& pivot : pivots_) {
    const long double own = entering[pivot.place];
    for (const auto& [target, probability] : to(pivot)) entering[target] += probability * own;
  }
  for (const Pivot& pivot : boost::adaptors::reverse(pivots_)) {
    long double own = entering[pivot.place];
    for (const auto& [source, through] : from(pivot)) own += through * entering[source];
    entering[pivot.place] = own * pivot.stays;
  }
}

}  // namespace oddsmith
