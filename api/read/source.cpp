#include "api/read/source.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <utility>

#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

[[noreturn]] void fail_to_read(const std::string& label) {
  throw InputError(message("cannot read {}: {}", label, std::generic_category().message(errno)));
}

Source::Reader open_stream(const std::string& path, const std::string& label) {
  std::FILE* const opened = path == "-" ? stdin : std::fopen(path.c_str(), "rbe");
  if (opened == nullptr) fail_to_read(label);
  const std::shared_ptr<std::FILE> stream(opened, [](std::FILE* file) {
    if (file != stdin) std::fclose(file);
  });
  return [stream, label](char* buffer, std::size_t size) {
    const std::size_t got = std::fread(buffer, 1, size, stream.get());
    if (std::ferror(stream.get()) != 0) fail_to_read(label);
    return got;
  };
}

}  // namespace

Source::Source(std::string name, std::function<Reader()> open) : shared_(std::make_shared<Shared>()) {
  shared_->name = std::move(name);
  shared_->open = std::move(open);
}

Source Source::of_path(const std::string& path) {
  Source source(path, nullptr);
  source.shared_->open = [path, label = source.label(), was_read = false]() mutable {
    std::error_code ignored;
    if (was_read && (path == "-" || !std::filesystem::is_regular_file(path, ignored)))
      throw InputError(message("{} cannot be read a second time; save it as a file", label));
    Reader reader = open_stream(path, label);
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
