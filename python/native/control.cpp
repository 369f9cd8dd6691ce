#include "python/native/control.hpp"

#include <chrono>
#include <future>

namespace oddsmith::python {

Query Control::attached(Query query) {
  query.progress = &progress_;
  query.stop = stop_.get_token();
  return query;
}

void Control::run(py::handle watch, const std::function<void()>& work) {
  constexpr std::chrono::milliseconds pause(50);
  std::future<void> done = std::async(std::launch::async, work);
  const auto is_done = [&] {
    const py::gil_scoped_release released;
    return done.wait_for(pause) == std::future_status::ready;
  };
  try {
    while (!is_done()) {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      watch(progress_.stage.load(), progress_.done.load(), progress_.total.load());
    }
  } catch (const py::error_already_set&) {
    stop_.request_stop();
    const py::gil_scoped_release released;
    done.wait();
    throw;
  }
  done.get();
}

}  // namespace oddsmith::python
