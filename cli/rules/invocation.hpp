#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/rules/game_command.hpp"

namespace oddsmith::cli {

enum ExitCode {
  exit_done = 0,
  exit_inconsistent = 1,
  exit_bad_input = 2,
  exit_past_limit = 3,
  exit_fault = 4
};

// What the command line asks about a game. How to show the result is the Console's business.
struct Invocation {
  const GameCommand& game;
  Given rules;  // for a table, with its ranges and each --vary
  Query query;

  bool mean = false;

  std::optional<std::uint64_t> trials{};  // --trials, or the N of --cross-check
  std::uint64_t seed = 0;
  double alpha = 0;
  std::string data{};
  std::vector<std::string> observed{};
  std::vector<std::string> map{};
};

}  // namespace oddsmith::cli
