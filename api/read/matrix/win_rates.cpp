#include "api/read/matrix/win_rates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "api/text/typeset.hpp"
#include "api/text/words.hpp"
#include "solver/number/format.hpp"

namespace oddsmith::api {
namespace {

constexpr std::array<std::string_view, 4> dashes = {"-", "\u2013", "\u2014", "\u2212"};

bool is_blank_rate(std::string_view text) {
  constexpr std::array<std::string_view, 6> unknowns = {"", "?", "--", "na", "n/a", "nan"};
  return std::ranges::count(dashes, text) > 0 ||
         (text.size() <= 3 && std::ranges::count(unknowns, ascii_lower(text)) > 0);
}

// The wins and the losses of "6-4".
std::optional<std::pair<std::string_view, std::string_view>> split_score(std::string_view text) {
  for (const std::string_view dash : dashes) {
    const std::size_t at = text.find(dash, 1);
    if (at == std::string_view::npos) continue;
    const auto score = std::pair(trimmed(text.substr(0, at)), trimmed(text.substr(at + dash.size())));
    if (looks_like_number(score.first) && looks_like_number(score.second)) return score;
  }
  return std::nullopt;
}

// What a cell says. A bare number is out of some whole, which only the chart tells.
struct Rate {
  std::optional<Rational> value{};  // nothing for a blank, or a score of 0-0
  bool is_bare = false;
};

[[noreturn]] void fail_as_no_rate(const TextFile& file, const Spellings::Spelling& cell) {
  file.fail(cell.line,
            fmt::format("{} is not a chance to win; write 55%, 0.55 or 6-4, or - if it is not known",
                        cited(cell.text)));
}

Rate read_match_up(const TextFile& file, const Spellings::Spelling& cell, DecimalMark mark) {
  if (is_blank_rate(cell.text)) return {};
  const auto number = [&](std::string_view text) {
    return file.at(cell.line, [&] { return parse_number(text, mark); });
  };
  if (std::optional<Rational> value = number(cell.text))
    return {std::move(value), cell.text.find_first_of("%/") == std::string::npos};
  const auto score = split_score(cell.text);
  if (!score) fail_as_no_rate(file, cell);
  const auto wins = number(score->first);
  const auto losses = number(score->second);
  if (wins == 0 && losses == 0) return {};
  if (wins < 0 || losses < 0) fail_as_no_rate(file, cell);
  return {*wins / (*wins + *losses)};
}

// A square sheet's rates, with the columns in the order of the rows.
class RateChart {
 public:
  RateChart(const TextFile& file, const Sheet& sheet, std::vector<std::size_t> columns)
      : file_(file), sheet_(sheet), columns_(std::move(columns)), rates_(sheet.spellings.all().size()) {
    // A word that is only on the diagonal, such as "mirror", is never read.
    std::vector<bool> is_read(rates_.size());
    for (std::size_t a = 0; a < size(); ++a) {
      for (std::size_t b = 0; b < size(); ++b) {
        const Spellings::Spelling& spelling = sheet.spellings.all()[cell(a, b)];
        if (is_read[cell(a, b)] || (a == b && spelling.text.find_first_of("0123456789") == std::string::npos))
          continue;
        rates_[cell(a, b)] = read_match_up(file, spelling, sheet.mark);
        is_read[cell(a, b)] = true;
      }
    }
  }

  std::size_t size() const { return columns_.size(); }
  std::uint32_t cell(std::size_t a, std::size_t b) const { return sheet_.cells[a * size() + columns_[b]]; }
  const std::optional<Rational>& rate(std::size_t a, std::size_t b) const { return rates_[cell(a, b)].value; }

  void make_chances(std::vector<Message>& notes) {
    const Rational whole = find_whole();
    if (whole != 1)
      notes.push_back(message("the bare numbers are read as points out of {}", to_string(whole)));
    for (std::size_t i = 0; i < rates_.size(); ++i) {
      auto& [value, is_bare] = rates_[i];
      if (is_bare) *value /= whole;
      if (value && (*value < 0 || *value > 1)) fail_as_no_rate(file_, sheet_.spellings.all()[i]);
    }
  }

 private:
  // What mirror cells sum to. Without any, it is the least of 1, 10 and 100 that holds every number.
  Rational find_whole() const {
    const auto has_between = [&](int low, int high) {
      return std::ranges::any_of(
          rates_, [&](const Rate& rate) { return rate.is_bare && *rate.value > low && *rate.value < high; });
    };
    if (!has_between(1, INT32_MAX)) return 1;
    std::vector<Rational> sums = mirror_sums();
    if (sums.empty()) return has_between(0, 1) ? 1 : (has_between(10, INT32_MAX) ? 100 : 10);
    std::sort(sums.begin(), sums.end());
    const Rational& median = sums[sums.size() / 2];
    if (sums.size() > 2 && sums.front() == sums.back() && median > 0) return median;
    for (const int whole : {1, 10, 100}) {
      if (abs(median - whole) * 10 <= whole) return whole;
    }
    if (median <= 2) return 1;
    file_.fail(
        0, fmt::format("mirror cells sum to about {:.3g}, and not to 1, 10 or 100; add % to percentages, or "
                       "write wins and losses as a score such as 12-7",
                       to_double(median)));
  }

