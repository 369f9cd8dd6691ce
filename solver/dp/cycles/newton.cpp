// The cycle is cut at the targets of its back edges. One sweep over its places then turns values x at the cut
// into new ones, F(x). That map is monotone, and adding d to all of x adds at most d to F(x).
//
// So F(x) > x proves x a lower bound: if x passed the true values by a greatest d > 0, then at that state
// F(x) would be at most x. Newton's method, which here is policy iteration, looks for an x with F(x) = x +
// margin, where the margin is just wide enough to show through a sweep that rounds down. The upper bound is
// the lower bound of the game with all signs changed.
#include "solver/dp/cycles/newton.hpp"

#include "solver/dp/arithmetic.hpp"
#include "solver/linear/rounded_system.hpp"

namespace oddsmith {
namespace {

class Newton {
 public:
  Newton(const Component& component, const Scoring& scoring,
         const std::function<Interval<double>(StateId)>& beyond, Monitor monitor)
      : component_(component), monitor_(monitor), size_(component.size()), moves_(size_) {
    find_cut(scoring);
    links_.reserve(component.edge_count());
    places_.reserve(size_);
    for (std::uint32_t place = 0; place < size_; ++place) add_links(place, scoring, beyond);
    values_.resize(first_exit() + exits_.size());
  }

  Enclosure run() && {
    Enclosure enclosure{std::vector<Interval<double>>(size_), std::vector<std::uint32_t>(size_)};
    double mean_exit = 0;
    for (const Interval<double>& exit : exits_) mean_exit += exit.lower / static_cast<double>(exits_.size());
    std::ranges::fill(at_cut(), has_small_cut() ? mean_exit : 0);

    const bool has_lower = prove_lower_bound(1);
    for (std::uint32_t place = 0; place < size_; ++place) {
      enclosure.values[place].lower = values_[place];
      enclosure.moves[place] = move_at(place);
    }
    for (double& x : at_cut()) x = -x;
    enclosure.proven = has_lower && prove_lower_bound(-1);
    for (std::uint32_t place = 0; enclosure.proven && place < size_; ++place) {
      enclosure.values[place].upper = -values_[place];
      if (places_[place].kind == Kind::min_choice) enclosure.moves[place] = move_at(place);
    }
    return enclosure;
  }

 private:
  // A little more on the diagonal keeps the system regular under moves that circle for ever.
  static constexpr double diagonal = 1 + 1e-13;

  struct Link {
    std::uint32_t target;  // in values_, which holds the places, then x, then the exits
    std::uint32_t edge;
    double probability;
    double reward;
  };

  struct Place {
    std::size_t first_link;
    std::uint32_t link_count;
    Kind kind;  // terminal for a place of infinite value
  };

  std::span<const Link> links(std::uint32_t place) const {
    return {links_.data() + places_[place].first_link, places_[place].link_count};
  }
  std::size_t first_exit() const { return size_ + cut_.size(); }
  std::span<double> at_cut() { return {values_.data() + size_, cut_.size()}; }
  bool has_small_cut() const { return cut_.size() <= 8; }
  std::uint32_t move_at(std::uint32_t place) const {
    return links(place).empty() ? 0 : links(place)[moves_[place]].edge;
  }

  void find_cut(const Scoring& scoring) {
    read_from_.resize(size_);
    for (std::uint32_t place = 0; place < size_; ++place) {
      read_from_[place] = std::max(read_from_[place], place);
      for (const std::uint32_t target : component_.targets(place)) {
        if (target == Component::outside || target < place || read_from_[target] >= size_) continue;
        if (scoring.is_infinite(component_.state(target))) continue;
        read_from_[target] = static_cast<std::uint32_t>(first_exit());
        cut_.push_back(target);
      }
    }
  }

