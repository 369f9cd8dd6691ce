#include "api/forms/printer.hpp"

#include <algorithm>

#include "api/text/typeset.hpp"

namespace oddsmith::api {

void Printer::line(std::string_view text) {
  sink_.write(text);
  sink_.write("\n");
}

void Printer::paragraph(const Message& text, std::size_t indent) {
  const std::size_t room = wanted_.width ? width() - std::min(indent, width()) : SIZE_MAX;
  for (const std::string& part : wrap(printable(text.worded(wanted_.wording)), room))
    line(std::string(indent, ' ') + part);
}

}  // namespace oddsmith::api
