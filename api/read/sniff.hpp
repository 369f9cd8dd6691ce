// What kind of file this is, judged by its start. Nothing is consumed.
#pragma once

#include <cstdint>
#include <string_view>

#include "api/read/text_file.hpp"

namespace oddsmith::api {

enum class FileKind : std::uint8_t {
  table,
  json,
  array,  // as NumPy prints one
  nfg,    // Gambit's normal form
  efg,    // and its extensive form
  beats,  // lines such as "paper beats rock"
};

FileKind sniff_kind(TextFile& file);

// One of , ; | and tab; a space for runs of blanks; or '\n' where there is a single column.
char sniff_separator(TextFile& file);

// A "# comment", a code fence, the rule under a Markdown header, Excel's "sep=;", or the "dtype: int64"
// under a column that pandas printed.
bool is_decoration(std::string_view line);

}  // namespace oddsmith::api
