// The Python package against what one would write without it. Each time is that of a whole Python process.
#include <string>
#include <vector>

#include "tests/bench/measure.hpp"

namespace oddsmith::bench {
namespace {

void add_script(const std::string& name, const std::string& script, const std::string& argument = "") {
  std::vector<std::string> command{"/usr/bin/env",
                                   "PYTHONPATH=" + std::string(ODDSMITH_SOURCE_DIR) + "/python",
                                   std::string("ODDSMITH_BUILD=") + ODDSMITH_BINARY_DIR,
                                   ODDSMITH_PYTHON_EXECUTABLE, ODDSMITH_SOURCE_DIR "/" + script};
  if (!argument.empty()) command.push_back(argument);
  benchmark::RegisterBenchmark(("python_" + name).c_str(), time_process, command)->UseManualTime();
}

[[maybe_unused]] const bool python_benchmarks = [] {
  add_script("pig_100/value_iteration", "tests/bench/python/pig_value_iteration.py");
  add_script("pig_100/step", "data/examples/pig_step.py", "100");
  add_script("pig_100/nodes", "data/examples/pig.py", "100");
  add_script("pig_100/decide", "tests/bench/python/simulators.py", "pig");
  for (const std::string game : {"shut_the_box", "yahtzee"}) {
    const std::string script = "tests/bench/python/" + game + ".py";
    for (const char* way : {"cache", "nodes", "step"}) add_script(game + '/' + way, script, way);
  }
  for (const std::string moves : {"3000", "30000", "300000"})
    add_script("moves/" + moves, "tests/bench/python/many_moves.py", moves);
  add_script("werewolf_500/program", "tests/bench/python/werewolf_loop.py", ODDSMITH_BINARY_DIR "/oddsmith");
  add_script("werewolf_500/in_process", "tests/bench/python/werewolf_loop.py");
  return true;
}();

}  // namespace
}  // namespace oddsmith::bench
