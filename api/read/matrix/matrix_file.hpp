#pragma once

#include <memory>
#include <string>
#include <vector>

#include "api/read/text_file.hpp"
#include "models/matrix/rules.hpp"

namespace oddsmith::api {

struct MatrixFile {
  std::string name;
  std::shared_ptr<const matrix::Rules> rules;
  std::vector<Message> warnings{};
};

// A table, JSON, a .nfg file or a list of who beats whom: the content says which.
MatrixFile read_matrix(TextFile& file, bool as_win_rates);

}  // namespace oddsmith::api
