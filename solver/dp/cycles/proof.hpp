// The proof that accepts every bound on a cycle. Whatever finds the bounds only proposes them.
//
// Each place of the cycle has an equation: its number is a weighted sum, a maximum or a minimum of others and
// of some inputs. A sweep works out the equations in order. The places that it needs before it has come to
// them are the cut, and for those it reads guesses g. It then leaves new numbers F(g) at the cut. F is
// monotone, and the true numbers x have F(x) = x.
//
// If F(g) > g at all of the cut, then g <= x, and so all that the sweep worked out is at most the truth:
//
// - If the equations are linear and play leaves the cycle, g < F(g) <= F(F(g)) <= ... converges to x.
// - If they are a game's values, adding d to all guesses adds at most d to F. Suppose that the most by which
//   g exceeds x is a positive d. At the place where it does, F(g) <= F(x + d) <= x + d = g.
//
// A sweep that rounds down can only understate F(g). An upper bound is the lower bound of the equations with
// all signs changed.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/number/interval.hpp"

namespace oddsmith {

template <class Float>
struct CycleEquations {
  enum class Rule : std::uint8_t { sum, maximum, minimum };

  // factor * (the operand + reward). A maximum or a minimum has no factors.
  struct Term {
    std::uint32_t operand;  // a place, or the number of places plus the position of an input
    Float factor;           // positive, and within two epsilons of the truth, relatively
    double reward = 0;      // a whole number, rounded to nearest
  };

  struct Equation {
    std::size_t first_term;
    std::uint32_t term_count;
    Rule rule;
  };

  std::vector<Equation> by_place;
  std::vector<Term> terms;
  std::size_t input_count = 0;
};

template <class Float>
class CycleProof {
 public:
  using Equations = CycleEquations<Float>;
  using Rule = typename Equations::Rule;
  using Term = typename Equations::Term;

  explicit CycleProof(Equations equations) : equations_(std::move(equations)), moves_(size()) {
    find_cut();
    numbers_.resize(first_input() + equations_.input_count);
  }

  // Sets out to prove lower bounds if `sign` is 1. If it is -1, all numbers from here on have changed signs.
  void start(int sign, std::span<const Interval<Float>> inputs) {
    sign_ = sign;
    for (std::size_t i = 0; i < inputs.size(); ++i)
      numbers_[first_input() + i] = sign > 0 ? inputs[i].lower : -inputs[i].upper;
  }

  // One sweep. If it returns true, each at() is a lower bound. Any term is a lower bound on a maximum, so the
  // moves there may be held as they are.
  bool proves(bool holds_moves = false) {
    for (std::uint32_t place = 0; place < size(); ++place) {
      if (rule(place) == Rule::sum) {
        numbers_[place] = sum_of(terms(place));
      } else if ((rule(place) == Rule::maximum) != (sign_ > 0)) {
        numbers_[place] = choose(place, std::less<>());
      } else {
        numbers_[place] =
            holds_moves ? operand_of(terms(place)[moves_[place]]) : choose(place, std::greater<>());
      }
    }
    bool all_rise = !has_underflowed_;
    for (std::size_t c = 0; c < cut_.size(); ++c) all_rise = all_rise && numbers_[cut_[c]] > guesses()[c];
    return all_rise;
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(equations_.by_place.size()); }
  const std::vector<std::uint32_t>& cut() const { return cut_; }
  std::span<Float> guesses() { return {numbers_.data() + size(), cut_.size()}; }
  Float at(std::uint32_t place) const { return numbers_[place]; }
  std::uint32_t move(std::uint32_t place) const { return moves_[place]; }  // the term that was chosen

  // The operands here are the places, then the guesses, then the inputs.
  std::span<const Term> terms(std::uint32_t place) const {
    const auto& equation = equations_.by_place[place];
    return {equations_.terms.data() + equation.first_term, equation.term_count};
  }
  std::size_t first_input() const { return size() + cut_.size(); }
  Rule rule(std::uint32_t place) const { return equations_.by_place[place].rule; }

 private:
  Float operand_of(const Term& term) const {
    const Float x = numbers_[term.operand];
    return term.reward == 0 ? x : sum_from_below<Float>(x, sign_ * term.reward);
  }

  // A factor errs by two epsilons, and each product and each addition by half of one. An overflow gives NaN
  // or minus infinity.
  Float sum_of(std::span<const Term> terms) const {
    Float sum = 0;
    Float magnitudes = 0;
    for (const Term& term : terms) {
      const Float product = term.factor * operand_of(term);
      sum += product;
      magnitudes += magnitude(product);
    }
    return sum - static_cast<Float>(terms.size() + 3) * step_at(magnitudes);
  }

  // Of equal terms, it keeps the one that it chose before. NaN is passed on.
  template <class IsBetter>
  Float choose(std::uint32_t place, IsBetter is_better) {
    const std::span<const Term> options = terms(place);
    Float best = operand_of(options[moves_[place]]);
    for (std::uint32_t move = 0; move < options.size(); ++move) {
      const Float candidate = operand_of(options[move]);
      if (!is_better(candidate, best) && !std::isnan(static_cast<double>(candidate))) continue;
      best = candidate;
      moves_[place] = move;
    }
    return best;
  }

  void find_cut() {
    std::vector<std::uint32_t> read_from(size());
    for (std::uint32_t place = 0; place < size(); ++place) {
      read_from[place] = std::max(read_from[place], place);
      for (const Term& term : terms(place)) {
        if (term.operand < place || term.operand >= size() || read_from[term.operand] >= size()) continue;
        read_from[term.operand] = static_cast<std::uint32_t>(first_input());
        cut_.push_back(term.operand);
      }
    }
    for (Term& term : equations_.terms) {
      term.operand = term.operand < size() ? read_from[term.operand]
                                           : term.operand + static_cast<std::uint32_t>(cut_.size());
      has_underflowed_ = has_underflowed_ || term.factor == 0;
    }
  }

  Equations equations_;
  std::vector<std::uint32_t> moves_;
  std::vector<std::uint32_t> cut_;
  std::vector<Float> numbers_;  // by operand
  int sign_ = 1;
  bool has_underflowed_ = false;  // a factor has, so nothing can be proven
};

}  // namespace oddsmith
