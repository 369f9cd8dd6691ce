#pragma once

namespace oddsmith::cli {

enum ExitCode {
  exit_done = 0,
  exit_inconsistent = 1,
  exit_bad_input = 2,
  exit_past_limit = 3,
  exit_fault = 4
};

}  // namespace oddsmith::cli
