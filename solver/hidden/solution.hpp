// The Solution of a game that says what its players see.
#pragma once

#include <map>
#include <sstream>
#include <string>
#include <string_view>

#include "solver/dp/solution.hpp"
#include "solver/hidden/equilibrium.hpp"

namespace oddsmith {
namespace hidden {

template <class G>
requires HasViews<G>
class ViewsOf final : public Views {
 public:
  // Texts compare by their letters, wherever they are stored.
  using View = std::conditional_t<std::convertible_to<ViewOf<G>, std::string_view>, std::string, ViewOf<G>>;

  explicit ViewsOf(const StatesOf<G>& states) : states_(states) {}

  std::optional<Sight> sight(StateId state, Player player) override {
    const View view(states_.game().view(states_.state(state), player));
    if constexpr (Hashable<View>) {
      const ViewId id = numbers_.number(view);
      if (id == views_.size()) views_.push_back(view);
      return Sight{id};
    } else {
      static_assert(std::totally_ordered<View>, "a view needs a hash() member, std::hash or operator<=>");
      const auto [at, is_new] = numbers_.try_emplace(view, views_.size());
      if (is_new) views_.push_back(view);
      return Sight{at->second};
    }
  }

  // A view that cannot be printed goes by its number.
  std::string view_name(ViewId id) const override {
    if constexpr (std::integral<View> && !std::same_as<View, char>) {
      return std::to_string(views_[id]);
    } else if constexpr (requires(std::ostream & out, const View& view) { out << view; }) {
      return (std::ostringstream() << views_[id]).str();
    } else {
      return std::to_string(id);
    }
  }

 private:
  template <class T>
  struct Numbers : std::map<T, ViewId> {};
  template <Hashable T>
  struct Numbers<T> : Numbering<T> {};

  const StatesOf<G>& states_;
  Numbers<View> numbers_;
  std::vector<View> views_;
};

}  // namespace hidden

// A state has no value or best move of its own here, so there is one start, and the strategies are in the
// answer's information sets.
template <Game G>
requires HasViews<G>
class Solution<G> {
 public:
  explicit Solution(G game, const Query& query = {}) {
    StatesOf<G> states(std::move(game));
    hidden::ViewsOf<G> views(states);
    const Graph graph = explore_game(states, query.limits, query.monitor());
    answer_ = named_answer(find_equilibrium(graph, states, views, states.game().schema(), query), views,
                           query.limits);
  }

  const Answer& answer() const { return answer_; }

 private:
  Answer answer_;
};

}  // namespace oddsmith
