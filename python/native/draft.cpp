#include "python/native/draft.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "solver/error.hpp"

namespace oddsmith::python {

std::uint32_t Draft::number_of(const Measures& counted) {
  return std::ranges::any_of(counted, std::identity()) ? counted_.number({counted}) : 0;
}

std::uint32_t Draft::menu_number(py::handle moves, Nature merged) {
  const std::uint32_t key = menu_keys_.number({moves, "moves"});
  const bool is_known = key < first_menus_.size();
  if (is_known && menus_[first_menus_[key]].is_of_values) return first_menus_[key];
  if (!is_known) first_menus_.push_back(menus_.size());
  menus_.push_back({py::reinterpret_borrow<py::object>(moves), distinct_positions(items_of(moves), merged),
                    nature_of(moves.ptr()) <= merged});
  return menus_.size() - 1;
}

const Draft::Menu& Draft::add_decision(StateId vertex, py::handle moves, py::handle view, Nature merged,
                                       bool follows_draws) {
  const std::uint32_t number = menu_number(moves, merged);
  Menu& menu = menus_[number];
  if (menu.positions.empty()) throw InputError("the player has no move", {"give at least one"});
  if (view && menu.numbers.empty()) {
    for (const std::uint32_t position : menu.positions)
      menu.numbers.push_back(moves_.number({items_of(moves)[position], "move"}));
    if (std::set(menu.numbers.begin(), menu.numbers.end()).size() < menu.numbers.size()) {
      throw InputError(message("two of the moves {} look the same to a player who has `sees=`", brief(moves)),
                       {"offer their positions or names instead"});
    }
  }
  if (places_[vertex].decision == absent) places_[vertex].decision = decisions_.size();
  decisions_.push_back({vertex, number, view ? views_.number({view, "view"}) : absent, follows_draws});
  return menu;
}

// Arcs that are alike become one, and the weights lose their common factor.
void Draft::set_draw(StateId vertex, const Branches& branches) {
  merged_.clear();
  for (std::size_t b = 0; b < branches.arcs.size(); ++b)
    merged_.emplace_back(branches.arcs[b], branches.shares.weights()[b]);
  std::sort(merged_.begin(), merged_.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  std::size_t last = 0;
  for (std::size_t b = 1; b < merged_.size(); ++b) {
    if (merged_[b].first == merged_[last].first) {
      merged_[last].second += merged_[b].second;
    } else if (++last < b) {
      merged_[last] = merged_[b];
    }
  }
  merged_.resize(last + 1);
  std::uint64_t factor = 0;
  for (auto branch = merged_.begin(); branch != merged_.end() && factor != 1; ++branch)
    factor = branch->second.is_small() ? std::gcd(factor, branch->second.small()) : 1;
  for (const auto& [arc, weight] : merged_)
    graph_->add_edge(arc.target, factor > 1 ? Weight(weight.small() / factor) : weight,
                     counted_[arc.counted].measures);
  graph_->set(vertex, Kind::chance);
}

void Draft::set_choice(StateId vertex, Player player, std::span<const Arc> arcs) {
  for (const Arc arc : arcs) graph_->add_edge(arc.target, 1, counted_[arc.counted].measures);
  graph_->set(vertex, player == Player::maximizer ? Kind::max_choice : Kind::min_choice);
}

std::optional<hidden::Sight> Draft::sight_at(StateId vertex, bool of_column) const {
  const Decision& decision = decisions_[places_[vertex].decision + (of_column ? 1 : 0)];
  if (decision.view == absent) return std::nullopt;
  return hidden::Sight{decision.view, menus_[decision.menu].numbers};
}

}  // namespace oddsmith::python
