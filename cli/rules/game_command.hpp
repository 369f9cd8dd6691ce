// What a file in cli/games/ supplies. With that, a game has text, JSON, tables, `simulate` and `check`.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "cli/rules/parameters.hpp"
#include "solver/dp/answer.hpp"
#include "solver/dp/query.hpp"
#include "solver/stats/simulator.hpp"

namespace oddsmith::cli {

class Console;
class Grid;
class JsonWriter;

// Something that one game shows beyond its Answer. Any part may be missing.
struct Section {
  std::function<void(JsonWriter&)> json;  // writes members of the answer's object
  std::function<void(Console&)> text;
  std::function<void(Grid&)> grid{};  // writes rows of kind, name, key, decimal and exact
};

struct Report {
  Answer answer;
  std::vector<Section> sections{};
  std::vector<std::vector<std::string>> remarks{};  // in text, beside each move of each strategy
  std::string document{};                           // if not empty, printed in place of the text
  bool strategies_in_section = false;               // so text and JSON do not list them again
};

// One question, with its rules checked.
struct Setup {
  Parameters parameters;
  std::string title;  // the rules that were assumed, on one line
  Schema schema;
  std::function<Report(const Query&)> solve;
  std::function<Simulator(const Query&)> simulator;  // solves the game only if players choose
  std::vector<std::string> notes{};                  // in text, below the answer
  std::vector<std::string> warnings{};               // on stderr
  std::vector<std::string> found{};  // rules that solving settled: tables, CSV and --get show them
};

using Reports = std::function<Report(std::size_t)>;

struct GameCommand {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;  // arguments that follow the name
  std::vector<Option> options;

  // Throws NoGameError where well-formed rules make no game, and InputError where one is missing. The query
  // serves a rule that takes solving to settle, such as --balance.
  std::function<Setup(Parameters, const Query&)> set_up;

  // Optional: solves the rows of a table on shared memos.
  std::function<Reports(std::span<const Setup>, const Query&)> solve_together{};

  Setup operator()(const Given& given, const Query& query) const { return set_up({options, given}, query); }
};

// A command that is no game, such as rps-designs. The console says which format is wanted.
struct Tool {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;
  std::vector<Option> options;
  std::function<void(const Parameters&, Console&)> run;
};

struct Catalogue {
  std::vector<GameCommand> games;
  std::vector<Tool> tools;
};

// A solve_together for a game whose model has `Answers solve_all(std::vector<Rules>, const Query&)`.
template <class Rules>
auto solve_rows_with(Rules (*rules_from)(const Parameters&)) {
  return [rules_from](std::span<const Setup> rows, const Query& query) -> Reports {
    std::vector<Rules> rules;
    for (const Setup& row : rows) rules.push_back(rules_from(row.parameters));
    return [answers = solve_all(std::move(rules), query)](std::size_t row) { return Report{answers(row)}; };
  };
}

}  // namespace oddsmith::cli
