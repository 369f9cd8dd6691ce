#include "api/read/results/collect.hpp"

#include "api/read/sniff.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {

void collect_file(TextFile& file, Collector& collector, const std::vector<std::string>& columns) {
  if (sniff_kind(file) == FileKind::json) {
    if (!columns.empty())
      file.fail(
          0,
          message("{columns} is for a table; leave it out, and rename JSON's keys with {map=THEIRS=OURS}"));
    collect_json(file, collector);
  } else {
    collect_table(file, collector, columns);
  }
  if (collector.set_ups().empty()) file.fail(0, "there are no trials in it");
}

void collect_observed(const std::vector<std::string>& pairs, Collector& collector) {
  std::vector<std::string> names;
  std::vector<std::string> values;
  for (const std::string_view pair : pairs) {
    const std::size_t equals = pair.rfind('=');
    if (equals == std::string_view::npos || equals == 0) {
      throw InputError(message("{observed} takes NAME=VALUE, such as wolves_win=53%, not {}", cited(pair)));
    }
    names.emplace_back(trimmed(pair.substr(0, equals)));
    values.emplace_back(trimmed(pair.substr(equals + 1)));
  }
  try {
    collector.expect(names);
    collector.add({.cells = values, .mark = DecimalMark::unknown, .is_summary = true});
  } catch (InputError& error) {
    error.prepend(message("{observed}: "));
    throw;
  }
}

}  // namespace oddsmith::api
