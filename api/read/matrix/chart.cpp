#include "api/read/matrix/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <map>

#include "api/text/words.hpp"
#include "solver/number/format.hpp"

namespace oddsmith::api {
namespace {

bool is_blank_rate(std::string_view text) {
  return text.empty() || (text.size() <= 3 && is_among(ascii_lower(text), "- – — − -- ? na n/a nan"));
}

// The wins, the losses and any draws of "6-4", "60:40" or "12-8-2". Empty for other text.
std::vector<std::string> score_in(std::string_view text) {
  std::string plain(text);
  for (const char* dash : {":", "–", "—", "−"}) boost::replace_all(plain, dash, "-");
  std::vector<std::string> parts = split(plain, '-');
  if (parts.size() < 2 || parts.size() > 3 || !std::ranges::all_of(parts, looks_like_number)) parts.clear();
  return parts;
}

// "60% (200)" and "60% (n=200 games)" give "60%" and "200".
std::pair<std::string_view, std::string_view> rate_and_games(std::string_view text) {
  const std::size_t open = text.find('(');
  const std::size_t first = text.find_first_of("0123456789", open);
  if (first == std::string_view::npos || open == 0 || !text.ends_with(')')) return {text, ""};
  return {trimmed(text.substr(0, open)), text.substr(first, text.find_last_of("0123456789") + 1 - first)};
}

[[noreturn]] void fail_as_no_rate(const TextFile& file, const Origin& cell) {
  file.fail(cell.place, cited(cell.text) + " is not a chance to win; write 55%, 0.55, 6-4, or - for unknown");
}

// The sums of the first thousand pairs of mirror cells, from the least.
std::vector<Rational> mirror_sums(const RateChart& chart, bool only_bare) {
  std::vector<Rational> sums;
  for (std::size_t a = 0; a < chart.names.size() && sums.size() < 1000; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const auto counts = [&](const WinRate& rate) {
        return only_bare ? rate.is_bare : rate.chance.has_value();
      };
      if (counts(chart.at(a, b)) && counts(chart.at(b, a)))
        sums.emplace_back(*chart.at(a, b).chance + *chart.at(b, a).chance);
    }
  }
  std::sort(sums.begin(), sums.end());
  return sums;
}

// What the bare numbers are out of: what mirror cells sum to or, without any, the least of 1, 10 and 100 that
// holds every number.
Rational whole_of(const TextFile& file, const RateChart& chart) {
  const auto has_between = [&](int low, int high) {
    const auto is_between = [&](const WinRate& rate) {
      return rate.is_bare && rate.chance > low && rate.chance < high;
    };
    return std::ranges::any_of(chart.rates, is_between);
  };
  if (!has_between(1, INT32_MAX)) return 1;
  const std::vector<Rational> sums = mirror_sums(chart, true);
  if (sums.empty() && has_between(10, INT32_MAX)) return has_between(0, 1) ? 1 : 100;
  if (sums.empty()) return has_between(0, 1) ? 1 : 10;
  const Rational& median = sums[sums.size() / 2];
  if (sums.size() > 2 && sums.front() == sums.back() && median > 0) return median;
  for (const int whole : {10, 100}) {
    if (abs(median - whole) * 10 <= whole) return whole;
  }
  if (median <= 2) return 1;
  throw FileError({SIZE_MAX},
                  fmt::format("{}: mirror cells sum to about {:.3g}, and not to 1, 10 or 100; add % to "
                              "percentages, or write scores such as 12-7",
                              file.name(), to_double(median)));
}

// The chance that one option beats another, by its own cell and the mirror cell. Counts are pooled.
Rational chance_by(const WinRate& own, const WinRate& mirror) {
  if (!own.chance || !mirror.chance) return own.chance.value_or(1 - mirror.chance.value_or(ratio(1, 2)));
  const Rational weight = own.games && mirror.games ? *own.games / (*own.games + *mirror.games) : ratio(1, 2);
  return weight * *own.chance + (1 - weight) * (1 - *mirror.chance);
}

// Whether no option beats itself: the diagonal holds only words, zeros and halves.
bool has_even_diagonal(const Sheet& sheet, const Block& block) {
  return std::ranges::all_of(positions(0, block.rows.size()), [&](std::size_t i) {
    const Rational own = sheet.number(sheet.at(block.rows[i], block.columns[i])).value_or(0);
    const auto is_half_of = [&](int whole) { return abs(2 * own - whole) * 10 <= whole; };
    return own == 0 || is_half_of(1) || is_half_of(10) || is_half_of(100);
  });
}

// Whether most mirror cells make up 1, 10 or 100 or, where there are none, no rate is a bare number.
bool is_plainly_a_chart(const RateChart& chart) {
  const std::vector<Rational> sums = mirror_sums(chart, false);
  const auto most_make = [&](int whole) {
    const auto is_near = [&](const Rational& sum) { return abs(sum - whole) * 20 <= whole; };
    return 4 * std::ranges::count_if(sums, is_near) >= 3 * std::ssize(sums);
  };
  const auto is_known = [](const WinRate& rate) { return rate.chance.has_value(); };
  if (!sums.empty()) return most_make(1) || most_make(10) || most_make(100);
  return std::ranges::none_of(chart.rates, &WinRate::is_bare) && std::ranges::any_of(chart.rates, is_known);
}

void require_square(const TextFile& file, const Block& block) {
  if (block.rows.size() == block.columns.size()) return;
  const bool is_wide = block.columns.size() > block.rows.size();
  const std::vector<Origin>& more = is_wide ? block.reading.column_names : block.reading.row_names;
  const std::vector<Origin>& fewer = is_wide ? block.reading.row_names : block.reading.column_names;
  const auto is_spare = [&](const Origin& name) {
    return std::ranges::count(fewer, name.text, &Origin::text) == 0;
  };
  const auto spare = fewer.empty() ? more.end() : std::ranges::find_if(more, is_spare);
  file.fail(
      Place{0, fewer.size()},
      message("a match-up chart is square, but this has {} rows and {} columns{}", block.rows.size(),
              block.columns.size(), spare == more.end() ? "" : "; only one side has " + cited(spare->text)));
}

RateChart chart_in(const Sheet& sheet, const Block& block) {
  const Reading& reading = block.reading;
  const std::size_t size = block.rows.size();
  RateChart chart{
      checked_names(sheet.file, reading.row_names.empty() ? reading.column_names : reading.row_names, size),
      {WinRate{}}};
  std::vector<std::uint32_t> known(sheet.spellings());
  for (std::size_t cell = 0; cell < size * size; ++cell) {
    const auto [i, j] = std::pair(block.rows[cell / size], block.columns[cell % size]);
    const bool is_idle = cell / size == cell % size && !has_digit(sheet.text(i, j));  // such as "mirror"
    std::uint32_t& rate = known[sheet.spelling(i, j)];
    if (rate == 0 && !is_idle) {
      rate = static_cast<std::uint32_t>(chart.rates.size());
      chart.rates.push_back(read_win_rate(sheet, sheet.at(i, j)));
    }
    chart.cells.push_back(rate);
  }
  return chart;
}

}  // namespace

