// A match-up chart as a list. Each row names two options, and says how one game or many went for the first.
#include <algorithm>
#include <map>
#include <set>

#include "api/read/matrix/chart.hpp"
#include "api/text/typeset.hpp"
#include "api/text/words.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

// What a column's name says that it holds. A `rate` does not say of what, and `other` is of no use.
enum class Field { unknown, other, win_rate, rate, wins, losses, draws, games, winner, loser, result };

Field rate_named(const std::string& key) {
  if (key.starts_with("opp") || holds_any(key, "los draw tie") || !holds_any(key, "win won"))
    return holds_any(key, "opp los draw tie pick play ban use usage meta pop share") ? Field::other
                                                                                     : Field::rate;
  return Field::win_rate;
}

Field field_named(const std::string& name) {
  const std::string key = name_key(name);
  if (holds_any(key, "% pct percent prob chance ratio share winrate") || key.starts_with("rate") ||
      key.ends_with("rate"))
    return key == "wr%" ? Field::win_rate : rate_named(key);
  if (holds_any(key, "winner victor winning")) return Field::winner;
  if (holds_any(key, "loser losing defeated")) return Field::loser;
  if (holds_any(key, "loss lost lose") || key == "l" || (key.starts_with("opp") && holds_any(key, "win won")))
    return Field::losses;
  if (holds_any(key, "draw") || is_among(key, "d t tie ties tied")) return Field::draws;
  if (is_among(key, "won win result outcome")) return Field::result;
  if (key == "w" || holds_any(key, "wins won")) return Field::wins;
  if (holds_any(key, "win") || key.ends_with("wr") || is_among(key, "record wl wld")) return Field::win_rate;
  if (holds_any(key, "games matches played count sample freq") || is_among(key, "n total num size times"))
    return Field::games;
  const bool is_other = holds_any(key, "seed date time turn round elo rating rank unnamed");
  return is_other || key.empty() || is_among(key, "id index game match # year") ? Field::other
                                                                                : Field::unknown;
}

// "Monk", "monk" and "Monk." are one option.
std::string option_key(std::string_view name) {
  return case_folded(name.substr(0, name.size() - (name.ends_with('.') ? 1 : 0)));
}

// Finds the two columns of options in a list, and pools its rows.
class PairList {
 public:
  PairList(const Sheet& sheet, const TableHints& hints, Reading reading)
      : sheet_(sheet), reading_(std::move(reading)) {
    sheet.require_rectangle();
    // The options are in the two columns of words that share the most, unless one repeats the winner.
    std::ptrdiff_t most_shared = -1;
    std::vector<std::set<std::string>> names;
    for (std::size_t b = 0; b < std::min<std::size_t>(sheet.width(), 40); ++b) {
      fields_.push_back(field_named(sheet.text(0, b)));
      names.push_back(fields_[b] == Field::result ? std::set<std::string>() : names_down(b));
      for (std::size_t a = 0; a < b; ++a) {
        const auto shared =
            std::ranges::count_if(names[a], [&](const auto& name) { return names[b].contains(name); });
        const std::set both{fields_[a], fields_[b]};
        const bool repeats_winner = both.contains(Field::winner) && !both.contains(Field::loser);
        if (names[a].empty() || names[b].empty() || repeats_winner || shared <= most_shared) continue;
        std::tie(sides_, most_shared) = std::pair(std::array{a, b}, shared);
      }
    }
    const auto is_option = [&](std::size_t column) {
      const std::string name = case_folded(name_at(0, column));
      return names[sides_[0]].contains(name) || names[sides_[1]].contains(name);
    };
    const std::string& last = sheet.text(0, fields_.size() - 1);  // pandas may name it 0
    has_header_ =
        hints.header.value_or(std::ranges::none_of(sides_, is_option) && (is_word(last) || last == "0"));
    if (has_header_ && name_key(sheet.text(0, sides_[0])).starts_with("opp") &&
        !name_key(sheet.text(0, sides_[1])).starts_with("opp"))
      std::swap(sides_[0], sides_[1]);
    if (!has_header_) std::ranges::fill(fields_, Field::unknown);
    // A square chart has its options in the header too.
    is_list_ =
        most_shared >= 0 && !(has_header_ && std::ranges::any_of(positions(0, fields_.size()), is_option));
  }

