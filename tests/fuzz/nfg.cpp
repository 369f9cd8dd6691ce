// Any bytes, as a .nfg file, give a whole matrix with distinct names, or a clear error.
// sources: cli/read/*.cpp cli/matrix/nfg*.cpp cli/matrix/sheet.cpp models/matrix/rules.cpp
// sources: solver/number/format.cpp solver/number/parse.cpp solver/number/rational.cpp
#include "cli/matrix/nfg.hpp"

#include "tests/fuzz/whole_matrix.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // Half of the inputs start past the prologue, which chance would seldom get right.
  const std::string prologue = size % 2 == 0 ? "" : R"(NFG 1 R "" { "" "" } {)";
  return oddsmith::cli::require_whole_matrix(prologue + std::string(data, data + size),
                                             oddsmith::cli::read_nfg);
}
