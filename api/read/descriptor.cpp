#include "api/read/descriptor.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "solver/error.hpp"

namespace oddsmith::api {

Descriptor::Descriptor(int number, std::string label) : number_(number), label_(std::move(label)) {
  if (number_ < 0) fail();
}

Descriptor::~Descriptor() { ::close(number_); }

std::size_t Descriptor::read(std::span<char> buffer, const std::stop_token& stop) const {
  constexpr int milliseconds_between_looks = 50;
  std::size_t filled = 0;
  while (filled < buffer.size()) {
    if (stop.stop_requested()) throw Stopped();
    pollfd ready{number_, POLLIN, 0};
    const int found = ::poll(&ready, 1, stop.stop_possible() ? milliseconds_between_looks : -1);
    if (found == 0) continue;
    const ssize_t got = found < 0 ? -1 : ::read(number_, &buffer[filled], buffer.size() - filled);
    if (got == 0) break;
    if (got > 0) filled += got;
    if (got < 0 && errno != EINTR && errno != EAGAIN) fail();
  }
  return filled;
}

void Descriptor::fail() const {
  throw InputError(message("cannot read {}: {}", label_, std::generic_category().message(errno)));
}

}  // namespace oddsmith::api
