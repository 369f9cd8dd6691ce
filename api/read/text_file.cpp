#include "api/read/text_file.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <cerrno>
#include <cstdint>
#include <system_error>
#include <utility>

#include "api/text/characters.hpp"

namespace oddsmith::api {
namespace {

constexpr std::size_t piece_bytes = std::size_t{64} << 10;

// Takes from `bytes` all but an unfinished character. Nothing if they are not in this encoding.
std::optional<std::string> converted(const char* encoding, std::string& bytes) {
  std::string text(3 * bytes.size(), '\0');
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw std::system_error(errno, std::generic_category(), encoding);
  char* in = bytes.data();
  char* out = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  const bool is_invalid = iconv(converter, &in, &unread, &out, &room) == SIZE_MAX && errno == EILSEQ;
  iconv_close(converter);
  text.resize(text.size() - room);
  if (is_invalid || !(is_ascii(text) || is_utf8(text))) return std::nullopt;
  bytes.erase(0, bytes.size() - unread);
  return text;
}

}  // namespace

TextFile::TextFile(std::string name, Source::Reader reader, Monitor monitor)
    : name_(std::move(name)), reader_(std::move(reader)), monitor_(monitor), waiting_(piece_bytes, '\0') {
  waiting_.resize(reader_(waiting_.data(), piece_bytes));
  ended_ = waiting_.size() < piece_bytes;
  const auto starts = [&](std::string_view mark) { return waiting_.starts_with(mark); };
  if (starts("PK\3\4") || starts("\xD0\xCF\x11\xE0"))
    fail(0, "this is a workbook or an archive, not text; save the sheet as CSV");
  if (starts("\x1F\x8B")) fail(0, "this is compressed; unpack it, or pipe it in through zcat");
  if (starts("\xFF\xFE")) encoding_ = "UTF-16LE";
  if (starts("\xFE\xFF")) encoding_ = "UTF-16BE";
  text_ = decode_waiting();
  if (text_.starts_with("\uFEFF")) consumed_ = 3;
}

bool TextFile::read_more() {
  if (ended_) return false;
  monitor_.poll();
  const std::size_t kept = waiting_.size();
  waiting_.resize(kept + piece_bytes);
  waiting_.resize(kept + reader_(&waiting_[kept], piece_bytes));
  ended_ = waiting_.size() < kept + piece_bytes;
  text_.erase(0, std::exchange(consumed_, 0)) += decode_waiting();
  return true;
}

// A stream cannot be judged by bytes that have not come, so the first piece that is not ASCII decides.
std::string TextFile::decode_waiting() {
  const bool is_plain = encoding_ == nullptr && is_ascii(waiting_);
  if (encoding_ == nullptr && !is_plain) {
    std::string rest = waiting_;
    const std::optional<std::string> valid = converted("UTF-8", rest);
    if (!valid || (ended_ && !rest.empty())) encoding_ = "CP1252";
    if (encoding_ == nullptr && !is_ascii(*valid)) encoding_ = "UTF-8";
  }
  std::optional<std::string> text = is_plain
                                        ? std::exchange(waiting_, {})
                                        : converted(encoding_ != nullptr ? encoding_ : "UTF-8", waiting_);
  if (!text || (ended_ && !waiting_.empty()))
    fail(0, "this is not all in one of UTF-8, UTF-16 and Windows-1252; save it as UTF-8");
  if (text->find('\0') != std::string::npos)
    fail(0, "this has zero bytes, so it is no text, or UTF-32, or UTF-16 without its mark; save it as UTF-8");
  return with_line_feeds(*std::move(text));
}

std::string TextFile::with_line_feeds(std::string text) {
  if (!after_return_ && text.find('\r') == std::string::npos) return text;
  std::size_t size = 0;
  for (const char c : text) {
    if (c != '\n' || !after_return_) text[size++] = c == '\r' ? '\n' : c;
    after_return_ = c == '\r';
  }
  return text.substr(0, size);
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

}  // namespace oddsmith::api
