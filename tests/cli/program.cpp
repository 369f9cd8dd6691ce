#include "tests/cli/program.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace oddsmith::cli {

Sandbox::Sandbox() {
  std::string pattern = std::filesystem::temp_directory_path() / "oddsmith-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
  path_ = pattern;
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void Sandbox::write(const std::string& name, const std::string& contents) const {
  std::ofstream(path_ / name, std::ios::binary) << contents;
}

std::string Sandbox::read(const std::string& name) const {
  std::ostringstream contents;
  contents << std::ifstream(path_ / name, std::ios::binary).rdbuf();
  return contents.str();
}

Finished Sandbox::shell(const std::string& command, const std::string& input) const {
  const Sandbox streams;
  streams.write("in", input);
  const int status =
      std::system(fmt::format("cd '{0}' && PATH='{1}':$PATH && {{ {2}\n}} <'{3}/in' >'{3}/out' 2>'{3}/err'",
                              path_.string(), ODDSMITH_BINARY_DIR, command, streams.path().string())
                      .c_str());
  return {WEXITSTATUS(status), streams.read("out"), streams.read("err")};
}

Finished oddsmith_with(const std::string& arguments, const std::string& input) {
  return Sandbox().shell("oddsmith " + arguments, input);
}

}  // namespace oddsmith::cli
