#pragma once

#include <cstddef>  // which says whether the C library is glibc

// Compiles a function for these instruction sets too, of which the loader picks the best that the processor
// has.
#if defined(__x86_64__) && defined(__GLIBC__)
#define ODDSMITH_VECTORISED(...) [[gnu::target_clones(__VA_ARGS__, "default")]]
#else
#define ODDSMITH_VECTORISED(...)
#endif
