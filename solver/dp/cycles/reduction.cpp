// First each state that play can reach from only one other, and by no back edge, is folded into that one.
// The rest are eliminated one by one, those that add the fewest terms first and the entries last. A row's
// total is the sum of its ways, so nothing is ever subtracted (Grassmann, Taksar and Heyman, 1985).
#include "solver/dp/cycles/reduction.hpp"

#include <map>
#include <numeric>
#include <queue>

#include "solver/dp/shared_denominator.hpp"

namespace oddsmith {
namespace {

class Reduction {
 public:
  Reduction(const Component& component, const ReductionPlan& plan, const Query& query)
      : component_(component),
        graph_(component.graph()),
        plan_(plan),
        monitor_(query.monitor()),
        budget_(query.limits),
        most_work_(plan.may_give_up ? 32 * component.edge_count() + 20'000 : SIZE_MAX),
        most_bytes_(plan.may_give_up ? query.limits.max_bytes / 8 : SIZE_MAX) {}

  std::optional<std::vector<ReducedState>> run() && {
    if (!fold()) return std::nullopt;
    for (std::uint32_t row = 0; row < rows_.size(); ++row) link(row, rows_[row].terms);
    for (std::uint32_t row = 0; row < rows_.size(); ++row) queue_.emplace(cost(row), row);
    while (!queue_.empty()) {
      const auto [queued_cost, row] = queue_.top();
      queue_.pop();
      if (rows_[row].eliminated || queued_cost != cost(row)) continue;
      eliminate(row);
      if (fills_in()) return std::nullopt;
    }
    return std::move(reduced_);
  }

 private:
  // A row, by its number; a state outside; or the gains or the losses of a measure.
  using Column = std::uint64_t;
  static constexpr Column first_exit = Column{1} << 32;
  static constexpr Column first_count = Column{2} << 32;
  static constexpr std::uint32_t nobody = UINT32_MAX;

  struct Term {
    Column column;
    Integer weight;
  };
  using Terms = std::vector<Term>;  // by rising column, and with no way back to their own row

  struct Row {
    std::uint32_t place;
    Terms terms{};
    std::vector<std::uint32_t> sources{};  // some since eliminated
    std::size_t source_count = 0;
    bool eliminated = false;
  };

  // Once true it stays so, as work is then left undone.
  bool fills_in() {
    has_filled_in_ = has_filled_in_ || work_ > most_work_ || budget_.held() > most_bytes_;
    return has_filled_in_;
  }

  // For each place, the row that it is folded into.
  std::vector<std::uint32_t> assign_rows() {
    std::vector<bool> has_row(component_.size());
    for (std::uint32_t place = 0; place < component_.size(); ++place) {
      if (plan_.entries[component_.state(place)]) has_row[place] = true;
      for (const std::uint32_t target : component_.targets(place)) {
        if (target != Component::outside && target >= place) has_row[target] = true;
      }
    }
    std::vector<std::uint32_t> row_of(component_.size(), nobody);
    constexpr std::size_t most_bits = 1024;
    std::vector<std::size_t> bits(component_.size());  // of the totals on the way from the row's own place
    for (std::uint32_t place = component_.size(); place-- > 0;) {
      if (has_row[place] || bits[place] > most_bits) {
        bits[place] = 0;
        row_of[place] = static_cast<std::uint32_t>(rows_.size());
        rows_.push_back({place});
      }
      for (const std::uint32_t target : component_.targets(place)) {
        if (target >= place) continue;
        if (row_of[target] != nobody && row_of[target] != row_of[place]) has_row[target] = true;
        row_of[target] = row_of[place];
        bits[target] =
            std::max(bits[target], bits[place] + bit_length(graph_.total_weight(component_.state(place))));
      }
    }
    return row_of;
  }

  bool fold() {
    row_of_ = assign_rows();
    std::vector<std::uint32_t> places(component_.size());
    std::iota(places.rbegin(), places.rend(), 0);
    std::ranges::stable_sort(places, {}, [&](std::uint32_t place) { return row_of_[place]; });
    masses_.resize(component_.size());
    for (auto first = places.begin(); first != places.end();) {
      const auto last = std::find_if(first, places.end(),
                                     [&](std::uint32_t place) { return row_of_[place] != row_of_[*first]; });
      fold_into_first({first, last});
      if (fills_in()) return false;
      first = last;
    }
    return true;
  }

  // Lets probability flow from a row's place through those that are folded into it.
  void fold_into_first(std::span<const std::uint32_t> places) {
    const std::uint32_t row = row_of_[places.front()];
    CommonDenominator numbers(monitor_);
    std::map<Column, CommonDenominator::Number> sums;
    masses_[places.front()] = numbers.constant(1);
    for (const std::uint32_t place : places) {
      monitor_.poll();
      CommonDenominator::Number mass = std::move(masses_[place]);
      numbers.divide(mass, graph_.total_weight(component_.state(place)));
      const auto edges = component_.edges(place);
      for (std::size_t e = 0; e < edges.size(); ++e) {
        const Weight& weight = graph_.weight(edges[e]);
        const std::uint32_t target = component_.targets(place)[e];
        if (target == Component::outside) {
          numbers.add(sums[first_exit + edges[e].target], weight, mass);
        } else if (rows_[row_of_[target]].place != target) {
          numbers.add(masses_[target], weight, mass);
        } else if (row_of_[target] != row) {
          numbers.add(sums[row_of_[target]], weight, mass);
        }
        const Measures& step = graph_.measures(edges[e]);
        for (std::size_t m = 0; m < step.size(); ++m) {
          if (step[m] != 0)
            numbers.add(sums[first_count + 2 * m + (step[m] < 0 ? 1 : 0)], weight, mass, std::abs(step[m]));
        }
      }
    }
    Terms& terms = rows_[row].terms;
    terms.reserve(sums.size());
    for (auto& [column, sum] : sums) terms.push_back({column, std::move(numbers.numerator_of(sum))});
    remove_common_factor(terms);
    budget_.hold(bytes_of(terms));
  }

  static std::size_t bytes_of(const Terms& terms) {
    std::size_t limbs = 0;
    for (const Term& term : terms) limbs += mpz_size(raw(term.weight));
    return limbs * sizeof(mp_limb_t);
  }

  static bool is_short(const Terms& terms) {
    return std::ranges::any_of(terms, [](const Term& term) { return mpz_size(raw(term.weight)) <= 1; });
  }

  void remove_common_factor(Terms& terms) const {
    Integer common = std::ranges::min_element(terms, {}, [](const Term& term) {
                       return mpz_size(raw(term.weight));
                     })->weight;
    for (const Term& term : terms) {
      if (common == 1) return;
      const std::size_t before = word_length(common);
      mpz_gcd(raw(common), raw(common), raw(term.weight));
      monitor_.spend(gcd_work(before, word_length(term.weight), word_length(common)));
    }
    for (Term& term : terms) mpz_divexact(raw(term.weight), raw(term.weight), raw(common));
  }

  void link(std::uint32_t source, std::span<const Term> terms) {
    for (const Term& term : terms) {
      if (term.column >= first_exit) break;
      rows_[term.column].sources.push_back(source);
      ++rows_[term.column].source_count;
    }
  }

  bool is_entry(std::uint32_t row) const { return plan_.entries[component_.state(rows_[row].place)]; }
  std::size_t cost(std::uint32_t row) const {
    return rows_[row].source_count * rows_[row].terms.size() + (is_entry(row) ? SIZE_MAX / 2 : 0);
  }

  void eliminate(std::uint32_t row) {
    Row& pivot = rows_[row];
    pivot.eliminated = true;
    Terms terms = std::move(pivot.terms);
    Integer total;
    for (const Term& term : terms) {
      if (term.column < first_count) total += term.weight;
      if (term.column < first_exit) --rows_[term.column].source_count;
    }
    for (const std::uint32_t source : std::exchange(pivot.sources, {})) {
      if (rows_[source].eliminated || fills_in()) continue;
      monitor_.poll();
      substitute(source, row, terms, total);
      queue_.emplace(cost(source), source);
    }
    for (const Term& term : terms) {
      if (term.column < first_exit)
        queue_.emplace(cost(static_cast<std::uint32_t>(term.column)), term.column);
    }
    if (is_entry(row) || plan_.all_eliminated) return keep(pivot.place, terms, std::move(total));
    budget_.release(bytes_of(terms));
  }

  // Replaces the way from `source` to the pivot by the pivot's own terms.
  void substitute(std::uint32_t source, std::uint32_t pivot, const Terms& onward, Integer total) {
    Terms& own = rows_[source].terms;
    budget_.release(bytes_of(own));
    // A long row times a short one gains few common factors, and a gcd would cost far more than the product.
    const bool are_alike = is_short(own) == is_short(onward);
    const auto way = std::ranges::lower_bound(own, pivot, {}, &Term::column);
    Integer through = std::move(way->weight);
    own.erase(way);
    if (!are_alike) {
      const Integer common = gcd(through, total);
      if (common != 1) {
        through /= common;
        total /= common;
      }
    }
    monitor_.spend(static_cast<double>(own.size() + onward.size()) *
                   (100 + product_work(word_length(through), word_length(total))));
    for (Term& term : own) term.weight *= total;
    const std::size_t known = own.size();
    std::size_t at = 0;
    for (const Term& term : onward) {
      if (term.column == source) continue;
      while (at < known && own[at].column < term.column) ++at;
      if (at < known && own[at].column == term.column) {
        mpz_addmul(raw(own[at].weight), raw(through), raw(term.weight));
      } else {
        own.push_back({term.column, through * term.weight});
      }
    }
    link(source, std::span(own).subspan(known));
    std::ranges::inplace_merge(own, own.begin() + static_cast<std::ptrdiff_t>(known), {}, &Term::column);
    if (are_alike) remove_common_factor(own);
    budget_.hold(bytes_of(own));
    work_ += own.size();
  }

  void keep(std::uint32_t place, Terms& terms, Integer total) {
    ReducedState& kept =
        reduced_.emplace_back(ReducedState{component_.state(place), std::move(total), {}, {}});
    for (auto& [column, weight] : terms) {
      if (column >= first_count) {
        kept.counts.push_back({(column - first_count) / 2, column % 2 == 0 ? 1 : -1, std::move(weight)});
      } else {
        const StateId target =
            column < first_exit ? component_.state(rows_[column].place) : static_cast<StateId>(column);
        kept.ways.emplace_back(target, std::move(weight));
      }
    }
  }

  using Candidate = std::pair<std::size_t, std::uint32_t>;

  const Component& component_;
  const Graph& graph_;
  const ReductionPlan& plan_;
  Monitor monitor_;
  Budget budget_;
  std::size_t most_work_;
  std::size_t most_bytes_;
  std::vector<std::uint32_t> row_of_;
  std::vector<CommonDenominator::Number> masses_;
  std::vector<Row> rows_;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
  std::size_t work_ = 0;
  bool has_filled_in_ = false;
  std::vector<ReducedState> reduced_;
};

}  // namespace

std::optional<std::vector<ReducedState>> reduce_cycle(const Component& component, const ReductionPlan& plan,
                                                      const Query& query) {
  return Reduction(component, plan, query).run();
}

}  // namespace oddsmith
