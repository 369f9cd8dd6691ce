#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "cli/read/text_file.hpp"
#include "models/matrix/rules.hpp"

namespace oddsmith::cli {

struct MatrixFile {
  std::string name;
  std::shared_ptr<const matrix::Rules> rules;
  std::vector<std::string> warnings{};
};

// A table, JSON, a .nfg file or a list of who beats whom: the content says which.
MatrixFile read_matrix(TextFile& file, bool as_win_rates);

// Reads each file once, however often a table or a check sets up its game: a pipe has no second reading.
class MatrixFiles {
 public:
  const MatrixFile& read(const std::string& path, bool as_win_rates);

 private:
  std::mutex mutex_;
  std::map<std::pair<std::string, bool>, MatrixFile> files_;
};

}  // namespace oddsmith::cli
