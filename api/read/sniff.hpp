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

// Without the "12. " or "12) " that starts an item of a list.
std::string_view without_item_number(std::string_view line);

// A "# comment", a code fence, the rule under a Markdown header, or Excel's "sep=;".
bool is_decoration(std::string_view line);

}  // namespace oddsmith::api
