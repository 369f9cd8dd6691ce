// Any bytes give rows or a clear error, and the rows keep the reader's promises.
// sources: api/text/*.cpp api/read/*.cpp solver/error.cpp solver/message.cpp solver/number/*.cpp
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "api/read/sniff.hpp"
#include "api/read/table_reader.hpp"
#include "solver/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace oddsmith;
  using namespace oddsmith::api;
  try {
    TextFile file = TextFile::of_bytes("input", std::string(data, data + size));
    sniff_kind(file);
    TableReader table(file);
    std::size_t line = 0;
    for (TableRow row; table.next(row); line = row.line) {
      if (row.line <= line || std::ranges::all_of(row.cells, &std::string::empty)) std::abort();
      for (const std::string& cell : row.cells) {
        if (parse_number(cell, table.mark()) && !looks_like_number(cell)) std::abort();
        parse_whole(cell, table.mark());
      }
    }
  } catch (const InputError&) {
    return 0;
  } catch (const LimitError&) {
    return 0;
  }
  return 0;
}
