#include "cli/read/decoder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace oddsmith::cli {
namespace {

constexpr char32_t byte_order_mark = 0xFEFF;
constexpr char32_t replacement_character = 0xFFFD;

char32_t from_windows_1252(unsigned char byte) {
  // Only 0x80..0x9F differ from Latin-1.
  constexpr std::u32string_view punctuation = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  static_assert(punctuation.size() == 32);
  return byte < 0xA0 ? punctuation[byte - 0x80] : byte;
}

bool is_surrogate(char32_t unit) { return unit >= 0xD800 && unit <= 0xDFFF; }

struct Decoded {
  char32_t character;
  std::size_t bytes;
};

// The first character of `bytes`, which does not start with ASCII.
Decoded first_character(std::string_view bytes) {
  constexpr std::array<char32_t, 5> least_of_length = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(bytes[0]);
  const Decoded lone{from_windows_1252(lead), 1};
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > bytes.size()) return lone;
  char32_t character = lead & (0x7FU >> length);
  for (const char next : bytes.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80) return lone;
    character = character << 6 | (next & 0x3F);
  }
  if (character < least_of_length[length] || character > 0x10FFFF || is_surrogate(character)) return lone;
  return {character, length};
}

}  // namespace

Decoder::Decoder(std::string_view first_bytes) {
  std::array<std::size_t, 2> zeros{};
  const std::string_view sample = first_bytes.substr(0, 512);
  for (std::size_t i = 0; i < sample.size(); ++i) zeros[i % 2] += sample[i] == 0 ? 1 : 0;
  const auto mostly_zero = [&](std::size_t parity) { return zeros[parity] > sample.size() / 4; };
  if (sample.starts_with("\xFF\xFE") || (mostly_zero(1) && !mostly_zero(0))) {
    encoding_ = Encoding::utf16_little;
  } else if (sample.starts_with("\xFE\xFF") || (mostly_zero(0) && !mostly_zero(1))) {
    encoding_ = Encoding::utf16_big;
  }
}

void Decoder::decode(std::string_view bytes, bool last, std::string& text) {
  waiting_ += bytes;
  waiting_.erase(0, encoding_ == Encoding::utf8 ? decode_utf8(waiting_, last, text)
                                                : decode_utf16(waiting_, last, text));
}

std::size_t Decoder::decode_utf8(std::string_view bytes, bool last, std::string& text) {
  const auto needs_care = [](char byte) { return byte == '\r' || (byte & 0x80) != 0; };
  std::string_view rest = bytes;
  while (!rest.empty()) {
    std::size_t used = 1;
    if ((rest[0] & 0x80) != 0) {
      if (rest.size() < 4 && !last) break;
      const Decoded decoded = first_character(rest);
      put(decoded.character, text);
      used = decoded.bytes;
    } else if (rest[0] == '\r' || after_return_) {
      put(rest[0], text);
    } else {
      used = std::ranges::find_if(rest, needs_care) - rest.begin();
      text += rest.substr(0, used);
    }
    rest.remove_prefix(used);
  }
  return bytes.size() - rest.size();
}

std::size_t Decoder::decode_utf16(std::string_view bytes, bool last, std::string& text) {
  const std::size_t high = encoding_ == Encoding::utf16_big ? 0 : 1;
  const auto unit_at = [&](std::size_t at) -> char32_t {
    if (at + 2 > bytes.size()) return replacement_character;
    return static_cast<unsigned char>(bytes[at + high]) << 8 |
           static_cast<unsigned char>(bytes[at + 1 - high]);
  };
  std::size_t at = 0;
  for (; last ? at < bytes.size() : at + 4 <= bytes.size(); at += 2) {
    const char32_t unit = unit_at(at);
    if (unit >> 10 == 0x36 && unit_at(at + 2) >> 10 == 0x37) {
      at += 2;
      put(0x10000 + ((unit & 0x3FF) << 10 | (unit_at(at) & 0x3FF)), text);
    } else {
      put(is_surrogate(unit) ? replacement_character : unit, text);
    }
  }
  return at;
}

void Decoder::put(char32_t character, std::string& text) {
  const bool ends_crlf = std::exchange(after_return_, character == '\r') && character == '\n';
  if (ends_crlf || character == byte_order_mark) return;
  if (character < 0x80) {
    text += character == '\r' ? '\n' : static_cast<char>(character);
    return;
  }
  const int tail = 1 + (character >= 0x800 ? 1 : 0) + (character >= 0x10000 ? 1 : 0);
  text += static_cast<char>(0xFF80 >> tail | character >> (6 * tail));
  for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80 | (character >> (6 * i) & 0x3F));
}

}  // namespace oddsmith::cli
