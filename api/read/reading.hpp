// One reading, or a question. A shape is one way to understand a file, which either accounts for every cell
// or does not fit. A reader tries all its shapes, and hands what came of that to the_one_reading().
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "solver/error.hpp"

namespace oddsmith::api {

// Both count from 1, and are 0 where they are not known. A column is a position among the cells of its line.
struct Place {
  std::size_t line = 0;
  std::size_t column = 0;

  auto operator<=>(const Place&) const = default;
};

struct Origin {
  Place place;  // of line 0 for what the file only implies
  std::string text{};
};

// What a file was taken for. It is part of the answer.
struct Reading {
  using Pairs = std::vector<std::pair<std::string, std::string>>;

  std::string shape;
  std::string description{};       // "a table of payoffs with a header"
  std::vector<Mention> options{};  // those that choose it, with the one for its shape first
  std::vector<std::string> left_out{};
  std::vector<std::string> notes{};  // sentences on how its cells were understood

  // Of a matrix: the names that the file gives and, if it is small enough to edit, its rows of cells.
  std::vector<Origin> row_names{};
  std::vector<Origin> column_names{};
  std::vector<std::vector<Origin>> cells{};

  // Of a match-up chart: the pairs whose two cells disagree, and those that have no data.
  Pairs disagreeing{};
  Pairs unknown{};

  Pairs simulated{};  // of what `simulate` wrote: the rules that it played, each a name and a value

  void leave_out(std::string what);  // keeps each once, and only the first hundred
  std::vector<std::string> sentences() const;
};

// Bad input at some place in a file.
class FileError : public InputError {
 public:
  FileError(Place place, Message cause, std::vector<Message> ways_out = {})
      : InputError(std::move(cause), std::move(ways_out)), place_(place) {}

  Place place() const { return place_; }

 private:
  Place place_;
};

// A file has several readings. Each is one of the ways out.
class AmbiguityError : public InputError {
 public:
  AmbiguityError(const std::string& file, const std::vector<Reading>& readings);

  const std::vector<Reading>& readings() const { return readings_; }

 private:
  std::vector<Reading> readings_;
};

// Advice to give a setting, in quotes if it holds a user's name.
Message advice(const Mention& setting);

// What came of trying the shapes. Each fit has a member `reading`, and the plainest comes first.
template <class Fit>
struct Attempts {
  std::vector<Fit> fits{};
  std::optional<FileError> nearest{};  // of the shapes that do not fit, the one that got furthest

  void add_misfit(const FileError& error) {
    if (!nearest || nearest->place() < error.place()) nearest = error;
  }
};

// The rule for every file. `agree` says whether two fits give the same answer.
template <class Fit, class Agree>
Fit the_one_reading(const std::string& file, Attempts<Fit> attempts, Agree agree) {
  std::vector<Fit>& fits = attempts.fits;
  if (fits.empty()) throw FileError(attempts.nearest.value());
  if (std::all_of(fits.begin() + 1, fits.end(), [&](const Fit& rival) { return agree(fits[0], rival); }))
    return std::move(fits[0]);
  const auto differs = [&](const Fit& rival) { return rival.reading.shape != fits[0].reading.shape; };
  const bool shapes_differ = std::ranges::any_of(fits, differs);
  std::vector<Reading> readings;
  for (Fit& fit : fits) {
    std::vector<Mention>& options = readings.emplace_back(std::move(fit.reading)).options;
    if (!shapes_differ) options.erase(options.begin());
  }
  throw AmbiguityError(file, readings);
}

}  // namespace oddsmith::api
