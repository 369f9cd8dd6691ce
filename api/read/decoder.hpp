#pragma once

#include <string>
#include <string_view>

namespace oddsmith::api {

// Turns a file's bytes, piece by piece, into valid UTF-8 whose lines end in \n.
//
// UTF-16 is known by its byte-order mark or its zero bytes. Anything else is UTF-8, in which a byte that
// cannot be UTF-8 is read as Windows-1252: a stream cannot be judged by bytes that have not come yet.
class Decoder {
 public:
  explicit Decoder(std::string_view first_bytes);

  // Appends to `text`. An unfinished character waits for the next piece, unless this is the last.
  void decode(std::string_view bytes, bool last, std::string& text);

 private:
  void append_lines(std::string_view decoded, std::string& text);

  const char* utf16_;  // iconv's name for the byte order, or null
  std::string waiting_;
  bool after_return_ = false;
};

}  // namespace oddsmith::api
