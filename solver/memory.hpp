#pragma once

#include <cstddef>

namespace oddsmith {

// The memory that the process holds, apart from files such as its code. It is 0 where the system does not
// say.
std::size_t resident_bytes();

// GMP and GLPK cannot recover from a failed allocation, and abort. After this they call `handler`
// instead, on any thread. Like a std::new_handler, it either makes more memory available and returns, so that
// the allocation is tried again, or does not return. It holds for the whole process, so it is for a front end
// to call.
void on_out_of_memory(void (*handler)());

// For an allocation that cannot be tried again: calls that handler until it does not return, or aborts if
// there is none.
[[noreturn]] void out_of_memory();

}  // namespace oddsmith
