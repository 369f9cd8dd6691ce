#include "api/read/text_file.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

constexpr std::size_t piece_bytes = std::size_t{64} << 10;

// What to tell someone whose file starts like this, if it is no text.
const char* advice_on_binary(std::string_view start) {
  using namespace std::string_view_literals;
  if (start.starts_with("PK\3\4") || start.starts_with("\xD0\xCF\x11\xE0")) {
    return "this is a workbook or an archive, not text; save the sheet as CSV";
  }
  if (start.starts_with("\x1F\x8B")) return "this is compressed; unpack it, or pipe it in through zcat";
  if (start.starts_with("\xFF\xFE\0\0"sv) || start.starts_with("\0\0\xFE\xFF"sv)) {
    return "this is UTF-32; save it as UTF-8";
  }
  return nullptr;
}

}  // namespace

TextFile::TextFile(std::string name, Source::Reader reader, Monitor monitor)
    : name_(std::move(name)), reader_(std::move(reader)), monitor_(monitor) {
  read_more();
}

bool TextFile::read_more() {
  if (ended_) return false;
  monitor_.poll();
  std::array<char, piece_bytes> buffer;
  const std::string_view bytes(buffer.data(), reader_(buffer.data(), buffer.size()));
  ended_ = bytes.size() < buffer.size();
  if (!decoder_) {
    if (const char* advice = advice_on_binary(bytes)) fail(0, advice);
    decoder_.emplace(bytes);
  }
  text_.erase(0, std::exchange(consumed_, 0));
  decoder_->decode(bytes, ended_, text_);
  return true;
}

std::string_view TextFile::peek(std::size_t bytes) {
  while (text_.size() - consumed_ < bytes && read_more()) {
  }
  return std::string_view(text_).substr(consumed_);
}

std::optional<std::string_view> TextFile::next_line() {
  std::size_t length = 0;
  for (;;) {
    const std::string_view rest = std::string_view(text_).substr(consumed_);
    length = std::min(rest.find('\n', length), rest.size());
    if (length > max_line_bytes) {
      throw LimitError(
          fmt::format("{}: the line is past the limit of {} MiB; give each row a line of its own",
                      place(line_ + 1), max_line_bytes >> 20));
    }
    if (length == rest.size() && read_more()) continue;
    if (rest.empty()) return std::nullopt;
    consumed_ += std::min(length + 1, rest.size());
    ++line_;
    return rest.substr(0, length);
  }
}

std::string_view TextFile::next_piece() {
  const std::string_view piece = peek(1);
  consumed_ += piece.size();
  return piece;
}

std::string TextFile::place(std::size_t line) const {
  return line == 0 ? name_ : fmt::format("{}, line {}", name_, line);
}

void TextFile::fail(std::size_t line, const Message& problem) const {
  throw InputError(message("{}: {}", place(line), problem));
}

}  // namespace oddsmith::api
