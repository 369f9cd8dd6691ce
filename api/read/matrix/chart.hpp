// Match-up charts: how often each option beats each other one.
#pragma once

#include "api/read/matrix/sheet.hpp"

namespace oddsmith::api {

struct WinRate {
  std::optional<Rational> chance{};  // nothing where there are no data
  std::optional<Rational> games{};   // behind it, if the file says
  bool is_bare = false;              // a number without %, out of a whole that only the chart tells
  Origin origin{};                   // where it first stands

  // A draw is half a win.
  static WinRate of_score(const Rational& wins, const Rational& losses, const Rational& draws = 0);
};

struct RateChart {
  std::vector<std::string> names;
  std::vector<WinRate> rates;
  std::vector<std::uint32_t> cells{};  // positions among the rates, row by row
  bool cells_mirror = true;            // a against b and b against a tell of the same games

  const WinRate& at(std::size_t a, std::size_t b) const { return rates[cells[a * names.size() + b]]; }
};

// A blank, a number, or a score such as 6-4, 60:40, 12-8-2 or 60% (200).
bool looks_like_win_rate(std::string_view text);
// Neither that nor a pair of payoffs, so it can only be a name.
bool is_word(std::string_view text);

WinRate read_win_rate(const Sheet& sheet, const Origin& cell);

// A chance p pays 2p - 1.
MatrixFile game_of_chart(const TextFile& file, RateChart chart, Reading reading);

// Puts each row's column, which has its name or an abbreviation of it, in that row's position.
void match_columns(const TextFile& file, Block& block);

// These are shapes. Unless a chart was asked for, they give nothing for what is not plainly one.
MaybeMatrix read_chart(const Sheet& sheet, const Block& block, const TableHints& hints);
MaybeMatrix read_match_ups(const Sheet& sheet, const Block& block, const TableHints& hints);
MaybeMatrix read_games(const Sheet& sheet, const Block& block, const TableHints& hints);

}  // namespace oddsmith::api
