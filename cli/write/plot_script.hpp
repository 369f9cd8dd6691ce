#pragma once

#include <string>

#include "cli/write/chart.hpp"

namespace oddsmith::cli {

enum class Picture { svg, png };

// A gnuplot script that writes the chart to its standard output.
std::string plot_script(const Chart& chart, Picture picture);

}  // namespace oddsmith::cli
