#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>

namespace oddsmith::api {

// The bytes of a user's file, from wherever the front end has them. The library opens no path but through
// one of these, so a server that makes none can be made to read none.
class Source {
 public:
  // Fills the buffer and returns its size, or less at the end.
  using Reader = std::function<std::size_t(char* buffer, std::size_t size)>;

  // `-` is standard input. The file is not opened until it is needed. `stop` ends the wait for a pipe.
  static Source of_path(const std::string& path, const std::stop_token& stop = {});
  static Source of_bytes(std::string name, std::string bytes);

  const std::string& name() const { return shared_->name; }  // as it was given
  std::string label() const { return name() == "-" ? "standard input" : name(); }

  // Starts a reading. Throws InputError if that fails, as it does on a pipe the second time.
  Reader open() const { return shared_->open(); }

  // What `read` makes of the source, worked out once for each `way` of reading it, however often a table or a
  // check sets up its game.
  template <class Read>
  auto once(const std::string& way, const Read& read) const {
    using Content = const decltype(read());
    const std::lock_guard lock(shared_->mutex);
    std::shared_ptr<const void>& content = shared_->contents[way];
    if (content == nullptr) content = std::make_shared<Content>(read());
    return std::static_pointer_cast<Content>(content);
  }

  bool operator==(const Source& other) const { return shared_ == other.shared_; }
  bool operator<(const Source& other) const { return shared_ < other.shared_; }

 private:
  struct Shared {
    std::string name;
    std::function<Reader()> open;
    std::mutex mutex;
    std::map<std::string, std::shared_ptr<const void>> contents;
  };

  Source(std::string name, std::function<Reader()> open);

  std::shared_ptr<Shared> shared_;
};

}  // namespace oddsmith::api
