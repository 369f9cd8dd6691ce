// The shapes of results: how records, once their columns have meanings, make up trials.
#pragma once

#include <unordered_map>

#include "api/read/results/plans.hpp"
#include "api/read/results/sample_builder.hpp"

namespace oddsmith::api {

// The records of one set-up under one plan. Its errors name the column, and leave the line to the caller.
class SetUpRecords {
 public:
  // `trials` are those of --trials.
  SetUpRecords(const Heading& heading, const Plan& plan, Vocabulary vocabulary,
               std::optional<std::uint64_t> trials);

  // A record as one trial or one line of a histogram, whose result lasts until the next call.
  ResultRow& result_in(const Record& record);
  // A record as the summary of a run, whose measures are means.
  Batch batch_in(const Record& record);

  const Heading& heading;
  const Plan& plan;
  SampleBuilder sample;

  // What a shape remembers of the records so far.
  std::uint64_t rows = 0;
  std::int64_t step = 0;      // by which the trials last grew
  bool has_evidence = false;  // that the shape applies
  std::optional<Batch> first_batch;
  std::optional<Batch> last_batch;
  std::map<Measures, ResultRow> last_results;

 private:
  struct Field {
    std::size_t cell;
    Role role;
    std::optional<Column> of;  // the outcome or the measure, if this set-up has it
  };

  template <class Read, class... More>
  auto read(const Record& record, const Field& field, Read reader, More... more) const;
  std::optional<std::uint64_t> trials_in(const Record& record) const;
  std::int64_t outcome_in(const std::string& cell, Role role);

  Vocabulary words_;
  std::optional<std::uint64_t> trials_;
  std::vector<Field> fields_;                               // the outcome first, then the measures in order
  std::unordered_map<std::string, std::int64_t> outcomes_;  // by their spellings so far
  ResultRow row_;
};

struct ResultShape {
  const char* name;
  const char* description;
  bool is_of_runs;  // such a shape blurs the measures, so it gives way to any other that fits the same plan
  bool (*applies)(const Plan&, const Heading&);
  // False if the shape turns out not to apply. Throws InputError at a cell that it cannot take.
  bool (*add)(const Record&, SetUpRecords&);
  // After the last record: whether the set-up shows that the shape applies. One such is enough.
  bool (*finish)(SetUpRecords&);
};

std::span<const ResultShape> result_shapes();
std::vector<std::string> result_shape_names();

}  // namespace oddsmith::api
