#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "api/options/option.hpp"
#include "solver/dp/answer.hpp"

namespace oddsmith::api {

enum class Command : std::uint8_t { answer, table, simulate, check };

// By the names of their options: the game's rules and the command's own, such as "trials", alike.
using Settings = std::vector<std::pair<std::string, Setting>>;

// A rule that changes from row to row of a table.
struct Axis {
  std::string rule;
  std::vector<Setting> values;
};

inline constexpr std::size_t max_table_rows = 250'000;

// The whole numbers from `first` to `last`, for an axis.
std::vector<Setting> range(std::int64_t first, std::int64_t last);

struct Request {
  std::string game;  // or a tool, such as "rps-designs"
  Command command = Command::answer;
  Settings settings{};
  std::vector<Axis> axes{};  // of a table; the first varies slowest

  // Leaves a table's rows and a simulation's trials to be worked out while they are written, so that they
  // need not be held. The query's progress must then outlive the result.
  bool stream = false;

  // Hears each warning as it arises: also those before a refusal, and those of rows that are streamed.
  std::function<void(const Message&)> on_warning{};

  // For `check`: another exact answer, in place of the results of trials.
  std::shared_ptr<const Answer> exact_data{};
};

}  // namespace oddsmith::api
