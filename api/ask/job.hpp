// A request once its names are resolved, and the commands that carry it out.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "api/ask/catalogue.hpp"
#include "api/ask/result.hpp"

namespace oddsmith::api {

// Keeps each warning once, and passes it on.
class Warnings {
 public:
  explicit Warnings(std::function<void(const Message&)> listener) : listener_(std::move(listener)) {}

  void add(const Message& warning);
  void add_all(const std::vector<Message>& warnings);
  const std::vector<Message>& all() const { return all_; }

 private:
  std::function<void(const Message&)> listener_;
  std::vector<Message> all_;
  std::set<std::string> said_;
};

struct Job {
  const GameEntry& game;
  Given rules;
  Parameters command;  // the settings of command_options()
  Query query;
  bool stream = false;
  std::shared_ptr<Warnings> warnings;  // a streamed table keeps them

  double alpha() const;
};

// Checks the rules, and settles by a search any that the game leaves to one.
Setup set_up(const GameEntry& game, const Given& rules, const Query& query);

// What a reader should know of how an answer came out.
std::vector<Message> warnings_about(const Report& report, const Query& query);

Solved answer(const Job& job);
Table tabulate(const Job& job, const std::vector<Axis>& axes);
Simulation simulate(const Job& job);
Check check(const Job& job);
std::shared_ptr<const Listing> compare(const Job& job, const Answer& theirs);

}  // namespace oddsmith::api
