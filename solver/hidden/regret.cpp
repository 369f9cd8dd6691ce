#include "solver/hidden/regret.hpp"

#include <algorithm>

#include "solver/hidden/best_reply.hpp"

namespace oddsmith::hidden {
namespace {

// One player, who plays each move in proportion to his regret at not having played it so far.
class Learner {
 public:
  Learner(const SequenceForm& form, Player player)
      : form_(form),
        player_(player),
        sets_(form.players[player].sets),
        regrets_(form.players[player].size()),
        mix_(regrets_.size()),
        worth_(regrets_.size()),
        plan_(regrets_.size(), 1),
        plan_sum_(regrets_.size()) {
    for (const Set& set : sets_)
      std::fill(mix_.begin() + set.first, mix_.begin() + set.end, 1.0 / (set.end - set.first));
    make_plan(1);
  }

  const std::vector<double>& plan() const { return plan_; }

  void learn(const std::vector<double>& payoffs, const std::vector<double>& opponents_plan, double weight) {
    add_leaf_payoffs(form_, player_, payoffs, opponents_plan, worth_);
    std::for_each(sets_.rbegin(), sets_.rend(), [this](const Set& set) { learn_at(set); });
    make_plan(weight);
  }

  std::vector<double> mean_plan() const {
    std::vector<double> mean = plan_sum_;
    for (double& weight : mean) weight /= plan_sum_.front();
    return mean;
  }

 private:
  // Leaves the worth of the set's moves at 0 for the next round.
  void learn_at(const Set& set) {
    double mean = 0;
    bool reached = false;
    for (Sequence move = set.first; move < set.end; ++move) {
      mean += mix_[move] * worth_[move];
      reached |= worth_[move] != 0;
    }
    if (!reached) return;
    worth_[set.parent] += mean;
    const double sign = player_ == Player::maximizer ? 1 : -1;
    double total = 0;
    for (Sequence move = set.first; move < set.end; ++move) {
      regrets_[move] = std::max(0.0, regrets_[move] + sign * (std::exchange(worth_[move], 0) - mean));
      total += regrets_[move];
    }
    for (Sequence move = set.first; move < set.end && total > 0; ++move) mix_[move] = regrets_[move] / total;
  }

  void make_plan(double weight) {
    plan_sum_.front() += weight;
    for (const Set& set : sets_) {
      const double reach = plan_[set.parent];
      for (Sequence move = set.first; move < set.end; ++move) {
        plan_[move] = reach * mix_[move];
        plan_sum_[move] += weight * plan_[move];
      }
    }
  }

  const SequenceForm& form_;
  Player player_;
  const std::vector<Set>& sets_;
  std::vector<double> regrets_;  // by sequence, as are the rest
  std::vector<double> mix_;
  std::vector<double> worth_;
  std::vector<double> plan_;
  std::vector<double> plan_sum_;
};

}  // namespace

ByPlayer<std::vector<double>> minimize_regret(const SequenceForm& form, const std::vector<double>& payoffs,
                                              int rounds, Monitor monitor) {
  Learner maximizer(form, Player::maximizer);
  Learner minimizer(form, Player::minimizer);
  for (int round = 1; round <= rounds; ++round) {
    monitor.report("guessing the strategies", round, rounds);
    const double weight = 1.0 * round * round;  // later rounds are nearer the optimum
    maximizer.learn(payoffs, minimizer.plan(), weight);
    minimizer.learn(payoffs, maximizer.plan(), weight);
  }
  return {maximizer.mean_plan(), minimizer.mean_plan()};
}

}  // namespace oddsmith::hidden
