// Tables, JSON and --observed all come down to records: some names, and a cell of text for each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/read/results/row_layout.hpp"
#include "api/read/results/sample_builder.hpp"

namespace oddsmith::api {

struct Record {
  using Counts = std::vector<std::pair<std::string, std::string>>;  // each a value and its count

  const std::vector<std::string>& cells;
  std::size_t line = 0;
  DecimalMark mark = DecimalMark::point;
  bool is_summary = false;  // its measures are means, whatever they look like
  std::vector<std::pair<std::string, Counts>> histograms{};  // beside the cells, each under a measure's name
  std::optional<std::uint64_t>
      trials_around{};  // stated for a list of records; used only by one that needs them
};

// Reads one record as a result or as a batch. Its errors name the column.
class RecordReader {
 public:
  // `trials` are those of --trials.
  RecordReader(const Record& record, const std::vector<std::string>& names, const RowLayout& layout,
               const Schema& schema, const Renaming& renaming, std::optional<std::uint64_t> trials);

  // At least one of these two holds.
  bool may_be_results() const;
  bool may_be_batch() const;
  bool has_outcome_columns() const { return !layout_.amounts.empty(); }
  bool is_one_trial() const {
    return may_be_results() && !has_outcome_columns() && !layout_.count && !layout_.rate;
  }

  void read_into(ResultRow& row) const;
  Batch as_batch() const;

  std::optional<Column> column_named(std::string_view name) const;

 private:
  template <class Read>
  auto read(std::size_t cell, Read reader) const;

  bool needs_trials() const;
  bool has_histograms() const;
  bool looks_like_one_trial(const Batch& batch) const;
  void add_histogram(Column column, const Record::Counts& counts, Batch& batch) const;

  const Record& record_;
  const std::vector<std::string>& names_;
  const RowLayout& layout_;
  const Schema& schema_;
  const Renaming& renaming_;
  std::optional<std::uint64_t> trials_;
};

[[noreturn]] void fail_as_no_outcome(std::string_view name, const Schema& schema);

}  // namespace oddsmith::api
