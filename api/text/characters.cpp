#include "api/text/characters.hpp"

#include <utf8proc.h>

#include <cstdint>
#include <cstring>

namespace oddsmith::api {

bool Character::is_control() const {
  if (code == 0xFFFE || code == 0xFFFF) return true;
  const utf8proc_property_t& property = *utf8proc_get_property(static_cast<utf8proc_int32_t>(code));
  switch (property.bidi_class) {
    case UTF8PROC_BIDI_CLASS_LRE:
    case UTF8PROC_BIDI_CLASS_RLE:
    case UTF8PROC_BIDI_CLASS_LRO:
    case UTF8PROC_BIDI_CLASS_RLO:
    case UTF8PROC_BIDI_CLASS_PDF:
    case UTF8PROC_BIDI_CLASS_LRI:
    case UTF8PROC_BIDI_CLASS_RLI:
    case UTF8PROC_BIDI_CLASS_FSI:
    case UTF8PROC_BIDI_CLASS_PDI:
      return true;
    default:
      return property.category == UTF8PROC_CATEGORY_CC || property.category == UTF8PROC_CATEGORY_ZL ||
             property.category == UTF8PROC_CATEGORY_ZP;
  }
}

std::size_t Character::width() const {
  return code < 0x80 || !valid ? 1 : utf8proc_charwidth(static_cast<utf8proc_int32_t>(code));
}

Character take_character(std::string_view& text) {
  const auto* const bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  utf8proc_int32_t code = bytes[0];
  const utf8proc_ssize_t length = code < 0x80 ? 1 : utf8proc_iterate(bytes, std::ssize(text), &code);
  const Character character = length > 0
                                  ? Character{static_cast<char32_t>(code), text.substr(0, length), true}
                                  : Character{bytes[0], text.substr(0, 1), false};
  text.remove_prefix(character.bytes.size());
  return character;
}

bool is_ascii(std::string_view text) {
  std::uint64_t bits = 0;
  for (std::uint64_t eight = 0; text.size() >= 8; text.remove_prefix(8), bits |= eight)
    std::memcpy(&eight, text.data(), 8);
  for (const unsigned char byte : text) bits |= byte;
  return (bits & 0x8080'8080'8080'8080) == 0;
}

bool is_utf8(std::string_view text) {
  if (is_ascii(text)) return true;
  while (!text.empty()) {
    if (!take_character(text).valid) return false;
  }
  return true;
}

}  // namespace oddsmith::api
