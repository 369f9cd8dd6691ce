// Threads live only as long as the work that they share, so a process may fork between questions.
#pragma once

#include <cstddef>
#include <functional>

namespace oddsmith {

// The most threads that share a piece of work: by default, one for each processor.
std::size_t thread_count();
void set_thread_count(std::size_t count);  // for the whole process. 0 is the default

// Does the tasks from 0 up to `count`, and begins them in that order. `thread` is below thread_count(), and
// no two tasks that run at once have the same. If tasks throw, the exception of the first of them comes
// through.
using Task = std::function<void(std::size_t task, std::size_t thread)>;
void in_parallel(std::size_t count, const Task& task, bool is_worth_threads = true);

}  // namespace oddsmith
