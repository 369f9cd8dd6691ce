// The game in which each player may use only some of his moves, at least one in every information set, and
// its linear program. With x and y the plans, E x = e and F y = f their constraints, and A the payoffs:
//
//     maximise q[0],  where  F' q - A' x + slack = 0,  E x = e,  x >= 0,  slack >= 0.
//
// q holds what each of the minimizer's sets is worth, and y is the slacks' reduced costs. A move that is the
// only one allowed in its set has the weight of the sequence before it, and so no variable of its own.
#pragma once

#include <vector>

#include "solver/hidden/best_reply.hpp"
#include "solver/lp/program.hpp"

namespace oddsmith::hidden {

// A move that a guessed plan gives less weight is taken for noise.
inline constexpr double likely_weight = 0.01;

// Its templates are defined for doubles and for exact numbers.
class RestrictedGame {
 public:
  // Allows the best replies to the guessed plans, and the moves to which those give some weight.
  RestrictedGame(const SequenceForm& form, const std::vector<double>& payoffs,
                 const ByPlayer<std::vector<double>>& guesses);

  // Where the best move of a set that allowed moves lead to gains more than `margin` on them all, allows it
  // and any that gain over half as much, which saves rounds. Says whether there is such a set. The basis is
  // extended to the new moves.
  template <class Number>
  bool allow(Player player, const BestReply<Number>& reply, const Number& margin);

  template <class Number>
  Program<Number> program(const std::vector<Number>& payoffs) const;

  template <class Number>
  std::vector<Number> plan(Player player, const Vertex<Number>& vertex) const;

  BasicColumns basis() const;
  void set_basis(const BasicColumns& basis);

  // Falls back on one move in each set, which is never singular.
  void reset_basis();

 private:
  // A move of the minimizer's is basic in the dual program: its slack is not.
  enum class Status : std::uint8_t { excluded, allowed, basic };

  static constexpr std::uint32_t no_variable = UINT32_MAX;

  struct Moves {
    std::vector<Status> status;            // by sequence
    std::vector<std::uint32_t> variables;  // by sequence
    std::vector<Sequence> sequences;       // by variable, the shortest that has it
    std::vector<Set> open_sets;            // that allowed moves lead to, and where several are allowed
  };

  void number_variables(Player player);
  std::uint32_t column(Player player, std::uint32_t variable) const;

  template <class Number>
  void add_constraints(Player player, Program<Number>& program) const;
  template <class Number>
  void add_payoffs(const std::vector<Number>& payoffs, Program<Number>& program) const;

  const SequenceForm& form_;
  ByPlayer<Moves> moves_;
};

}  // namespace oddsmith::hidden
