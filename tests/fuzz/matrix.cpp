// Any bytes, as payoffs or as win rates, give a whole matrix with distinct names, or a clear error.
// sources: api/text/*.cpp api/read/*.cpp solver/error.cpp solver/message.cpp solver/number/*.cpp
// sources: api/read/matrix/*.cpp models/matrix/rules.cpp
#include "api/read/matrix/matrix_file.hpp"
#include "tests/fuzz/whole_matrix.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace oddsmith::api;
  const TableHints hints{.win_rates = size % 3 == 0};
  return require_whole_matrix(std::string(data, data + size),
                              [&](TextFile& file) { return read_matrix(file, hints); });
}
