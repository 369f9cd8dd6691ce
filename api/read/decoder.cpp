#include "api/read/decoder.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <system_error>
#include <utility>

#include "api/text/characters.hpp"

namespace oddsmith::api {
namespace {

const char* utf16_of(std::string_view start) {
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == 0 ? 1 : 0;
  const auto mostly_zero = [&](std::size_t parity) { return zeros[parity] > start.size() / 4; };
  if (start.starts_with("\xFF\xFE") || (mostly_zero(1) && !mostly_zero(0))) return "UTF-16LE";
  if (start.starts_with("\xFE\xFF") || (mostly_zero(0) && !mostly_zero(1))) return "UTF-16BE";
  return nullptr;
}

// Consumes `bytes`, but for an unfinished character where more are to come. A unit that means nothing in the
// encoding becomes U+FFFD.
std::string converted(const char* encoding, std::size_t unit, std::string_view& bytes, bool last) {
  iconv_t opened = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    throw std::system_error(errno, std::generic_category(), encoding);
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text(3 * bytes.size(), '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  while (iconv(opened, &in, &unread, &out, &room) == SIZE_MAX && (errno == EILSEQ || last)) {
    out = std::ranges::copy(std::string_view("\uFFFD"), out).out;
    room -= 3;
    in += std::min(unit, unread);
    unread -= std::min(unit, unread);
  }
  bytes = {in, unread};
  text.resize(out - text.data());
  return text;
}

std::string mended_utf8(std::string_view& bytes, bool last) {
  if (is_ascii(bytes)) return std::string(std::exchange(bytes, {}));
  std::string text;
  while (!bytes.empty() && (last || bytes.size() >= 4 || is_ascii(bytes.substr(0, 1)))) {
    Character character = take_character(bytes);
    character.valid ? text += character.bytes : text += converted("CP1252", 1, character.bytes, true);
  }
  return text;
}

}  // namespace

Decoder::Decoder(std::string_view first_bytes) : utf16_(utf16_of(first_bytes.substr(0, 512))) {}

void Decoder::decode(std::string_view bytes, bool last, std::string& text) {
  std::string_view rest = waiting_ += bytes;
  append_lines(utf16_ != nullptr ? converted(utf16_, 2, rest, last) : mended_utf8(rest, last), text);
  waiting_.erase(0, waiting_.size() - rest.size());
}

// Files that were joined have byte-order marks in their middle too.
void Decoder::append_lines(std::string_view decoded, std::string& text) {
  constexpr std::string_view byte_order_mark = "\uFEFF";
  while (!decoded.empty()) {
    if (std::exchange(after_return_, false) && decoded.starts_with('\n')) decoded.remove_prefix(1);
    std::string_view line = decoded.substr(0, decoded.find('\r'));
    after_return_ = line.size() < decoded.size();
    decoded.remove_prefix(line.size() + (after_return_ ? 1 : 0));
    for (std::size_t mark = 0; (mark = line.find(byte_order_mark)) != std::string_view::npos;) {
      text += line.substr(0, mark);
      line.remove_prefix(mark + byte_order_mark.size());
    }
    (text += line) += after_return_ ? "\n" : "";
  }
}

}  // namespace oddsmith::api
