// Runs the built program as a user would.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>

namespace oddsmith::cli {

struct Finished {
  int code = 0;
  std::string out;
  std::string err;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
};

inline bool mentions(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

// A new folder, removed with all in it.
class Sandbox {
 public:
  Sandbox();
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  const std::filesystem::path& path() const { return path_; }
  void write(const std::string& name, const std::string& contents) const;
  std::string read(const std::string& name) const;

  // A shell command, run in this folder with the program on the PATH.
  Finished shell(const std::string& command, const std::string& input = "") const;

 private:
  std::filesystem::path path_;
};

// `oddsmith ARGUMENTS`, read by a shell, in an empty folder.
Finished oddsmith_with(const std::string& arguments, const std::string& input = "");

}  // namespace oddsmith::cli
