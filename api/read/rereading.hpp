#pragma once

#include <functional>
#include <optional>
#include <string>

#include "api/read/source.hpp"

namespace oddsmith::api {

inline constexpr std::size_t max_kept_bytes = std::size_t{16} << 20;

// Lets a source be read again even if it is a pipe, by keeping its bytes while they are few and may be
// needed.
class Rereading {
 public:
  explicit Rereading(Source source) : source_(std::move(source)) {}

  // The reader refers to this object.
  Source::Reader open_first(std::function<bool()> may_be_needed) {
    return [this, read = source_.open(), may_be_needed = std::move(may_be_needed)](char* buffer,
                                                                                   std::size_t size) {
      const std::size_t got = read(buffer, size);
      if (kept_ && (kept_->size() + got > max_kept_bytes || !may_be_needed())) kept_.reset();
      if (kept_) kept_->append(buffer, got);
      return got;
    };
  }

  // Throws InputError for a pipe whose bytes were not kept.
  Source::Reader open_again() const {
    return (kept_ ? Source::of_bytes(source_.name(), *kept_) : source_).open();
  }

 private:
  Source source_;
  std::optional<std::string> kept_ = "";
};

}  // namespace oddsmith::api
