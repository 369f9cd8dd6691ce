#pragma once

#include "api/forms/printer.hpp"

namespace oddsmith::cli {

// As roff, from the options that the help is made of.
void write_man_page(api::Printer& printer);

}  // namespace oddsmith::cli