  bool is_list() const { return is_list_; }
  bool names_winner(std::size_t side) const { return fields_[sides_.at(side)] == Field::winner; }
  bool has(Field field) const { return std::ranges::count(fields_, field) > 0; }
  std::string name(std::size_t row, std::size_t side) const { return name_at(row, sides_.at(side)); }

  // The columns that have this kind of name. Of those with no known name, only the ones that hold rates.
  std::vector<std::size_t> columns(Field field) const {
    std::vector<std::size_t> found = positions(0, fields_.size());
    std::erase_if(found, [&](std::size_t j) {
      return fields_[j] != field || j == sides_[0] || j == sides_[1] ||
             (field == Field::unknown && is_word(sheet_.text(sheet_.height() - 1, j)));
    });
    return found;
  }

  // The column, if any, that says how many games a row stands for: one of those `named` so, or pandas' 0.
  // Where no row repeats another's words, any column of whole numbers might.
  std::vector<std::size_t> repeats(std::vector<std::size_t> named) const {
    if (!named.empty()) return named;
    for (const std::size_t column : columns(Field::unknown)) {
      if (sheet_.text(0, column) == "0") return {column};
      const auto is_count = [&](std::size_t row) { return parse_integer(sheet_.text(row, column)) >= 0; };
      if (!std::ranges::all_of(positions(1, sheet_.height()), is_count) || !rows_differ()) continue;
      throw FileError({SIZE_MAX},
                      sheet_.file.name() + ": " + title(column) +
                          " may say how many games a row stands for; name it `count`, or remove it");
    }
    return {};
  }

  // 1.120 is a count of over a thousand, unless the file has shown that it writes decimal points.
  Rational count(std::size_t row, std::size_t column) const {
    const Origin cell = sheet_.at(row, column);
    const auto whole = sheet_.file.at(cell.place, [&] { return parse_whole(cell.text, sheet_.mark); });
    const bool is_decimal = sheet_.mark == DecimalMark::point && holds_any(cell.text, ".");
    const std::optional<Rational> number = whole && !is_decimal ? *whole : sheet_.number(cell);
    if (!cell.text.empty() && (number < 0 || cell.text.ends_with('%')))
      sheet_.file.fail(cell.place, "under " + title(column) + ", " + cited(cell.text) + " is no count");
    return number.value_or(0);
  }

  // `rate_in` gives a row's rate from the `used` columns, of which the first says most.
  MatrixFile read(std::vector<std::size_t> used, bool cells_mirror,
                  const std::function<WinRate(std::size_t)>& rate_in) {
    std::vector<std::string> titles(used.size());
    std::ranges::transform(used, titles.begin(), [&](std::size_t column) { return title(column); });
    reading_.description += ", with " + title(sides_[0]) + " against " + title(sides_[1]) +
                            (used.empty() ? "" : " by " + listed(titles));
    used.insert(used.end(), sides_.begin(), sides_.end());
    for (std::size_t column = 0; column < sheet_.width(); ++column) {
      if (std::ranges::count(used, column) == 0) reading_.leave_out(title(column));
    }
    for (std::size_t row = has_header_ ? 1 : 0; row < sheet_.height(); ++row) {
      if (is_total(row)) {
        reading_.leave_out("the totals on line " + std::to_string(sheet_.place(row, 0).line));
      } else {
        WinRate rate = rate_in(row);
        rate.origin = sheet_.at(row, used[0]);
        pool(rates_[{option(row, 0), option(row, 1)}], std::move(rate));
      }
    }
    return game(cells_mirror);
  }

 private:
  bool rows_differ() const {
    std::set<std::vector<std::uint32_t>> seen;
    for (std::size_t row = 1; row < sheet_.height(); ++row) {
      std::vector<std::uint32_t> words;
      for (std::size_t j = 0; j < fields_.size(); ++j) {
        if (fields_[j] == Field::result || is_word(sheet_.text(row, j)))
          words.push_back(sheet_.spelling(row, j));
      }
      if (!seen.insert(words).second) return false;
    }
    return true;
  }

  // Without the colon of "A vs B: 65%".
  std::string name_at(std::size_t row, std::size_t column) const {
    const std::string& cell = sheet_.text(row, column);
    return cell.substr(0, cell.size() - (cell.ends_with(':') ? 1 : 0));
  }

  std::string title(std::size_t column) const {
    const bool is_named = has_header_ && !sheet_.text(0, column).empty();
    return is_named ? cited(sheet_.text(0, column)) : "column " + std::to_string(column + 1);
  }