  void add_links(std::uint32_t place, const Scoring& scoring,
                 const std::function<Interval<double>(StateId)>& beyond) {
    const Graph& graph = component_.graph();
    const StateId state = component_.state(place);
    if (scoring.is_infinite(state)) return places_.push_back({links_.size(), 0, Kind::terminal});
    Place added{links_.size(), 0, graph.kind(state)};
    const auto edges = graph.edges(state);
    for (std::uint32_t e = 0; e < edges.size(); ++e) {
      if (scoring.is_infinite(edges[e].target)) continue;
      const std::uint32_t target = component_.targets(place)[e];
      Link link{0, e, 1, static_cast<double>(scoring.reward(graph, edges[e]))};
      if (added.kind == Kind::chance)
        link.probability = MeanFromBelow::probability(graph.weight(edges[e]), graph.total_weight(state));
      if (target == Component::outside) {
        link.target = static_cast<std::uint32_t>(first_exit() + exits_.size());
        exits_.push_back(beyond(edges[e].target));
        largest_input_ =
            std::max({largest_input_, std::abs(exits_.back().lower), std::abs(exits_.back().upper)});
      } else {
        link.target = read_from_[target];
      }
      links_.push_back(link);
      ++added.link_count;
    }
    places_.push_back(added);
  }

  // Any moves of the player who wants more give a lower bound, so his may be `held`.
  void sweep(int sign, bool held) {
    const Kind wants_more = sign > 0 ? Kind::max_choice : Kind::min_choice;
    for (std::uint32_t place = 0; place < size_; ++place) {
      const Kind kind = places_[place].kind;
      if (kind == Kind::chance) {
        MeanFromBelow mean;
        for (const Link& link : links(place))
          mean.add(link.probability, values_[link.target], sign * link.reward);
        values_[place] = mean.bound();
      } else if (kind != Kind::terminal) {
        choose(place, sign, kind == wants_more ? static_cast<int>(!held) : -1);
      }
    }
  }

  void choose(std::uint32_t place, int sign, int preference) {
    const auto options = links(place);
    const auto worth = [&](std::uint32_t move) {
      return MeanFromBelow::sum_from_below(values_[options[move].target], sign * options[move].reward);
    };
    double best = worth(moves_[place]);
    for (std::uint32_t move = 0; move < options.size(); ++move) {
      const double candidate = worth(move);
      if (preference * candidate <= preference * best) continue;
      best = candidate;
      moves_[place] = move;
    }
    values_[place] = best;
  }

  std::span<const Link> taken(std::uint32_t place) const {
    const Kind kind = places_[place].kind;
    return kind == Kind::chance || kind == Kind::terminal ? links(place)
                                                          : links(place).subspan(moves_[place], 1);
  }

  // Each of these replaces the residual by Newton's step. The first carries the gradient through a sweep.
  void step_by_gradients(std::vector<double>& residual) {
    const std::size_t k = cut_.size();
    gradients_.assign(first_exit() * k, 0);
    for (std::size_t c = 0; c < k; ++c) gradients_[(size_ + c) * k + c] = 1;
    for (std::uint32_t place = 0; place < size_; ++place) {
      for (const Link& link : taken(place)) {
        if (link.target >= first_exit()) continue;
        for (std::size_t c = 0; c < k; ++c)
          gradients_[place * k + c] += link.probability * gradients_[link.target * k + c];
      }
    }
    // Gauss-Jordan elimination on x = residual + gradients x, which needs no pivoting.
    for (std::size_t p = 0; p < k; ++p) {
      double* const pivot = &gradients_[cut_[p] * k];
      const double visits = 1 / (diagonal - std::exchange(pivot[p], 0));
      for (std::size_t c = 0; c < k; ++c) pivot[c] *= visits;
      residual[p] *= visits;
      for (std::size_t r = 0; r < k; ++r) {
        double* const row = &gradients_[cut_[r] * k];
        const double through = std::exchange(row[p], 0);
        for (std::size_t c = 0; c < k; ++c) row[c] += through * pivot[c];
        residual[r] += through * residual[p];
      }
    }
  }

