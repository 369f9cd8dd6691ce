// A matrix's file as a grid for a person to edit, whatever shape it had.
#pragma once

#include <map>

#include "api/read/matrix/matrix_file.hpp"

namespace oddsmith::api {

struct EditableMatrix {
  bool of_win_rates = false;
  bool is_sound = true;      // else it is the block of a faulty table that most nearly is a matrix
  std::vector<Origin> rows;  // the names, if the file has them
  std::vector<Origin> columns;
  // Each text means the same in a plain table, whatever is typed into the others.
  std::vector<std::vector<Origin>> cells;
  // Of a chart, by row and column: the win rate that a blank cell has from its mirror, rounded.
  std::map<std::pair<std::size_t, std::size_t>, std::string> implied{};
};

// Nothing if the file has several readings, is no table even in part, or has more options on a side.
std::optional<EditableMatrix> editable_matrix(const Source& source, const TableHints& hints,
                                              std::size_t most_options);

}  // namespace oddsmith::api
