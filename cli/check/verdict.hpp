// The result of a check, and the forms that it is shown in.
#pragma once

#include <string>
#include <vector>

#include "cli/check/diagnosis.hpp"
#include "cli/write/console.hpp"
#include "cli/write/json_writer.hpp"
#include "solver/stats/fit.hpp"

namespace oddsmith::cli {

struct Verdict {
  Verdict(const Setup& of, Fit result, double share_of_alpha)
      : setup(&of), fit(std::move(result)), alpha(share_of_alpha), bias(detectable_bias(fit, alpha)) {}

  bool consistent() const { return fit.consistent(alpha); }

  const Setup* setup;
  Fit fit;
  double alpha;
  double bias;
  std::vector<Neighbour> better_fit;
};

// Each row has an equal share of alpha.
struct SweepVerdict {
  std::vector<const Option*> axes;
  std::vector<Verdict> rows;
  double alpha = 0;
  std::vector<Neighbour> better_fit{};  // under which every row would pass

  bool consistent() const;
  double p_value() const;
  // A row's setting on an axis, as text.
  static std::string setting_of(const Verdict& row, const Option& axis);
};

inline const char* verdict_word(bool consistent) { return consistent ? "consistent" : "inconsistent"; }

// The members from "verdict" on.
void write_members(JsonWriter& json, const Verdict& verdict);
void write_members(JsonWriter& json, const SweepVerdict& sweep);

// "consistent with these rules: 1,000 trials, p = 0.42 (alpha 0.001)".
std::string headline_of(const Verdict& verdict);

// The cells that tell most, and what follows from them.
void write_findings(Console& console, const Verdict& verdict);

void write_text(Console& console, const Verdict& verdict);
void write_text(Console& console, const SweepVerdict& sweep);

void write_grid(Console& console, const Verdict& verdict);
void write_grid(Console& console, const SweepVerdict& sweep);

// Observed beside expected.
Chart chart_of(const Verdict& verdict);
Chart chart_of(const SweepVerdict& sweep);

}  // namespace oddsmith::cli
