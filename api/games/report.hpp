// What solving gives: an Answer, and what a game has to say beyond it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "api/forms/document.hpp"
#include "api/forms/grid.hpp"
#include "solver/dp/answer.hpp"

namespace oddsmith {
class SolvedModel;
}

namespace oddsmith::api {

// A part of a result that only its game knows how to show.
class Section {
 public:
  virtual ~Section() = default;

  virtual void describe(Document& document) const = 0;  // as members of the result's object
  virtual void print(Printer& printer) const = 0;
  virtual void tabulate(Grid& /*grid*/) const {}
};

// What a tool gives, or a comparison of two answers.
class Listing : public Section {
 public:
  virtual std::vector<std::string> columns() const = 0;  // of its grid
  virtual bool consistent() const { return true; }
};

// The probabilities of some events that are not outcomes.
struct Events {
  std::string key;  // of their list in the document
  std::vector<std::pair<std::string, Value>> chances;
};

struct Report {
  Answer answer;
  Events events{};
  std::shared_ptr<const Section> section{};  // it follows the strategies
  std::shared_ptr<SolvedModel> model{};      // of a user's own game, for further questions
  bool with_distributions = false;           // they were asked for, even if the game has no measures
  bool is_explained = false;                 // by its own notes, where it has bounds or lacks a mean
  bool with_strategies = true;               // or else the section shows them

  // These change only the text.
  bool with_odds = true;
  int mean_digits = 2;
  std::function<std::vector<std::string>(std::size_t strategy)> remarks{};  // one for each move
  std::function<std::string()> other_text{};                                // in place of all of it
};

}  // namespace oddsmith::api
