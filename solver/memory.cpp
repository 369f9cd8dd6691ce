#include "solver/memory.hpp"

#include <flint/flint.h>
#include <gmp.h>

#include <atomic>
#include <cstdlib>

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
void* allocate_zeros(std::size_t count, std::size_t size) {
  return granted(count * size, [&] { return std::calloc(count, size); });
}
void* reallocate(void* block, std::size_t size) {
  return granted(size, [&] { return std::realloc(block, size); });
}

}  // namespace

void on_out_of_memory(void (*handler)()) {
  last_resort = handler;
  mp_set_memory_functions(
      allocate,
      [](void* block, std::size_t /*old_size*/, std::size_t size) { return reallocate(block, size); },
      nullptr);
  __flint_set_memory_functions(allocate, allocate_zeros, reallocate, std::free);
}

void out_of_memory() {
  for (;;) call_last_resort();
}

}  // namespace oddsmith
