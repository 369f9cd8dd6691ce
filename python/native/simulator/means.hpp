#pragma once

#include "python/native/asking.hpp"

namespace oddsmith::python {

// How the engine is to work. With no watch, the work is known to be brief, and stays on this thread.
struct Means {
  Arithmetic arithmetic;
  std::size_t max_states;
  std::size_t max_bytes;
  py::object watch;

  // Here `automatic` is exact too, but fractions that would take too long are a LimitError, after which
  // Python asks for bounds.
  Query query() const {
    return {.arithmetic = arithmetic == Arithmetic::bounds ? arithmetic : Arithmetic::exact,
            .limits = {max_states, max_bytes},
            .allowance = arithmetic == Arithmetic::automatic ? std::make_shared<Allowance>() : nullptr};
  }

  template <class Work>
  auto run(const Work& work) const {
    Control control;
    return run(work, control);
  }

  // For work that leaves something behind which keeps its query.
  template <class Work>
  auto run(const Work& work, Control& control) const {
    if (watch.is_none()) return work(query());
    std::optional<decltype(work(query()))> result;
    control.run(watch,
                [&] { advising_no_command([&] { result.emplace(work(control.attached(query()))); }); });
    return *std::move(result);
  }
};

}  // namespace oddsmith::python
