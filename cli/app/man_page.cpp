#include "cli/app/man_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/app/help.hpp"

namespace oddsmith::cli {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) escaped += c == '-' ? std::string("\\-") : std::string(1, c);
  return escaped;
}

void item(Console& console, std::string_view term, std::string_view explanation) {
  console.line(fmt::format(".TP\n\\fB{}\\fR\n{}", roff(term), roff(explanation)));
}

void items(Console& console, std::span<const Option> options) {
  for (const Option& option : options) item(console, term_of(option), explanation_of(option));
}

}  // namespace

void write_man_page(Console& console, std::span<const Command> commands, const Catalogue& catalogue) {
  console.line(".TH ODDSMITH 1 \"\" \"oddsmith " ODDSMITH_VERSION
               "\"\n.SH NAME\noddsmith \\- exact odds of games\n.SH SYNOPSIS");
  for (const Command& command : commands) {
    item(console,
         fmt::format("oddsmith {}{}{}", command.name, command.name.empty() ? "" : " ", command.usage),
         command.summary);
  }
  console.line(
      ".SH DESCRIPTION\nEvery number in an answer is an exact fraction or, where fractions outgrow memory, "
      "two\n"
      "proven bounds. A rational option takes 1/3, 0.25 or 25%, exactly. A FILE may be \\-.\n.SH GAMES");
  const auto describe = [&](const auto& entry) {
    console.line(fmt::format(".SS {}\n{}\n.PP\n.nf", roff(entry.name), roff(entry.summary)));
    for (const std::string& example : entry.examples)
      console.line(roff("oddsmith " + entry.name + ' ' + example));
    console.line(".fi");
    items(console, entry.options);
  };
  std::ranges::for_each(catalogue.games, describe);
  std::ranges::for_each(catalogue.tools, describe);

  console.line(".SH OPTIONS");
  std::vector<Option> listed;
  for (const Command& command : commands) {
    const std::size_t first = listed.size();
    for (const Option& option : command.options) {
      if (find_option(listed, option.name) == nullptr) listed.push_back(option);
    }
    if (!command.name.empty() && listed.size() > first) console.line(".SS also for " + command.name);
    items(console, std::span(listed).subspan(first));
  }
  console.line(".SH EXIT STATUS");
  item(console, "0", "done; for a check, consistent");
  item(console, "1", "a check or cross-check found the data inconsistent");
  item(console, "2", "bad input");
  item(console, "3", "past a stated limit, or out of memory or disk space");
  item(console, "4", "a fault in oddsmith");
  console.line(".SH SEE ALSO\nThe manual, in share/doc/oddsmith under the installation's prefix.");
}

}  // namespace oddsmith::cli
