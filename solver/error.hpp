#pragma once

#include <stdexcept>

namespace oddsmith {

// The input is wrong. The message names the cause and what would be right.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Each rule is well formed, but together they make no game: five wolves among four players.
class NoGameError : public InputError {
 public:
  using InputError::InputError;
};

// The question is past a stated limit. The message names the limit and the way round it.
class LimitError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace oddsmith