  void step_by_factoring(std::vector<double>& residual) const {
    SparseEntries<double> entries;
    for (std::uint32_t place = 0; place < size_; ++place) {
      entries.push_back({place, place, read_from_[place] < size_ ? 1 : diagonal});
      for (const Link& link : taken(place)) {
        if (link.target >= first_exit()) continue;
        entries.push_back(
            {place, link.target < size_ ? link.target : cut_[link.target - size_], -link.probability});
      }
    }
    std::vector<double> step(size_);
    for (std::size_t c = 0; c < cut_.size(); ++c) step[cut_[c]] = residual[c];
    if (!solve_rounded(entries, step)) return;
    for (std::size_t c = 0; c < cut_.size(); ++c) residual[c] = step[cut_[c]];
  }

  struct Fit {
    bool proves = true;   // F(x) > x, and by little more than the margin
    bool is_near = true;  // only rounding can be in the way
    double largest = 0;
  };

  // The margin is `slack` times a value's size, which counts as at least `floor`.
  Fit measure_residual(double slack, double floor, std::vector<double>& residual) {
    Fit fit;
    double worst = 0;
    for (std::size_t c = 0; c < cut_.size(); ++c) {
      const double after = values_[cut_[c]];
      const double margin = slack * (std::abs(after) + floor) + 1e-300;
      const double gain = after - at_cut()[c];
      fit.proves = fit.proves && gain > 0 && gain < 4 * margin;
      fit.largest = std::max(fit.largest, std::isnan(gain) ? HUGE_VAL : std::abs(after));
      residual[c] = gain - margin;
      worst = std::max(worst, std::abs(residual[c]));
    }
    fit.is_near = worst <= (1e-12 + 4 * slack) * std::max(fit.largest, floor) + 1e-290;
    return fit;
  }

  void load_exits(int sign) {
    for (std::size_t e = 0; e < exits_.size(); ++e)
      values_[first_exit() + e] = sign > 0 ? exits_[e].lower : -exits_[e].upper;
  }

  bool prove_lower_bound(int sign) {
    load_exits(sign);
    // Where plain sweeps converge fast, the factors are apt to be dense.
    const std::size_t plain_rounds = has_small_cut() ? 0 : 200;
    const std::size_t rounds = plain_rounds + std::clamp<std::size_t>(10'000'000 / (links_.size() + 1), 60,
                                                                      60 + 2 * std::size_t{size_});
    // Newton's method can circle where both players choose. Not so if one waits until the other is done.
    const std::size_t free_rounds = plain_rounds + 12;
    double slack = 16 * std::numeric_limits<double>::epsilon();
    double floor = 0;
    int near_misses = 0;
    bool held = false;
    std::vector<double> residual(cut_.size());
    for (std::size_t round = 0; round < rounds && slack < 1e-9; ++round) {
      monitor_.poll();
      sweep(sign, held);
      const Fit fit = measure_residual(slack, floor, residual);
      if (!(fit.largest < 1e100)) return false;
      if (fit.proves && !held) return true;
      if (round >= plain_rounds) {
        has_small_cut() ? step_by_gradients(residual) : step_by_factoring(residual);
        if (fit.is_near && !held && ++near_misses > 2) {
          if (near_misses > 3) floor = std::max(fit.largest, largest_input_);
          slack *= 2;
        }
      }
      for (std::size_t c = 0; c < cut_.size(); ++c) at_cut()[c] += residual[c];
      held = round >= free_rounds && !fit.is_near;
    }
    return false;
  }

  const Component& component_;
  Monitor monitor_;
  std::uint32_t size_;
  std::vector<std::uint32_t> cut_;
  std::vector<std::uint32_t> read_from_;  // for each place, where in values_ the links to it lead
  std::vector<Place> places_;
  std::vector<Link> links_;
  std::vector<Interval<double>> exits_;
  double largest_input_ = 0;
  std::vector<double> values_;
  std::vector<std::uint32_t> moves_;  // among each place's links
  std::vector<double> gradients_;
};

}  // namespace

Enclosure enclose_values(const Component& component, const Scoring& scoring,
                         const std::function<Interval<double>(StateId)>& beyond, Monitor monitor) {
  return Newton(component, scoring, beyond, monitor).run();
}

}  // namespace oddsmith
