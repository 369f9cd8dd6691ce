#include "solver/memory.hpp"

#include <flint/flint.h>
#include <gmp.h>

#include <atomic>
#include <cstdlib>

namespace oddsmith {
namespace {

std::atomic<void (*)()> last_resort = nullptr;

void* granted(void* block, std::size_t size) {
  if (block == nullptr && size > 0) out_of_memory();
  return block;
}

void* allocate(std::size_t size) { return granted(std::malloc(size), size); }
void* allocate_zeros(std::size_t count, std::size_t size) {
  return granted(std::calloc(count, size), count * size);
}
void* reallocate(void* block, std::size_t size) { return granted(std::realloc(block, size), size); }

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
  if (const auto handler = last_resort.load()) handler();
  std::abort();
}

}  // namespace oddsmith
