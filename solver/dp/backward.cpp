#include "solver/dp/backward.hpp"

#include <algorithm>

#include "solver/dp/arithmetic.hpp"
#include "solver/dp/cycles/linear_system.hpp"
#include "solver/dp/cycles/pace.hpp"
#include "solver/dp/number_systems.hpp"
#include "solver/dp/readers.hpp"

namespace oddsmith {
namespace {

template <class Numbers>
class BackwardPass {
 public:
  using Number = typename Numbers::Number;
  using Row = std::vector<Number>;  // each outcome's probability, each measure's mean, and the payoff

  BackwardPass(const Chain& chain, const Schema& schema, std::optional<int> given, Numbers numbers,
               const Query& query)
      : chain_(chain),
        graph_(chain.graph()),
        schema_(schema),
        given_(given),
        query_(query),
        numbers_(std::move(numbers)),
        one_(numbers_.constant(1)),
        first_measure_(given ? 1 : schema.outcomes.size()),
        width_(first_measure_ + schema.measures.size() + (has_payoff() ? 1 : 0)),
        rows_(graph_.size()),
        readers_(graph_),
        budget_(query.limits) {}

  Answers run() && {
    const std::vector<bool> reached = chain_.reach(graph_.roots());
    Pace pace(graph_, graph_.layer_count(), query_.monitor());
    for (std::size_t height = 0; height < graph_.layer_count(); ++height) {
      if (height > 0) numbers_.enter(height);

      graph_.visit_layer(height, rows_, [&](StateId state) {
        if (reached[state]) keep(state, row_of(state));
        release_successors(state);
      });
      if constexpr (Numbers::can.cycles) {
        for (const StrongComponent& cycle : graph_.layer(height).cycles)
          pace.solve(cycle, [&] { solve(cycle); });
      }
    }
    if constexpr (!Numbers::can.exact) {  // gives up now if any answer is too wide
      for (const StateId root : graph_.roots()) std::ranges::for_each(rows_[root], &Numbers::approx);
    }
    return [&graph = graph_, schema = schema_, given = given_, numbers = std::move(numbers_),
            rows = std::move(rows_)](std::size_t root) {
      return answer_of(rows[graph.roots()[root]], schema, given, numbers);
    };
  }

 private:
  bool has_payoff() const { return schema_.has_payoff && !given_; }

  static Answer answer_of(const Row& row, const Schema& schema, std::optional<int> given,
                          const Numbers& numbers) {
    Answer answer{schema, std::vector<Value>(schema.outcomes.size())};
    auto next = row.begin();
    for (int outcome = 0; outcome < std::ssize(schema.outcomes); ++outcome) {
      if (given.value_or(outcome) == outcome) answer.outcomes[outcome] = numbers.value(*next++);
    }
    while (answer.means.size() < schema.measures.size()) answer.means.emplace_back(numbers.value(*next++));
    if (next != row.end()) answer.payoff = numbers.value(*next);
    return answer;
  }

  Row row_of(StateId state) {
    if (graph_.kind(state) == Kind::terminal) return at_end(graph_.terminal(state));
    if constexpr (Numbers::can.matrices) {
      if (graph_.kind(state) == Kind::simultaneous) return mean_of_cells(state);
    }
    return mean_of_successors(state);
  }

  Row at_end(const Terminal& terminal) const {
    Row row(width_);
    if (given_ && terminal.outcome != *given_) return row;
    row[given_ ? 0 : terminal.outcome] = one_;
    for (std::size_t m = 0; m < terminal.measures.size(); ++m) {
      row[first_measure_ + m] = numbers_.constant(terminal.measures[m]);
    }
    if (has_payoff()) row.back() = numbers_.constant(terminal.payoff);
    return row;
  }

  // A successor that has no row yet is on the same cycle. It counts as 0 here.
  Row mean_of_successors(StateId state) {
    Row row(width_);
    for (const Edge edge : chain_.edges(state)) {
      const auto share = numbers_.share(graph_.weight(edge), chain_.total_weight(state));
      add(row, share, rows_[edge.target], graph_.measures(edge));
    }
    return row;
  }

