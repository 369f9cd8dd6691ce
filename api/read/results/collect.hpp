// Where the records come from. Errors name the file and the line, or the option.
#pragma once

#include <string>
#include <vector>

#include "api/read/results/collector.hpp"
#include "api/read/text_file.hpp"

namespace oddsmith::api {

// Any `columns` replace the header.
void collect_table(TextFile& file, Collector& collector, const std::vector<std::string>& columns);
void collect_json(TextFile& file, Collector& collector);

// Whichever of the two the file is.
void collect_file(TextFile& file, Collector& collector, const std::vector<std::string>& columns = {});

// Each is NAME=VALUE.
void collect_observed(const std::vector<std::string>& pairs, Collector& collector);

}  // namespace oddsmith::api
