// What comes of a chain: it picks the passes that a query needs, and for each the first system that serves.
#pragma once

#include <optional>

#include "solver/dp/cycles/survey.hpp"
#include "solver/dp/forward.hpp"

namespace oddsmith {

class ChainAnswers {
 public:
  // A chain with cycles must be flat. The query's arithmetic is `automatic` only where fractions may explode.
  ChainAnswers(const Chain& chain, Schema schema, Query query);

  Answer at(std::size_t root);

 private:
  // The answers at all roots, and the system that gave them.
  struct Summaries {
    std::vector<NumberSystem> systems;
    Answers answers;
    NumberSystem number_system = NumberSystem::fractions;
  };

  Forwarded flow(StateId start, const ForwardPlan& plan) const;
  Answer summary(std::size_t root, std::optional<int> given);
  Answer detailed_answer(std::size_t root);
  Distribution distribution_of(StateId start, std::size_t measure, const Answer& answer) const;
  JointDistribution joint_of(StateId start, const std::vector<std::size_t>& measures) const;
  JointDistribution joint_or_marginals(StateId start) const;
  void drop_infinite_means(StateId start, Answer& answer) const;

  Chain chain_;
  Schema schema_;
  Query query_;
  std::optional<int> given_;
  std::optional<CycleSurvey> survey_;  // where there are cycles and measures
  Summaries summaries_;
  Summaries given_summaries_;
};

}  // namespace oddsmith
