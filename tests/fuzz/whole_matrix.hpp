#pragma once

#include <algorithm>
#include <cstdlib>
#include <set>

#include "api/read/text_file.hpp"
#include "models/matrix/rules.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {

// Aborts unless `read` refuses the bytes or gives rules that the solver can take.
template <class Read>
int require_whole_matrix(std::string bytes, Read read) {
  const auto are_names = [](const std::vector<std::string>& names, std::size_t count) {
    const std::set<std::string> distinct(names.begin(), names.end());
    return count > 0 && names.size() == count && distinct.size() == count && !distinct.contains("");
  };
  try {
    TextFile file = TextFile::of_bytes("input", std::move(bytes));
    const auto [rows, columns, payoffs, total, of_win_rates] = read(file).rules;
    const bool is_whole = are_names(rows, payoffs.rows) && are_names(columns, payoffs.columns) &&
                          payoffs.cells.size() == payoffs.rows * payoffs.columns &&
                          std::ranges::max(payoffs.cells) < payoffs.values.size();
    if (!is_whole) std::abort();
  } catch (const InputError&) {
    return 0;
  } catch (const LimitError&) {
    return 0;
  }
  return 0;
}

}  // namespace oddsmith::api
