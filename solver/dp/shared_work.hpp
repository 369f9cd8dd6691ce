#pragma once

#include <map>
#include <memory>
#include <vector>

#include "solver/dp/answer.hpp"

namespace oddsmith {

// Answers many questions, letting those with the same `family(rules)` share one memo: they differ only in
// where play starts. `solve_family(members)` returns their Answers. It is called when the first of them is
// asked for, and its memo is dropped after the last.
template <class Rules, class Family, class SolveFamily>
Answers share_work(std::vector<Rules> questions, const Family& family, SolveFamily solve_family) {
  struct Group {
    std::vector<Rules> members;
    Answers answers;
    std::size_t asked = 0;
  };
  std::map<decltype(family(questions.front())), std::shared_ptr<Group>> groups;
  std::vector<std::pair<std::shared_ptr<Group>, std::size_t>> places;
  for (Rules& rules : questions) {
    std::shared_ptr<Group>& group = groups[family(rules)];
    if (!group) group = std::make_shared<Group>();
    places.emplace_back(group, group->members.size());
    group->members.push_back(std::move(rules));
  }
  return [places = std::move(places), solve_family = std::move(solve_family)](std::size_t question) {
    const auto& [group, member] = places[question];
    if (!group->answers) group->answers = solve_family(group->members);
    Answer answer = group->answers(member);
    if (++group->asked % group->members.size() == 0) group->answers = nullptr;
    return answer;
  };
}

}  // namespace oddsmith