  // Of the first pairs whose cells are both bare.
  std::vector<Rational> mirror_sums() const {
    constexpr std::size_t enough = 1000;
    std::vector<Rational> sums;
    for (std::size_t a = 0; a < size() && sums.size() < enough; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        if (rates_[cell(a, b)].is_bare && rates_[cell(b, a)].is_bare)
          sums.emplace_back(*rate(a, b) + *rate(b, a));
      }
    }
    return sums;
  }

  const TextFile& file_;
  const Sheet& sheet_;
  std::vector<std::size_t> columns_;
  std::vector<Rate> rates_;  // of each spelling
};

// Without names, half a chart loses its blank row and column as margins, and match-ups fall on the diagonal.
void refuse_shifted_triangle(const TextFile& file, const RateChart& chart) {
  bool uneven_diagonal = false;
  bool has_upper = false;
  bool has_lower = false;
  for (std::size_t a = 0; a < chart.size(); ++a) {
    const std::optional<Rational>& own = chart.rate(a, a);
    uneven_diagonal = uneven_diagonal || (own && *own != 0 && *own != ratio(1, 2));
    for (std::size_t b = 0; b < a; ++b) {
      has_upper = has_upper || chart.rate(b, a);
      has_lower = has_lower || chart.rate(a, b);
    }
  }
  if (!uneven_diagonal || (has_upper && has_lower)) return;
  file.fail(0,
            "a blank row and column seem to be missing from this half of a chart; write - on its diagonal");
}

[[noreturn]] void refuse_oblong_chart(const TextFile& file, const Sheet& sheet) {
  const bool is_wide = sheet.columns > sheet.rows();
  const std::vector<OptionName>& others = is_wide ? sheet.row_names : sheet.column_names;
  std::vector<std::string> unmatched;
  for (const OptionName& name : is_wide ? sheet.column_names : sheet.row_names) {
    if (std::ranges::count(others, name.text, &OptionName::text) == 0) unmatched.push_back(cited(name.text));
  }
  const bool explains =
      unmatched.size() + others.size() == std::max(sheet.columns, sheet.rows()) && !others.empty();
  file.fail(0, fmt::format(
                   "a match-up chart has the same names on both sides, but this has {} rows and {} columns{}",
                   sheet.rows(), sheet.columns,
                   explains ? fmt::format("; there is no {} for {:.200}", is_wide ? "row" : "column",
                                          listed(unmatched))
                            : ""));
}

Matrix payoffs_of_chart(const RateChart& chart, std::vector<Message>& notes) {
  Matrix payoffs{chart.size(), chart.size(), {}, {}};
  std::size_t uneven_pairs = 0;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> known;
  for (std::size_t a = 0; a < chart.size(); ++a) {
    for (std::size_t b = 0; b < chart.size(); ++b) {
      const std::optional<Rational>& own = chart.rate(a, b);
      const std::optional<Rational>& mirror = chart.rate(b, a);
      if (a < b && own && mirror && *own + *mirror != 1) ++uneven_pairs;
      const auto [place, is_new] = known.try_emplace({chart.cell(a, b), chart.cell(b, a)}, known.size());
      payoffs.cells.push_back(place->second);
      if (!is_new) continue;
      const Rational chance = own.value_or(1 - mirror.value_or(ratio(1, 2)));
      payoffs.values.emplace_back(chance - mirror.value_or(1 - chance));
    }
  }
  if (uneven_pairs > 0) {
    notes.push_back(message("for {} pair{}, p(a,b) + p(b,a) is not 1, so the payoff is p(a,b) - p(b,a)",
                            uneven_pairs, uneven_pairs == 1 ? "" : "s"));
  }
  return payoffs;
}

}  // namespace

bool looks_like_win_rate(std::string_view text) {
  return is_blank_rate(text) || split_score(text) || looks_like_number(text);
}

matrix::Rules read_match_ups(const TextFile& file, const Sheet& sheet, std::vector<Message>& notes) {
  const std::size_t size = sheet.columns;
  if (sheet.rows() != size) refuse_oblong_chart(file, sheet);
  const auto names = sheet.row_names.empty() ? checked_names(file, sheet.column_names, size, "column")
                                             : checked_names(file, sheet.row_names, size, "row");
  RateChart chart(file, sheet, matching_columns(file, sheet, names, notes));
  chart.make_chances(notes);
  if (sheet.row_names.empty() && sheet.column_names.empty()) refuse_shifted_triangle(file, chart);
  return {names, names, payoffs_of_chart(chart, notes)};
}

}  // namespace oddsmith::api
