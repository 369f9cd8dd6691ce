#pragma once

#include <array>
#include <map>

#include "models/werewolf/election.hpp"
#include "models/werewolf/script.hpp"

namespace oddsmith::werewolf {

// The game with roles. It follows the script, and only a draw that can fall several ways makes a state.
class RoleGame {
 public:
  struct State {
    Scene scene;
    Draw draw{};             // to be made now; none at the start
    std::uint16_t step = 0;  // to be taken next

    bool operator==(const State&) const = default;
    std::uint64_t hash() const { return scene.living.hash() + step; }
  };

  explicit RoleGame(Rules rules);

  Schema schema() const { return schema_of(rules_); }
  State start() const { return start_of(rules_); }
  static State start_of(const Rules& rules) { return {first_scene(rules)}; }
  Node<State> node(const State& state) const;

 private:
  // All that the ballots can tell apart: cleared villagers, other villagers and wolves, then a captain of
  // each.
  static constexpr std::size_t faction_count = 6;
  using Turnout = std::array<int, faction_count>;

  // One way in which a draw can fall: the traits of the player who is drawn, if anyone is.
  struct Fall {
    std::optional<Traits> drawn;
    Weight ways{};
  };
  using Falls = boost::container::small_vector<Fall, 12>;
  class Results;

  bool is_by_ballots(const Draw& draw) const { return draw.by == Draw::vote && rules_.vote == Vote::ballots; }
  Falls falls_of(const Census& living, const Draw& draw) const;
  void make_draw(const State& state, const Weight& ways, const Weight& total, Results& results) const;
  State played_on(Scene scene, std::size_t step) const;
  const std::vector<Weight>& lynching_odds(const Census& living) const;

  Rules rules_;
  Script script_;
  mutable std::optional<Election> election_;
  mutable std::map<Turnout, std::vector<Weight>> odds_;
};

}  // namespace oddsmith::werewolf
