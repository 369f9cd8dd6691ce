// What a program prints at its end: lines such as "Wolves win: 2734" or "2734 games lost.", among others that
// say nothing of the game.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "api/read/results/collector.hpp"
#include "api/read/table_reader.hpp"

namespace oddsmith::api {

// Where spaces separate the cells, they also split "Attacker Losses".
void rejoin_names(std::vector<std::string>& words, const Collector& collector);

class Printout {
 public:
  Printout(const TextFile& file, const TableReader& table, Collector& collector)
      : file_(file), table_(table), collector_(collector) {}

  // The outcomes and measures that this row gives a figure for.
  std::vector<std::string> results_in(const TableRow& row) const;

  // False once so many lines have been skipped that this is no printout.
  bool add(const TableRow& row);

  // Hands over the figures as one summary. False if there are none, even under unknown names.
  bool finish() &&;

 private:
  struct Entry {
    std::string name;
    std::optional<std::string> figure;  // nothing where the name has no number, or several
    std::size_t line = 0;
    std::optional<std::string> share{};  // beside a figure that is none
  };

  std::vector<Entry> entries_in(const TableRow& row) const;
  bool is_wanted(const std::string& name) const;
  void settle_short_names();
  void settle_trials_beside_shares();
  void suggest_skipped_counts();
  void suggest_totals();

  const TextFile& file_;
  const TableReader& table_;
  Collector& collector_;
  std::vector<Entry> entries_;
  std::vector<Entry> skipped_counts_;
  std::vector<std::string> skipped_lines_;
  std::size_t lines_ = 0;
};

}  // namespace oddsmith::api
