#include "api/write/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <utility>

#include "solver/error.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {

namespace {

namespace fs = std::filesystem;

// A file in such a folder stands for a descriptor, and only looks like a link to the file behind it.
bool lists_descriptors(const fs::path& folder) {
  std::error_code error;
  const fs::path real = fs::canonical(folder.empty() ? "." : folder, error);
  return real.string().starts_with("/proc/") && real.filename() == "fd";
}

// The descriptor of this process that a file in such a folder stands for, or -1.
int own_descriptor(const fs::path& file) {
  std::error_code error;
  const std::string folder = fs::canonical(fs::absolute(file).parent_path(), error);
  const std::optional<std::int64_t> number = parse_integer(file.filename().string());
  const bool is_ours = folder.starts_with(fs::canonical("/proc/self", error).string() + '/');
  return is_ours && number && *number <= INT32_MAX ? static_cast<int>(*number) : -1;
}

}  // namespace

bool are_one_file(const std::string& a, const std::string& b) {
  std::error_code error;
  if (fs::exists(a, error)) return fs::is_regular_file(a, error) && fs::equivalent(a, b, error);
  const fs::path path = fs::weakly_canonical(fs::absolute(a, error), error);
  return a != "-" && !error && path == fs::weakly_canonical(fs::absolute(b, error), error);
}

Output::Output(std::string path, std::string_view role, std::function<void()> on_signal)
    : path_(std::move(path)), description_("the output"), on_signal_(std::move(on_signal)) {
  if (path_.empty() || path_ == "-" || path_ == "/dev/stdout") return;
  description_ = fmt::format("{} '{}'", role, path_);
  open();
  if (descriptor_ < 0) fail();
}

void Output::open() {
  struct stat existing {};
  const bool exists = ::stat(path_.c_str(), &existing) == 0;
  if (!exists && errno == ELOOP) fail();
  fs::path target = path_;  // write through a link, not over it
  for (std::error_code error; !lists_descriptors(target.parent_path()) && fs::is_symlink(target, error);)
    target = target.parent_path() / fs::read_symlink(target);

  const bool is_descriptor = lists_descriptors(target.parent_path());
  if (const int own = is_descriptor ? own_descriptor(target) : -1; own >= 0) {
    descriptor_ = ::fcntl(own, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  } else if (is_descriptor || (exists && !S_ISREG(existing.st_mode))) {  // nor is a device or a pipe replaced
    while ((descriptor_ = ::open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC)) < 0 && errno == EINTR)
      on_signal_();
  } else {
    if (exists && ::access(path_.c_str(), W_OK) != 0) fail();
    path_ = target;
    open_draft(exists ? &existing : nullptr);
  }
}

void Output::open_draft(const struct stat* replaced) {
  const fs::path folder = fs::path(path_).parent_path();
  for (int attempt = 0; attempt == 0 || (descriptor_ < 0 && errno == EEXIST); ++attempt) {
    draft_ = folder / fmt::format(".oddsmith-{}-{}.part", ::getpid(), attempt);
    descriptor_ =
        ::open(draft_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, replaced != nullptr ? 0600 : 0666);
  }
  if (replaced == nullptr || descriptor_ < 0) return;
  keeps_owner_ = ::fchown(descriptor_, replaced->st_uid, replaced->st_gid) == 0;
  if (keeps_owner_) ::fchmod(descriptor_, replaced->st_mode & 07777);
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
    if (!rest.empty()) on_signal_();
  }
  buffer_.clear();
}

void Output::flush_to_disk() {
  flush();
  if (!draft_.empty() && ::fsync(descriptor_) != 0) fail();
}

void Output::put_in_place() const {
  if (draft_.empty()) return;
  if (!keeps_owner_) return copy_draft();
  if (::rename(draft_.c_str(), path_.c_str()) != 0) fail();
}

// Only root may give a file away, so another user's is overwritten where it is, once there is room for it.
void Output::copy_draft() const {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path_.c_str(), "r+e"), std::fclose);
  if (!file) fail();
  const int target = fileno(file.get());
  const off_t size = ::lseek(descriptor_, 0, SEEK_END);
  errno = size > 0 ? ::posix_fallocate(target, 0, size) : 0;
  if (errno != 0) fail();
  std::vector<char> piece(std::size_t{1} << 16);
  for (off_t copied = 0; copied < size;) {
    const ssize_t count = ::pread(descriptor_, piece.data(), piece.size(), copied);
    const ssize_t written = count > 0 ? ::write(target, piece.data(), count) : -1;
    if (written < 0) fail();
    copied += written;
  }
  if (::ftruncate(target, size) != 0 || ::fsync(target) != 0) fail();
}

void Output::fail() const {
  const int cause = errno;
  if (cause == EPIPE) throw ClosedPipe();
  const std::string text = fmt::format("cannot write {}: {}", description_, std::strerror(cause));
  if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG) throw LimitError(text);
  throw InputError(text);
}

}  // namespace oddsmith::api
