#pragma once

#include <functional>
#include <stop_token>

#include "python/native/objects.hpp"
#include "solver/dp/query.hpp"

namespace oddsmith::python {

// How Python follows and stops the engine. It outlives whatever keeps a query that it was attached to.
class Control {
 public:
  Query attached(Query query);
  std::stop_token stop_token() const { return stop_.get_token(); }
  bool has_stopped() const { return stop_.stop_requested(); }

  // Does the work on a thread of its own, without the GIL, because only Python's main thread can run a
  // signal's handler. Meanwhile it calls `watch(stage, done, total)` now and then, unless that is null. An
  // exception from either, such as KeyboardInterrupt, stops the work and is thrown on. Lack of memory is a
  // LimitError.
  void run(py::handle watch, const std::function<void()>& work);

 private:
  void follow(py::handle watch, const std::function<void()>& work);

  std::stop_source stop_;
  Progress progress_;
};

}  // namespace oddsmith::python
