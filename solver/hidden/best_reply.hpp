// Best replies on the whole tree. In doubles they guide the search, and in integers they are the proof.
#pragma once

#include <vector>

#include "solver/hidden/sequence_form.hpp"

namespace oddsmith::hidden {

inline void add_product(double& sum, double a, double b) { sum += a * b; }
inline void add_product(Integer& sum, const Integer& a, const Integer& b) {
  mpz_addmul(raw(sum), raw(a), raw(b));
}

// Adds to each of the player's sequences the payoff of the leaves that it ends in, against the opponent's
// plan. The payoffs are the endings', on any scale.
template <class Number>
void add_leaf_payoffs(const SequenceForm& form, Player player, const std::vector<Number>& payoffs,
                      const std::vector<Number>& opponents_plan, std::vector<Number>& worth) {
  const Sequences& opponent = form.players[opponent_of(player)];
  for (Sequence sequence = 0; sequence < opponents_plan.size(); ++sequence) {
    const Number& weight = opponents_plan[sequence];
    if (weight == 0) continue;
    for (const Leaf leaf : opponent.leaves(sequence))
      add_product(worth[leaf.opponents], weight, payoffs[leaf.ending]);
  }
}

template <class Number>
struct BestReply {
  std::vector<Number> worth;    // the payoff of each sequence, with the best moves after it
  std::vector<Sequence> moves;  // the best in each set; of several, the first

  const Number& payoff() const { return worth.front(); }
};

template <class Number>
BestReply<Number> best_reply(const SequenceForm& form, Player player, const std::vector<Number>& payoffs,
                             const std::vector<Number>& opponents_plan) {
  const Sequences& own = form.players[player];
  BestReply<Number> reply{std::vector<Number>(own.size()), std::vector<Sequence>(own.sets.size())};
  std::vector<Number>& worth = reply.worth;
  add_leaf_payoffs(form, player, payoffs, opponents_plan, worth);
  for (std::size_t s = own.sets.size(); s-- > 0;) {
    const Set& set = own.sets[s];
    Sequence best = set.first;
    for (Sequence move = set.first + 1; move < set.end; ++move) {
      if (player == Player::maximizer ? worth[move] > worth[best] : worth[move] < worth[best]) best = move;
    }
    reply.moves[s] = best;
    if (worth[best] != 0) worth[set.parent] += worth[best];
  }
  return reply;
}

}  // namespace oddsmith::hidden
