#include "python/native/control.hpp"

#include <chrono>
#include <cstring>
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
  } catch (const Error&) {
    throw;
  } catch (const std::runtime_error& error) {  // TBB says only in words that a thread could not be started
    if (std::strstr(error.what(), std::strerror(EAGAIN)) == nullptr) throw;
  }
  stop_.request_stop();
  throw LimitError("the process is out of memory", {message("use {arithmetic=bounds}"), "allow it more"});
}

void Control::follow(py::handle watch, const std::function<void()>& work) {
  constexpr std::chrono::milliseconds pause(50);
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
