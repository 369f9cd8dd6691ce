#include "python/native/control.hpp"

#include <chrono>
#include <future>

#include "python/native/running.hpp"

namespace oddsmith::python {

Query Control::attached(Query query) {
  query.progress = &progress_;
  query.stop = stop_token();
  return query;
}

void Control::run(py::handle watch, const std::function<void()>& work) {
  try {
    follow(watch, work);
    return;
  } catch (const Stopped&) {  // nothing here asked for that, so memory ran out
  } catch (const std::bad_alloc&) {
  } catch (const std::system_error& error) {  // perhaps there was no room for the thread
    if (error.code() != std::errc::resource_unavailable_try_again) throw;
  }
  stop_.request_stop();
  throw LimitError("the process is out of memory", {message("use {arithmetic=bounds}"), "allow it more"});
}

void Control::follow(py::handle watch, const std::function<void()>& work) {
  constexpr std::chrono::milliseconds pause(10);
  std::future<void> done =
      std::async(std::launch::async, [&, running = std::make_unique<Running>(stop_)]() mutable {
        const std::unique_ptr<Running> until_done = std::move(running);
        keep_memory_in_reserve();
        work();
      });
  const auto is_done = [&] {
    const WithoutGil released;
    return done.wait_for(pause) == std::future_status::ready;
  };
  try {
    while (!is_done()) {
      handle_signals();
      if (watch)
        call(watch, py::str(progress_.stage.load()), py::int_(progress_.done.load()),
             py::int_(progress_.total.load()));
    }
  } catch (...) {
    stop_.request_stop();
    const WithoutGil released;
    done.wait();
    throw;
  }
  done.get();
}

}  // namespace oddsmith::python