  // The different names in the first rows of a column; none if it holds anything else.
  std::set<std::string> names_down(std::size_t column) const {
    std::set<std::string> names;
    for (const std::size_t row :
         positions(sheet_.height() > 1 ? 1 : 0, std::min<std::size_t>(sheet_.height(), 500))) {
      const std::string& cell = sheet_.text(row, column);
      if (!cell.empty() && (!is_word(cell) || is_among(cell, "vs vs."))) return {};
      if (!cell.empty()) names.insert(case_folded(name_at(row, column)));
    }
    return names;
  }

  bool is_total(std::size_t row) const {
    const auto is_sum = [](const std::string& text) {
      return is_among(name_key(text), "total totals grandtotal all overall sum");
    };
    return is_sum(name(row, 0)) || is_sum(name(row, 1)) ||
           (name(row, 1).empty() && is_sum(sheet_.text(row, 0)));
  }

  std::size_t option(std::size_t row, std::size_t side) {
    const Origin cell{sheet_.place(row, sides_.at(side)), name(row, side)};
    if (cell.text.empty()) sheet_.file.fail(cell.place, "a name is missing");
    const auto [known, is_new] = options_.try_emplace(option_key(cell.text), options_.size());
    if (is_new) reading_.row_names.push_back(cell);
    if (is_new) matrix::require_size(options_.size(), options_.size(), sheet_.file.place(cell.place.line));
    return known->second;
  }

  void pool(WinRate& all, WinRate rate) const {
    if (!all.chance) {
      all = std::move(rate);
    } else if (all.games && rate.games && all.is_bare == rate.is_bare) {
      all.chance = (*all.chance * *all.games + *rate.chance * *rate.games) / (*all.games + *rate.games);
      *all.games += *rate.games;
    } else if (rate.chance && rate.chance != all.chance) {
      sheet_.file.fail(
          rate.origin.place,
          message("this pair has another rate on line {}; keep one, or add `games`", all.origin.place.line));
    }
  }

  MatrixFile game(bool cells_mirror) {
    const std::size_t size = options_.size();
    if (size == 0) sheet_.file.fail(0, "there are no match-ups in it");
    RateChart chart{checked_names(sheet_.file, reading_.row_names, size), {WinRate{}}, {}, cells_mirror};
    chart.cells.resize(size * size);
    for (auto& [pair, rate] : rates_) {
      chart.cells[pair.first * size + pair.second] = static_cast<std::uint32_t>(chart.rates.size());
      chart.rates.push_back(std::move(rate));
    }
    reading_.column_names = reading_.row_names;
    trace_cells(reading_, size, size, [&](std::size_t a, std::size_t b) { return chart.at(a, b).origin; });
    return game_of_chart(sheet_.file, std::move(chart), std::move(reading_));
  }

  const Sheet& sheet_;
  Reading reading_;
  std::vector<Field> fields_;
  std::array<std::size_t, 2> sides_{};  // the columns of the two options
  bool has_header_ = false;
  bool is_list_ = false;
  std::map<std::string, std::size_t> options_;
  std::map<std::pair<std::size_t, std::size_t>, WinRate> rates_;
};

// Wins beside losses or games, and perhaps draws. Of two columns of wins, the second is the opponent's.
MaybeMatrix read_counts(const Sheet& sheet, PairList& list) {
  std::vector<std::size_t> used = list.columns(list.has(Field::wins) ? Field::wins : Field::result);
  if (used.empty() || is_word(sheet.text(sheet.height() - 1, used[0]))) return std::nullopt;
  std::ranges::copy(list.columns(Field::losses), std::back_inserter(used));
  const bool is_out_of_games = used.size() == 1;
  if (is_out_of_games) std::ranges::copy(list.columns(Field::games), std::back_inserter(used));
  if (used.size() != 2) return std::nullopt;
  std::ranges::copy(list.columns(Field::draws), std::back_inserter(used));
  return list.read(used, false, [&](std::size_t row) {
    const auto is_empty = [&](std::size_t i) { return sheet.text(row, used[i]).empty(); };
    if (is_empty(0) != is_empty(1) && list.count(row, used[0]) + list.count(row, used[1]) > 0)
      sheet.file.fail(sheet.place(row, used[is_empty(0) ? 0 : 1]), "a count is missing; write 0 for none");
    const Rational wins = list.count(row, used[0]);
    const Rational draws = used.size() > 2 ? list.count(row, used[2]) : 0;
    const Rational lost = list.count(row, used[1]) - (is_out_of_games ? Rational(wins + draws) : 0);
    if (lost < 0) sheet.file.fail(sheet.place(row, used[1]), "there are fewer games than wins and draws");
    return WinRate::of_score(wins, lost, draws);
  });
}

