// Splits a line into cells:
//
//   row   = cell { separator cell }
//   cell  = padding [ quoted | "(" numbers ")" ] bare
//   bare  = anything up to the next separator
//
// Quoted text may hold separators, line breaks, and "" for a quotation mark. Where spaces separate the
// cells, any run of spaces and tabs is one separator, and one at the end of the line is none.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "api/read/text_file.hpp"

namespace oddsmith::api {

inline constexpr std::size_t max_table_columns = 100'000;

// The length of "(3, -3)" at the start of the text, or 0.
std::size_t bracketed_numbers(std::string_view text);

// `line` is the one that the file gave last; a quotation takes more from it. The cells' memory is reused.
void split_cells(std::string_view line, char separator, TextFile& file, std::vector<std::string>& cells);

}  // namespace oddsmith::api
