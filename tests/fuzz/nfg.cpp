// Any bytes, as a .nfg file, give a whole matrix with distinct names, or a clear error.
// sources: api/text/*.cpp api/read/*.cpp solver/error.cpp solver/message.cpp solver/number/*.cpp
// sources: api/read/matrix/nfg*.cpp api/read/matrix/sheet.cpp models/matrix/rules.cpp
#include "api/read/matrix/matrix_file.hpp"
#include "tests/fuzz/whole_matrix.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // Half of the inputs start past the prologue, which chance would seldom get right.
  const std::string prologue = size % 2 == 0 ? "" : R"(NFG 1 R "" { "" "" } {)";
  return oddsmith::api::require_whole_matrix(prologue + std::string(data, data + size),
                                             oddsmith::api::read_nfg);
}
