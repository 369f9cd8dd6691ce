#pragma once

#include <string>

#include "cli/write/chart.hpp"

namespace oddsmith::cli {

// Throws InputError unless the path ends in .svg or .png and gnuplot is installed.
void require_plottable(const std::string& path);

// The picture's bytes, in the format that the path's ending names.
std::string draw(const Chart& chart, const std::string& path);

}  // namespace oddsmith::cli
