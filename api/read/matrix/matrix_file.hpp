#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/read/text_file.hpp"
#include "models/matrix/rules.hpp"

namespace oddsmith::api {

// What the cells of a table hold, which decides what can be a name.
enum class CellKind { payoff, win_rate };

// What the user says of a file. The rest is guessed.
struct MatrixReading {
  CellKind cells = CellKind::payoff;
  std::optional<bool> header{};  // a table's first row names the columns
  std::optional<bool> names{};   // its first column names the rows
};

struct MatrixFile {
  std::string name;
  std::shared_ptr<const matrix::Rules> rules;
  std::vector<Message> warnings{};
};

// A table, JSON, NumPy's printout, a .nfg file or a list of who beats whom: the content says which. The
// warnings say what was read, where there is another plausible reading.
MatrixFile read_matrix(TextFile& file, const MatrixReading& asked = {});

}  // namespace oddsmith::api
