#pragma once

#include <string>

#include "api/forms/chart.hpp"
#include "api/forms/presentation.hpp"

namespace oddsmith::api {

// A gnuplot script that writes the chart to its standard output.
std::string plot_script(const Chart& chart, Picture picture);

}  // namespace oddsmith::api
