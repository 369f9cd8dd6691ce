#include "api/read/source.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>
#include <utility>

#include "api/read/descriptor.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

// Without O_NONBLOCK, opening a named pipe would wait for its writer, and could not be stopped.
Source::Reader open_stream(const std::string& path, const std::string& label, const std::stop_token& stop) {
  const auto file =
      std::make_shared<Descriptor>(path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                               : ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC),
                                   label);
  return [file, stop](char* buffer, std::size_t size) { return file->read({buffer, size}, stop); };
}

}  // namespace

Source::Source(std::string name, std::function<Reader()> open) : shared_(std::make_shared<Shared>()) {
  shared_->name = std::move(name);
  shared_->open = std::move(open);
}

Source Source::of_path(const std::string& path, const std::stop_token& stop) {
  Source source(path, nullptr);
  source.shared_->open = [path, stop, label = source.label(), was_read = false]() mutable {
    std::error_code ignored;
    if (was_read && (path == "-" || !std::filesystem::is_regular_file(path, ignored)))
      throw InputError(message("{} cannot be read a second time; save it as a file", label));
    Reader reader = open_stream(path, label, stop);
    was_read = true;
    return reader;
  };
  return source;
}

Source Source::of_bytes(std::string name, std::string bytes) {
  return {std::move(name), [all = std::make_shared<const std::string>(std::move(bytes))]() -> Reader {
            return [all, at = std::size_t{0}](char* buffer, std::size_t size) mutable {
              const std::size_t got = all->copy(buffer, size, at);
              at += got;
              return got;
            };
          }};
}

}  // namespace oddsmith::api
