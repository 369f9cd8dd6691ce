#include "solver/memory.hpp"

#include <gmp.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <fstream>

namespace oddsmith {
namespace {

std::atomic<void (*)()> last_resort = nullptr;

void call_last_resort() {
  const auto handler = last_resort.load();
  handler != nullptr ? handler() : std::abort();
}

template <class Attempt>
void* granted(std::size_t size, const Attempt& attempt) {
  void* block = nullptr;
  while ((block = attempt()) == nullptr && size > 0) call_last_resort();
  return block;
}

void* allocate(std::size_t size) {
  return granted(size, [&] { return std::malloc(size); });
}
void* reallocate(void* block, std::size_t size) {
  return granted(size, [&] { return std::realloc(block, size); });
}

}  // namespace

std::size_t resident_bytes() {
  std::size_t mapped = 0;
  std::size_t resident = 0;
  std::size_t of_files = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident >> of_files;
  return (resident - of_files) * static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
}

void on_out_of_memory(void (*handler)()) {
  last_resort = handler;
  mp_set_memory_functions(
      allocate,
      [](void* block, std::size_t /*old_size*/, std::size_t size) { return reallocate(block, size); },
      nullptr);
}

void out_of_memory() {
  for (;;) call_last_resort();
}

}  // namespace oddsmith
