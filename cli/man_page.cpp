#include "cli/man_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/exact.hpp"
#include "cli/help.hpp"
#include "cli/serve.hpp"

namespace oddsmith::cli {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) escaped += c == '-' ? std::string("\\-") : std::string(1, c);
  return escaped;
}

void item(api::Printer& printer, std::string_view term, std::string_view explanation) {
  printer.line(fmt::format(".TP\n\\fB{}\\fR\n{}", roff(term), roff(explanation)));
}

void items(api::Printer& printer, std::span<const Option* const> options) {
  for (const Option* option : options) item(printer, term_of(*option), explanation_of(*option));
}

}  // namespace

void write_man_page(api::Printer& printer) {
  printer.line(".TH ODDSMITH 1 \"\" \"oddsmith " ODDSMITH_VERSION
               "\"\n.SH NAME\noddsmith \\- exact odds of games\n.SH SYNOPSIS");
  for (const ShellCommand& command : shell_commands()) {
    item(printer,
         fmt::format("oddsmith {}{}{}", command.name, command.name.empty() ? "" : " ", command.usage),
         command.summary);
  }
  item(printer, "oddsmith exact FILE.py [CALL] [OPTIONS]", exact_entry().about().summary);
  item(printer, "oddsmith serve [OPTIONS]", serve_entry().about().summary);
  printer.line(
      ".SH DESCRIPTION\nEvery number in an answer is an exact fraction or, where fractions outgrow memory, "
      "two\n"
      "proven bounds. A rational option takes 1/3, 0.25 or 25%, exactly. A FILE may be \\-.\n.SH GAMES");
  for (const api::Entry* entry : all_entries()) {
    printer.line(fmt::format(".SS {}\n{}\n.PP\n.nf", roff(entry->name()), roff(entry->about().summary)));
    for (const std::string& example : examples_of(*entry)) printer.line(roff(example));
    printer.line(".fi");
    items(printer, entry->options());
  }

  printer.line(".SH OPTIONS");
  Options listed;
  for (const ShellCommand& command : shell_commands()) {
    const std::size_t first = listed.size();
    for (const Option* option : command.options) {
      if (std::ranges::count(listed, option) == 0) listed.push_back(option);
    }
    if (!command.name.empty() && listed.size() > first) printer.line(".SS also for " + command.name);
    items(printer, std::span(listed).subspan(first));
  }
  printer.line(".SS for exact");
  items(printer, exact_entry().options());
  printer.line(".SS for serve");
  items(printer, serve_entry().options());
  printer.line(".SH EXIT STATUS");
  item(printer, "0", "done; for a check, consistent");
  item(printer, "1", "a check or cross-check found the data inconsistent");
  item(printer, "2", "bad input");
  item(printer, "3", "past a stated limit, or out of memory or disk space");
  item(printer, "4", "a fault in oddsmith");
  printer.line(".SH SEE ALSO\nThe manual, in share/doc/oddsmith under the installation's prefix.");
}

}  // namespace oddsmith::cli
