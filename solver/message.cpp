#include "solver/message.hpp"

#include <algorithm>
#include <stdexcept>

namespace oddsmith {

std::string plain_wording(const Mention& mention) {
  if (mention.is_command()) return '`' + mention.value + '`';
  return '`' + mention.name + (mention.value.empty() ? "" : " = " + mention.value) + '`';
}

Message::Message(std::string_view pattern, std::initializer_list<Message> arguments) {
  const Message* argument = arguments.begin();
  const auto next = [&]() -> const Message& {
    if (argument == arguments.end()) throw std::logic_error("a message lacks an argument");
    return *argument++;
  };
  for (std::size_t open = 0; (open = pattern.find('{')) != std::string_view::npos;) {
    const std::string_view field = pattern.substr(open + 1, pattern.find('}', open) - open - 1);
    const std::size_t equals = std::min(field.find('='), field.size());
    *this += pattern.substr(0, open);
    if (field.empty()) {
      *this += next();
    } else {
      const std::string value(field.substr(std::min(equals + 1, field.size())));
      *this += Mention{std::string(field.substr(0, equals)), field.ends_with('=') ? next().worded() : value};
    }
    pattern.remove_prefix(open + field.size() + 2);
  }
  *this += pattern;
}

Message& Message::operator+=(const Message& more) {
  parts_.insert(parts_.end(), more.parts_.begin(), more.parts_.end());
  return *this;
}

bool Message::empty() const { return worded().empty(); }

std::vector<Mention> Message::mentions() const {
  std::vector<Mention> found;
  for (const auto& part : parts_) {
    if (const auto* mention = std::get_if<Mention>(&part)) found.push_back(*mention);
  }
  return found;
}

std::string Message::worded(const Wording& wording) const {
  std::string text;
  for (const auto& part : parts_) {
    const auto* mention = std::get_if<Mention>(&part);
    text += mention != nullptr ? wording(*mention) : std::get<std::string>(part);
  }
  return text;
}

}  // namespace oddsmith
