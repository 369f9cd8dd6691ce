// What the library tells a user, with the settings that it speaks of kept apart from the words. Each front
// end names a setting in its own way: `--max-states` in a shell, `max_states=` in Python.
#pragma once

#include <concepts>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace oddsmith {

// A setting, by the name of its option, and the value meant if there is one. The setting "command" stands for
// the command that its value names.
struct Mention {
  std::string name;
  std::string value{};

  bool is_command() const { return name == "command"; }
};

using Wording = std::function<std::string(const Mention&)>;

// The wording for C++ programs: `arithmetic = bounds`.
std::string plain_wording(const Mention& mention);

class Message {
 public:
  using Part = std::variant<std::string, Mention>;

  Message() = default;
  Message(std::string text) : parts_{std::move(text)} {}
  Message(std::string_view text) : Message(std::string(text)) {}
  Message(const char* text) : Message(std::string(text)) {}
  Message(Mention mention) : parts_{std::move(mention)} {}
  template <std::integral Number>
  requires(sizeof(Number) > 1) Message(Number number) : Message(std::to_string(number)) {}

  // See message() below.
  Message(std::string_view pattern, std::initializer_list<Message> arguments);

  Message& operator+=(const Message& more);
  friend Message operator+(Message first, const Message& second) { return first += second; }

  bool empty() const;
  const std::vector<Part>& parts() const { return parts_; }
  std::vector<Mention> mentions() const;
  std::string worded(const Wording& wording = plain_wording) const;

 private:
  std::vector<Part> parts_;
};

// In the pattern, `{}` is the next argument, and other braces mention a setting: `{wolves}`,
// `{vote=ballots}`, `{command=simulate}`, or `{wolves=}` with the next argument as its value. Arguments are
// never read for braces.
template <class... Arguments>
Message message(const char* pattern, const Arguments&... arguments) {
  return Message(pattern, std::initializer_list<Message>{Message(arguments)...});
}

}  // namespace oddsmith
