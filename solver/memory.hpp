#pragma once

namespace oddsmith {

// GMP, FLINT and GLPK cannot recover from a failed allocation, and abort. After this they call `handler`
// instead, on any thread, and it must end the process. It holds for the whole process, so it is for a program
// to call, and not a library.
void on_out_of_memory(void (*handler)());

// Calls that handler, or aborts if there is none.
[[noreturn]] void out_of_memory();

}  // namespace oddsmith