WinRate WinRate::of_score(const Rational& wins, const Rational& losses, const Rational& draws) {
  const Rational games = wins + losses + draws;
  return games == 0 ? WinRate{} : WinRate{(wins + draws / 2) / games, games};
}

bool looks_like_win_rate(std::string_view text) {
  text = rate_and_games(text).first;
  return is_blank_rate(text) || (has_digit(text) && !score_in(text).empty()) || looks_like_number(text);
}

bool is_word(std::string_view text) { return !looks_like_win_rate(text) && !split_pair(text); }

WinRate read_win_rate(const Sheet& sheet, const Origin& cell) {
  const auto [text, games] = rate_and_games(cell.text);
  WinRate rate{.chance = sheet.number({cell.place, std::string(text)})};
  rate.is_bare = rate.chance && !holds_any(text, "% /");
  std::vector<Rational> score;
  for (const std::string& part : score_in(rate.chance ? games : text))
    score.push_back(sheet.number({cell.place, part}).value_or(0));
  if ((score.empty() && !rate.chance && !is_blank_rate(text)) || rate.chance.value_or(0) < 0)
    fail_as_no_rate(sheet.file, cell);
  if (!score.empty()) rate = WinRate::of_score(score[0], score[1], score.size() > 2 ? score[2] : 0);
  if (const auto count = parse_whole(games, DecimalMark::point); count && rate.chance) rate.games = *count;
  if (rate.games == 0) rate = {};
  rate.origin = cell;
  return rate;
}

