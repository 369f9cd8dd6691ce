// Any bytes, as payoffs or as win rates, give a whole matrix with distinct names, or a clear error.
// sources: cli/read/*.cpp cli/matrix/nfg*.cpp cli/matrix/*sheet.cpp cli/matrix/beats.cpp
// sources: cli/matrix/margins.cpp cli/matrix/win_rates.cpp cli/matrix/matrix_file.cpp
// sources: models/matrix/rules.cpp solver/number/format.cpp solver/number/parse.cpp
// sources: solver/number/rational.cpp
#include "cli/matrix/matrix_file.hpp"
#include "tests/fuzz/whole_matrix.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace oddsmith::cli;
  return require_whole_matrix(std::string(data, data + size),
                              [&](TextFile& file) { return *read_matrix(file, size % 3 == 0).rules; });
}
