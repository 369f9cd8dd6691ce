// UTF-8, a character at a time.
#pragma once

#include <cstddef>
#include <string_view>

namespace oddsmith::api {

struct Character {
  char32_t code;  // of a byte that is no UTF-8, that byte
  std::string_view bytes;
  bool valid;

  // Whether it could steer a terminal, reverse the direction of writing, or spoil a file of XML.
  bool is_control() const;
  // The cells that it takes on a terminal, whatever the locale.
  std::size_t width() const;
};

// Removes the first character from a text that is not empty.
Character take_character(std::string_view& text);

bool is_ascii(std::string_view text);
bool is_utf8(std::string_view text);

}  // namespace oddsmith::api
