#include "cli/write/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "solver/error.hpp"

namespace oddsmith::cli {

Output::Output(std::string path, std::string_view option)
    : path_(std::move(path)), description_("the output") {
  if (path_.empty() || path_ == "-" || path_ == "/dev/stdout") return;
  description_ = fmt::format("{} '{}'", option, path_);
  open();
  if (descriptor_ < 0) fail();
}

void Output::open() {
  struct stat existing {};
  const bool exists = ::stat(path_.c_str(), &existing) == 0;
  if (exists && !S_ISREG(existing.st_mode)) {  // a device or a pipe must not be replaced
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    return;
  }
  if (exists && ::access(path_.c_str(), W_OK) != 0) fail();
  if (!exists && errno == ELOOP) fail();
  // Write through a link, not over it.
  std::filesystem::path target = path_;
  for (std::error_code error; std::filesystem::is_symlink(target, error);)
    target = target.parent_path() / std::filesystem::read_symlink(target);
  path_ = target;
  const std::filesystem::path folder = std::filesystem::path(path_).parent_path();
  for (int attempt = 0; attempt == 0 || (descriptor_ < 0 && errno == EEXIST); ++attempt) {
    draft_ = folder / fmt::format(".oddsmith-{}-{}.part", ::getpid(), attempt);
    descriptor_ = ::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  }
  if (exists && descriptor_ >= 0) ::fchmod(descriptor_, existing.st_mode & 0777);
}

Output::~Output() {
  if (descriptor_ > STDERR_FILENO) ::close(descriptor_);
  abandon();
}

void Output::abandon() const {
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

bool Output::is_terminal() const { return ::isatty(descriptor_) != 0; }

void Output::flush() {
  if (before_flush_) before_flush_();
  for (std::string_view rest = buffer_; !rest.empty();) {
    const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
    if (written >= 0) {
      rest.remove_prefix(written);
    } else if (errno == EAGAIN) {
      pollfd ready{descriptor_, POLLOUT, 0};
      ::poll(&ready, 1, -1);
    } else if (errno != EINTR) {
      fail();
    }
  }
  buffer_.clear();
}

void Output::finish() {
  flush();
  if (draft_.empty()) return;
  if (::fsync(descriptor_) != 0 || ::close(std::exchange(descriptor_, -1)) != 0) fail();
  if (::rename(draft_.c_str(), path_.c_str()) != 0) fail();
}

void Output::fail() const {
  const int cause = errno;
  if (cause == EPIPE) throw ClosedPipe();
  const std::string message = fmt::format("cannot write {}: {}", description_, std::strerror(cause));
  if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG) throw LimitError(message);
  throw InputError(message);
}

}  // namespace oddsmith::cli
