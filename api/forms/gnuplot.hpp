#pragma once

#include <stop_token>
#include <string>

#include "api/forms/chart.hpp"
#include "api/forms/presentation.hpp"

namespace oddsmith::api {

// Throws InputError unless gnuplot is installed.
void require_gnuplot();

// The picture's bytes.
std::string draw(const Chart& chart, Picture picture, const std::stop_token& stop = {});

}  // namespace oddsmith::api
