// What a file in api/games/ supplies. With that, every front end has the game, with tables, `simulate` and
// `check`, in every form of output.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "api/games/report.hpp"
#include "api/options/parameters.hpp"
#include "api/read/game/strategy_names.hpp"
#include "api/read/reading.hpp"
#include "solver/dp/query.hpp"
#include "solver/stats/simulator.hpp"

namespace oddsmith::api {

// A game with all its rules settled and checked.
struct Setup {
  Parameters parameters;
  std::string title;  // the rules that were assumed, on one line
  Schema schema;
  std::function<Report(const Query&)> solve;
  std::function<Simulator(const Query&)> simulator;  // solves the game only if players choose
  std::vector<std::string> notes{};                  // in text, below the answer
  std::vector<Message> warnings{};
  const Option* found = nullptr;  // the rule that a search settled, which tables, CSV and `get` then show
  StrategyNames strategy_names{};
  std::shared_ptr<const Reading> reading{};  // of a matrix's file
  std::map<std::string, int> facts{};        // that follow from the rules, for a front end to show
};

// A rule that it took solving to settle, such as the fairest number of wolves.
struct Found {
  const Option* rule;
  int value;
  std::string note;
};

using Reports = std::function<Report(std::size_t)>;

// What the catalogue says of a game or a tool.
struct About {
  std::string name;
  std::string summary;
  std::string example;  // what follows the name in a shell
  std::vector<std::string> more_examples{};
  std::string other_name{};
  std::string subject{};  // for titles: "the odds of ..."
  // For `check`: an outcome, and the everyday names of its winner in lower case, with spaces between.
  std::map<std::string, std::string> sides{};
};

class Entry : public OptionList {
 public:
  explicit Entry(About about) : about_(std::move(about)) {}
  virtual ~Entry() = default;

  const About& about() const { return about_; }
  const std::string& name() const { return about_.name; }
  bool answers_to(std::string_view word) const {
    return word == name() || (!word.empty() && word == about_.other_name);
  }

 private:
  About about_;
};

class GameEntry : public Entry {
 public:
  using Entry::Entry;

  // Runs before set_up(), which then sees what was found as if it had been given.
  virtual std::optional<Found> search(const Parameters& /*parameters*/, const Query& /*query*/) const {
    return std::nullopt;
  }

  // Solves nothing. Throws NoGameError where well-formed rules make no game, and InputError where one is
  // missing.
  virtual Setup set_up(Parameters parameters) const = 0;

  // The rows of a table, by position. A game whose rows can share their work overrides this.
  virtual Reports solve_together(std::span<const Setup> rows, const Query& query) const {
    std::vector<std::function<Report(const Query&)>> solvers;
    for (const Setup& row : rows) solvers.push_back(row.solve);
    return [solvers = std::move(solvers), query](std::size_t row) { return solvers[row](query); };
  }
};

// A question that is about no single game, such as rps-designs.
class ToolEntry : public Entry {
 public:
  using Entry::Entry;

  virtual std::shared_ptr<const Listing> run(const Parameters& parameters, const Query& query) const = 0;
};

struct Catalogue {
  std::vector<std::unique_ptr<const GameEntry>> games;
  std::vector<std::unique_ptr<const ToolEntry>> tools;
};

// The Setup of a model that has `Answer solve(const Rules&, const Query&)` and a like simulator().
template <class Rules>
Setup setup_of(Parameters parameters, std::string title, Schema schema, const Rules& rules) {
  Setup setup{std::move(parameters), std::move(title), std::move(schema), nullptr, nullptr};
  setup.solve = [rules](const Query& query) { return Report{solve(rules, query)}; };
  setup.simulator = [rules](const Query& query) { return simulator(rules, query); };
  return setup;
}

// solve_together() for a model that has `Answers solve_all(std::vector<Rules>, const Query&)`.
template <class RulesOf>
Reports solve_all_rows(std::span<const Setup> rows, const Query& query, const RulesOf& rules_of) {
  std::vector<decltype(rules_of(rows.front().parameters))> rules;
  for (const Setup& row : rows) rules.push_back(rules_of(row.parameters));
  return [answers = solve_all(std::move(rules), query)](std::size_t row) { return Report{answers(row)}; };
}

}  // namespace oddsmith::api
