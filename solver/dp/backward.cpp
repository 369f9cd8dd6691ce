#include "solver/dp/backward.hpp"

#include <algorithm>

#include "solver/dp/arithmetic.hpp"
#include "solver/dp/cycles/elimination.hpp"
#include "solver/dp/layered.hpp"
#include "solver/dp/readers.hpp"

namespace oddsmith {
namespace {

template <class Numbers>
class BackwardPass {
 public:
  using Number = typename Numbers::Number;
  using Row = std::vector<Number>;  // each outcome's probability, each measure's mean, and the payoff

  BackwardPass(const Graph& chain, const Schema& schema, Numbers numbers, const Query& query)
      : chain_(chain),
        schema_(schema),
        query_(query),
        numbers_(std::move(numbers)),
        one_(numbers_.constant(1)),
        first_measure_(schema.outcomes.size()),
        width_(first_measure_ + schema.measures.size() + (schema.has_payoff ? 1 : 0)),
        rows_(chain.size()),
        readers_(chain),
        budget_(query.limits) {}

  Answers run() && {
    for (std::size_t height = 0; height < chain_.layer_count(); ++height) {
      if (height > 0) numbers_.enter(height);
      const Layer layer = chain_.layer(height);
      for (const StateId state : layer.states) {
        keep(state, height == 0 ? at_end(chain_.terminal(state)) : mean_of_successors(state));
        release_successors(state);
      }
      if constexpr (!std::same_as<Numbers, Layered>) {
        for (const Cycle& cycle : layer.cycles) solve(cycle);
      }
    }
    return [&chain = chain_, schema = schema_, numbers = std::move(numbers_), rows = std::move(rows_)](
               std::size_t root) { return answer_of(rows[chain.roots()[root]], schema, numbers); };
  }

 private:
  static Answer answer_of(const Row& row, const Schema& schema, const Numbers& numbers) {
    Answer answer{schema};
    auto next = row.begin();
    while (answer.outcomes.size() < schema.outcomes.size()) answer.outcomes.push_back(numbers.value(*next++));
    while (answer.means.size() < schema.measures.size()) answer.means.emplace_back(numbers.value(*next++));
    if (schema.has_payoff) answer.payoff = numbers.value(*next);
    return answer;
  }

  Row at_end(const Terminal& terminal) const {
    Row row(width_);
    row[terminal.outcome] = one_;
    for (std::size_t m = 0; m < terminal.measures.size(); ++m) {
      row[first_measure_ + m] = numbers_.constant(terminal.measures[m]);
    }
    if (schema_.has_payoff) row.back() = numbers_.constant(terminal.payoff);
    return row;
  }

  // A successor that has no row yet is on the same cycle. It counts as 0 here.
  Row mean_of_successors(StateId state) {
    Row row(width_);
    for (const Edge edge : chain_.edges(state)) {
      const auto share = numbers_.share(chain_.weight(edge), chain_.total_weight(state));
      const Row& next = rows_[edge.target];
      for (std::size_t i = 0; i < next.size(); ++i) numbers_.add(row[i], share, next[i]);
      const Measures& step = chain_.measures(edge);
      for (std::size_t m = 0; m < step.size(); ++m) {
        if (step[m] != 0) numbers_.add(row[first_measure_ + m], share, one_, step[m]);
      }
    }
    return row;
  }

  void solve(const Cycle& cycle) {
    const Component component(chain_, cycle);
    std::vector<Row> rows;
    if (component.is_closed()) {
      const auto endless = std::ranges::find(schema_.outcomes, never_ends) - schema_.outcomes.begin();
      rows.assign(cycle.size(), at_end({static_cast<int>(endless)}));
    } else {
      for (const StateId state : cycle) rows.push_back(mean_of_successors(state));
      const Elimination<Numbers> system(component, query_.limits);
      std::vector<Number> column(cycle.size());
      for (std::size_t i = 0; i < width_; ++i) {
        for (std::size_t s = 0; s < cycle.size(); ++s) column[s] = std::move(rows[s][i]);
        system.solve(column);
        for (std::size_t s = 0; s < cycle.size(); ++s) rows[s][i] = std::move(column[s]);
      }
    }
    for (std::size_t s = 0; s < cycle.size(); ++s) keep(cycle[s], std::move(rows[s]));
    for (const StateId state : cycle) release_successors(state);
  }

  std::size_t bytes(const Row& row) const {
    std::size_t sum = 0;
    for (const Number& x : row) sum += numbers_.bytes(x);
    return sum;
  }

  void keep(StateId state, Row row) {
    budget_.hold(bytes(row));
    rows_[state] = std::move(row);
    report(query_.progress, "adding up the odds", ++finished_, chain_.size());
  }

  void release_successors(StateId state) {
    readers_.finish(state,
                    [&](StateId unread) { budget_.release(bytes(std::exchange(rows_[unread], Row()))); });
  }

  const Graph& chain_;
  const Schema& schema_;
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

template <class Numbers>
Answers backward(const Graph& chain, const Schema& schema, Numbers numbers, const Query& query) {
  return BackwardPass<Numbers>(chain, schema, std::move(numbers), query).run();
}

template Answers backward(const Graph&, const Schema&, Layered, const Query&);
template Answers backward(const Graph&, const Schema&, Fractions, const Query&);
template Answers backward(const Graph&, const Schema&, Bounds<long double>, const Query&);

}  // namespace oddsmith