// The first option's share of one game: by a word, a number, or the name of the winner.
std::optional<Rational> share_of_game(const std::string& cell, const std::string& first,
                                      const std::string& second) {
  const std::string word = option_key(cell);
  if (word == option_key(first) || word == option_key(second)) return word == option_key(first) ? 1 : 0;
  if (is_among(word, "1 1.0 1-0 true yes y w win won victory")) return 1;
  if (is_among(word, "0 0.0 0-1 false no n l loss lost lose defeat")) return 0;
  return is_among(word, "0.5 0,5 1/2 1/2-1/2 d t draw tie") ? std::optional(ratio(1, 2)) : std::nullopt;
}

// Of the first option, in the game that a row tells of.
Rational share_in(const Sheet& sheet, PairList& list, std::size_t row, std::size_t column) {
  const auto [place, text] = sheet.at(row, column);
  const std::optional<Rational> share = share_of_game(text, list.name(row, 0), list.name(row, 1));
  if (!share || (list.has(Field::winner) && looks_like_number(text)))
    sheet.file.fail(place, cited(text) + " does not say who won; write the winner's name, win, loss or draw");
  return *share;
}

}  // namespace

// `winner,loser`, perhaps with how often; or two options beside `winner` or `won`.
MaybeMatrix read_games(const Sheet& sheet, const Block& block, const TableHints& hints) {
  PairList list(sheet, hints, block.reading);
  if (!list.is_list() || list.has(Field::losses) || list.has(Field::draws)) return std::nullopt;
  const bool is_by_sides = (list.names_winner(0) || list.names_winner(1)) && !list.has(Field::result);
  std::vector<std::size_t> used;
  if (!is_by_sides) used = list.columns(list.has(Field::winner) ? Field::winner : Field::result);
  // Beside `games`, a number under `won` is how many of them.
  if (!is_by_sides &&
      (used.size() != 1 || (list.has(Field::games) && !is_word(sheet.text(sheet.height() - 1, used[0])))))
    return std::nullopt;
  const std::vector<std::size_t> repeats =
      list.repeats(list.columns(list.has(Field::games) || !is_by_sides ? Field::games : Field::wins));
  if (repeats.size() > 1) return std::nullopt;
  std::ranges::copy(repeats, std::back_inserter(used));
  return list.read(used, false, [&](std::size_t row) {
    const Rational times = repeats.empty() ? 1 : list.count(row, repeats[0]);
    if (is_by_sides) return list.names_winner(0) ? WinRate::of_score(times, 0) : WinRate::of_score(0, times);
    const Rational share = share_in(sheet, list, row, used[0]);
    return times == 0 ? WinRate{} : WinRate{share, times};
  });
}

// Counts, or else the one column that is named as a win rate or is the only candidate.
MaybeMatrix read_match_ups(const Sheet& sheet, const Block& block, const TableHints& hints) {
  PairList list(sheet, hints, block.reading);
  if (!list.is_list() || list.names_winner(0) || list.names_winner(1)) return std::nullopt;
  if (MaybeMatrix counted = read_counts(sheet, list)) return counted;
  std::vector<std::size_t> used = list.columns(Field::win_rate);
  if (used.empty() && hints.win_rates && !list.has(Field::winner))
    used = list.columns(list.has(Field::rate) ? Field::rate : Field::unknown);
  if (!list.has(Field::win_rate) && list.has(Field::result)) used = list.columns(Field::result);
  if (used.size() != 1) {
    sheet.file.fail(
        sheet.place(std::min<std::size_t>(1, sheet.height() - 1), sheet.width() - 1),
        "no one column says how often the first option beats the second; put that under `win_rate` (one "
        "minus "
        "a rate of losing), or give `wins` and `losses`, or a row for each game under `winner` and `loser`");
  }
  if (list.columns(Field::games).size() == 1) used.push_back(list.columns(Field::games)[0]);
  return list.read(used, true, [&](std::size_t row) {
    WinRate rate = read_win_rate(sheet, sheet.at(row, used[0]));
    if (used.size() > 1 && rate.chance) rate.games = list.count(row, used[1]);
    return rate.games == 0 ? WinRate{} : rate;
  });
}

}  // namespace oddsmith::api