MatrixFile game_of_chart(const TextFile& file, RateChart chart, Reading reading) {
  const Rational whole = whole_of(file, chart);
  if (whole != 1) reading.notes.push_back("Numbers without % are out of " + to_string(whole) + '.');
  for (WinRate& rate : chart.rates) {
    if (rate.is_bare) *rate.chance /= whole;
    if (rate.chance > 1) fail_as_no_rate(file, rate.origin);
  }
  const std::size_t size = chart.names.size();
  Matrix payoffs{size, size, {}, {}};
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> known;
  const auto name_pair = [&](Reading::Pairs& pairs, std::size_t a, std::size_t b) {
    if (a < b && pairs.size() < max_traced_cells) pairs.emplace_back(chart.names[a], chart.names[b]);
  };
  for (std::size_t cell = 0; cell < size * size; ++cell) {
    const auto [a, b] = std::pair(cell / size, cell % size);
    const WinRate& own = chart.at(a, b);
    const WinRate& mirror = chart.at(b, a);
    if (!own.chance && !mirror.chance) name_pair(reading.unknown, a, b);
    if (chart.cells_mirror && a < b && own.chance && mirror.chance && *own.chance + *mirror.chance != 1)
      name_pair(reading.disagreeing, a, b);
    const auto [place, is_new] =
        known.try_emplace({chart.cells[cell], chart.cells[b * size + a]}, known.size());
    payoffs.cells.push_back(place->second);
    if (is_new) payoffs.values.emplace_back(2 * chance_by(own, mirror) - 1);
  }
  return {{.rows = chart.names, .columns = chart.names, .payoffs = std::move(payoffs), .of_win_rates = true},
          std::move(reading)};
}

MaybeMatrix read_chart(const Sheet& sheet, const Block& block, const TableHints& hints) {
  require_square(sheet.file, block);
  const std::size_t size = block.rows.size();
  matrix::require_size(size, size, sheet.file.name());
  Block square = block;
  const bool has_both_names = !block.reading.row_names.empty() && !block.reading.column_names.empty();
  if (has_both_names) match_columns(sheet.file, square);
  const bool is_even = has_even_diagonal(sheet, square);
  if (!hints.win_rates && (!is_even || size < (has_both_names ? 2 : 3))) return std::nullopt;
  RateChart chart = chart_in(sheet, square);
  if (!hints.win_rates && !is_plainly_a_chart(chart)) return std::nullopt;
  // Half a chart with no names loses its blank row and column as margins, so match-ups fall on the diagonal.
  const bool is_half = size < 2 || !chart.at(0, size - 1).chance || !chart.at(size - 1, 0).chance;
  if (!is_even && is_half && std::ranges::none_of(chart.names, is_word))
    sheet.file.fail(0, "this half of a chart seems to lack a blank row and column; write - on its diagonal");
  trace_cells(square.reading, size, size,
              [&](std::size_t i, std::size_t j) { return sheet.at(square.rows[i], square.columns[j]); });
  return game_of_chart(sheet.file, std::move(chart), std::move(square.reading));
}

}  // namespace oddsmith::api