  Row mean_of_cells(StateId state) {
    const auto& [rows, columns] = chain_.play(state);
    const auto row_shares = shares_of(rows, numbers_);
    const auto column_shares = shares_of(columns, numbers_);
    Row mean(width_);
    std::vector<StateId> next;
    for (std::size_t r = 0; r < rows.size(); ++r) {
      Row given_row(width_);
      chain_.successors(state, rows[r].move, next);
      for (std::size_t c = 0; c < columns.size(); ++c)
        add(given_row, column_shares[c], rows_[next[columns[c].move]], {});
      add(mean, row_shares[r], given_row, graph_.simultaneous(state).measures);
    }
    return mean;
  }

  void add(Row& sum, const typename Numbers::Share& share, const Row& next, const Measures& step) {
    for (std::size_t i = 0; i < next.size(); ++i) numbers_.add(sum[i], share, next[i]);
    if (given_ && next.empty()) return;
    for (std::size_t m = 0; m < step.size(); ++m) {
      if (step[m] != 0) numbers_.add(sum[first_measure_ + m], share, given_ ? next[0] : one_, step[m]);
    }
  }

  void solve(const StrongComponent& cycle) {
    const Component component(graph_, cycle);
    std::vector<Row> rows;
    if (component.is_closed()) {
      const auto endless = std::ranges::find(schema_.outcomes, never_ends) - schema_.outcomes.begin();
      rows.assign(cycle.size(), at_end({static_cast<int>(endless)}));
    } else {
      LinearSystem<Numbers> system(component, query_.limits, query_.monitor());
      if (given_) {  // a step counts by the chance of the outcome after it, so that comes first
        rows = solved(system, cycle, 0, 1);
        for (std::size_t s = 0; s < cycle.size(); ++s) (rows_[cycle[s]] = std::move(rows[s])).resize(1);
      }
      rows = solved(system, cycle, given_ ? 1 : 0, width_);
    }
    for (std::size_t s = 0; s < cycle.size(); ++s) keep(cycle[s], std::move(rows[s]));
    for (const StateId state : cycle) release_successors(state);
  }

  // The rows of a cycle's states, right in the columns from `first` up to `end`.
  template <class System>
  std::vector<Row> solved(System& system, const StrongComponent& cycle, std::size_t first, std::size_t end) {
    std::vector<Row> rows;
    for (const StateId state : cycle) rows.push_back(mean_of_successors(state));
    std::vector<Number> column(cycle.size());
    for (std::size_t i = first; i < end; ++i) {
      for (std::size_t s = 0; s < cycle.size(); ++s) column[s] = std::move(rows[s][i]);
      system.solve(column);
      for (std::size_t s = 0; s < cycle.size(); ++s) rows[s][i] = std::move(column[s]);
    }
    return rows;
  }

  std::size_t bytes(const Row& row) const {
    std::size_t sum = 0;
    for (const Number& x : row) sum += numbers_.bytes(x);
    return sum;
  }

  void keep(StateId state, Row row) {
    budget_.hold(bytes(row));
    rows_[state] = std::move(row);
    query_.monitor().report("adding up the odds", ++finished_, graph_.size());
  }

  void release_successors(StateId state) {
    readers_.finish(state,
                    [&](StateId unread) { budget_.release(bytes(std::exchange(rows_[unread], Row()))); });
  }

  Chain chain_;
  const Graph& graph_;
  const Schema& schema_;
  std::optional<int> given_;
  const Query& query_;
  Numbers numbers_;
  Number one_;
  std::size_t first_measure_;
  std::size_t width_;
  std::vector<Row> rows_;
  Readers readers_;
  Budget budget_;
  std::size_t finished_ = 0;
};

}  // namespace

Answers backward(const Chain& chain, const Schema& schema, std::optional<int> given, NumberSystem system,
                 const Query& query) {
  return with_number_system(system, chain.graph(), query, [&](auto make) -> Answers {
    if constexpr (decltype(make())::can.backward) {
      return BackwardPass(chain, schema, given, make(), query).run();
    } else {
      throw std::logic_error("this number system has no backward pass");
    }
  });
}

}  // namespace oddsmith
