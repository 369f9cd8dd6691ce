#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "solver/message.hpp"

namespace oddsmith {

// A refusal: its cause, and what the user can do instead. A front end words it; what() is for C++ programs.
class Error : public std::runtime_error {
 public:
  explicit Error(Message cause, std::vector<Message> ways_out = {});

  const Message& cause() const { return cause_; }
  const std::vector<Message>& ways_out() const { return ways_out_; }

  // "cause; one way out, or another"
  Message whole() const;
  const char* what() const noexcept override { return what_.c_str(); }

  // For a caller that knows more, and throws the error on: where it arose, or words to end it with.
  void prepend(const Message& words);
  void append(const Message& words);

 private:
  Message cause_;
  std::vector<Message> ways_out_;
  std::string what_;
};

// The input is wrong.
class InputError : public Error {
 public:
  using Error::Error;
};

// Each rule is well formed, but together they make no game: five wolves among four players.
class NoGameError : public InputError {
 public:
  using InputError::InputError;
};

// The question is past a stated limit.
class LimitError : public Error {
 public:
  using Error::Error;
};

// The limit is one that only exact numbers meet, so bounds may yet give an answer.
class LongFractionsError : public LimitError {
 public:
  using LimitError::LimitError;
};

// The caller asked through the query's stop token that the work end.
class Stopped : public std::runtime_error {
 public:
  Stopped() : std::runtime_error("the work was stopped") {}
};

}  // namespace oddsmith
