// Reads a simulator's results once, under every plan and shape at the same time.
#pragma once

#include <functional>
#include <list>

#include "api/read/results/shapes.hpp"
#include "api/read/table_reader.hpp"

namespace oddsmith::api {

inline constexpr std::size_t max_distinct_results = 100'000;  // in one set-up
inline constexpr std::size_t max_results_in_all = 1'000'000;
inline constexpr std::size_t max_set_ups = 10'000;

// The game that the data are said to come from.
struct Subject {
  using Rules = Reading::Pairs;  // each a name and a value, as text
  struct Match {
    std::size_t number = 0;  // the same for the same game
    Schema schema;
    std::string title{};
  };

  Vocabulary vocabulary;  // but for its schema, which depends on the set-up
  // The set-up that these rules make with those of the request. Throws InputError if they make none.
  std::function<Match(const Rules&)> set_up_with;
  std::optional<std::uint64_t> trials{};
  std::optional<std::string> shape{};
};

// The data under one reading.
struct Results {
  struct OfSetUp {
    std::size_t number = 0;
    bool has_rates = false;
    Sample sample;
  };

  Reading reading;
  std::vector<OfSetUp> set_ups{};
  std::vector<std::string> rules{};  // that the data give
  bool is_guess = false;             // never the first
  bool is_cut_short = false;         // by a limit on results
};

class Collector {
 public:
  // `source` opens every error.
  Collector(Message source, Subject subject);
  Collector(const Collector&) = delete;

  // Until the data have given the rules that the request lacks, it knows no outcome and no measure.
  const Vocabulary& vocabulary() const { return subject_.vocabulary; }
  std::optional<std::uint64_t> trials() const { return subject_.trials; }
  bool lacks_rules() const { return !asked_; }

  // What the source of the records knows: their names, and what it has left out or noted.
  Heading heading;
  Reading reading;

  // A title or a remark is left out, but like a JSON key it may say that the sides below it are the losers.
  void leave_out(const TableRow& row);
  void add_caption(std::string_view word);

  // The position of a name. Once the first records have settled the plans, a new one is left out or refused.
  std::optional<std::size_t> column_for(const std::string& name);
  // Throws unless the rules that were asked have this one.
  void require_rule(const std::string& name, const std::string& value) const;

  // It may be given empty cells at its end.
  void add(Record& record);
  // Past a limit on results: the reading must stop.
  bool is_full() const { return !candidates_.empty() && candidates_.front().is_full; }

  Attempts<Results> finish();

 private:
  // A plan and a shape that have fitted so far.
  struct Candidate {
    const Plan* plan;
    const ResultShape* shape;
    std::map<std::string, SetUpRecords*> by_rules{};                        // by their cells
    std::map<std::size_t, std::pair<std::string, SetUpRecords>> set_ups{};  // by number, each with its title
    std::size_t results = 0;
    bool is_full = false;
  };

  FileError error_at(std::size_t line, const InputError& error) const;
  void add_misfit(const Plan& plan, std::size_t line, const InputError& error);
  bool learn_schema();
  void start();
  void feed(Record& record);
  bool add_to(Candidate& candidate, const Record& record);
  SetUpRecords& set_up_of(Candidate& candidate, const Record& record);
  std::optional<Results> results_of(Candidate& candidate) const;

  Message source_;
  Subject subject_;
  std::optional<std::size_t> asked_;  // the set-up of the request alone, if it makes one
  std::vector<Record> head_;
  std::vector<Plan> plans_;
  std::list<Candidate> candidates_;
  Attempts<Results> attempts_;
  std::uint64_t records_ = 0;
  std::string rules_text_;
};

// The sources of records. Any `columns` replace a table's header.
void collect_file(TextFile& file, Collector& collector, const std::vector<std::string>& columns = {});
void collect_json(TextFile& file, Collector& collector);
void collect_printout(const TextFile& file, TableReader& table, Collector& collector);
void collect_observed(const std::vector<std::string>& pairs, Collector& collector);

// Where spaces separate the cells, they also split "Attacker Losses".
void rejoin_names(std::vector<std::string>& words, const Vocabulary& vocabulary);

}  // namespace oddsmith::api
