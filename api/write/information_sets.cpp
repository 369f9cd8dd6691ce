#include "api/write/information_sets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/forms/figures.hpp"
#include "api/text/typeset.hpp"

namespace oddsmith::api {
namespace {

using SetList = std::vector<const InformationSet*>;

const char* player_key(Player player) { return player == Player::maximizer ? "max" : "min"; }

std::size_t depth_of(const InformationSet* set) { return set->history.size() / 2; }

// One player's sets, each followed by those that it leads to. One with a single move is left out, unless a
// real choice comes after it.
SetList choices_of(std::span<const InformationSet> sets, Player player) {
  SetList choices;
  for (std::size_t s = sets.size(); s-- > 0;) {
    const InformationSet* set = &sets[s];
    const bool leads_on = !choices.empty() && depth_of(choices.back()) > depth_of(set);
    if (set->player == player && (set->moves.size() > 1 || leads_on)) choices.push_back(set);
  }
  std::ranges::reverse(choices);
  return choices;
}

// Those that come earliest in play, in the same order.
SetList earliest(SetList sets, std::size_t count) {
  std::ranges::stable_sort(sets, {}, depth_of);
  sets.resize(std::min(count, sets.size()));
  std::ranges::sort(sets);
  return sets;
}

std::string situation(const InformationSet& set, const StrategyNames& names) {
  constexpr std::size_t widest = 48;
  const auto label = names.sets.find({set.player, set.history.back()});
  const std::string view = label == names.sets.end()
                               ? set.history.back()
                               : fmt::format("set {}, {}", set.history.back(), label->second);
  const std::string seen = view.empty() ? "(nothing)" : shortened(printable(view), widest);
  const std::string indent(2 + 2 * depth_of(&set), ' ');
  if (set.history.size() == 1) return indent + seen;
  return fmt::format("{}after {}: {}", indent, shortened(printable(set.history.end()[-2]), widest / 2), seen);
}

std::string mix_text(const InformationSet& set, std::optional<int> digits) {
  constexpr std::size_t short_bits = 10;
  const bool as_fractions = !digits && std::ranges::all_of(set.moves, [](const auto& move) {
    return denominator_bits(move.second) <= short_bits;
  });
  std::vector<std::string> played;
  for (const auto& [move, probability] : set.moves) {
    if (probability == 1) return printable(move);
    if (probability == 0) continue;
    played.push_back(
        fmt::format("{} ({})", printable(move),
                    as_fractions ? in_full(probability) : as_percent(probability, digits.value_or(2))));
  }
  return fmt::to_string(fmt::join(played, ", "));
}

void write_chart(Printer& printer, const SetList& sets, const std::string& player,
                 const StrategyNames& names) {
  constexpr std::size_t least_room = 24;
  std::vector<std::pair<std::string, std::string>> rows{
      {shortened(printable(player), 32) + " sees", "and plays"}};
  for (const InformationSet* set : sets)
    rows.emplace_back(situation(*set, names), mix_text(*set, printer.digits()));
  std::size_t width = 0;
  for (const auto& row : rows) width = std::max(width, display_width(row.first) + 3);
  const std::size_t room = std::max(printer.width(), 2 + width + least_room) - 2 - width;
  printer.line();
  for (auto& [seen, played] : rows) {
    for (const std::string& line : wrap(played.empty() ? "(unnamed)" : played, room))
      printer.line("  " + padded(std::exchange(seen, ""), width) + line);
  }
}

}  // namespace

void describe(Document& document, std::span<const InformationSet> sets) {
  if (sets.empty()) return;
  document.key("information_sets").begin_array();
  for (const auto& [player, history, moves] : sets) {
    document.begin_object()
        .key("player")
        .string(player_key(player))
        .key("history")
        .begin_array(Spacing::one_line);
    for (const std::string& item : history) document.string(item);
    document.end().key("moves").begin_object();
    for (const auto& [move, probability] : moves) document.key(move).number(probability);
    document.end().end();
  }
  document.end();
}

void write_grid(Grid& grid, std::span<const InformationSet> sets) {
  for (const auto& [player, history, moves] : sets) {
    const std::string name = fmt::format("{} / {}", player_key(player), fmt::join(history, " / "));
    for (const auto& [move, probability] : moves) {
      const Value value = probability;
      grid.figure("information_set").name(name).name(move).number(&value).end_row();
    }
  }
}

void write_text(Printer& printer, std::span<const InformationSet> sets, const StrategyNames& names) {
  constexpr std::size_t most_shown = 150;
  for (const Player player : {Player::maximizer, Player::minimizer}) {
    const SetList choices = choices_of(sets, player);
    if (choices.empty()) continue;
    write_chart(printer, earliest(choices, most_shown),
                player == Player::maximizer ? names.maximizer : names.minimizer, names);
    if (choices.size() > most_shown)
      printer.paragraph(
          message("and {} more, later in play: {json} lists them all", choices.size() - most_shown), 2);
  }
}

}  // namespace oddsmith::api
