#include "tests/solver/hidden/random_tree.hpp"

#include <map>
#include <stdexcept>

namespace oddsmith {
namespace {

Rational random_payoff(bool wild, Random& random) {
  Rational payoff = random.below(11) - 5;
  if (wild && random.below(6) == 0) payoff *= power(10, 3 + random.below(10));
  if (wild && random.below(2) == 0) payoff += ratio(random.below(7) - 3, power(10, 7 + random.below(6)));
  return payoff;
}

ViewedGame::Listed random_state(const TreeShape& shape, int layer, int place, Random& random) {
  if (layer == shape.layers) return {Terminal{random.below(2), random_payoff(shape.wild, random)}};
  const auto next = [&] { return (layer + 1) * shape.width + random.below(shape.width); };
  const auto view = [&] {
    return layer * shape.width + (shape.views == 0 ? place : random.below(shape.views));
  };
  const auto moves = [](int seen) { return static_cast<std::uint32_t>(2 + seen % 2); };
  ViewedGame::Listed state{Terminal{}, view(), view()};
  const int kind = layer == 0 ? 0 : random.below(7);
  if (kind < 2) {
    Chance<int> chance;
    for (int i = 0; i < 3; ++i)
      chance.branches.push_back(
          {power(10, shape.wild ? random.below(7) : 0) + random.below(3), next(), {random.below(2)}});
    state.node = std::move(chance);
  } else if (kind < 6) {
    Choice<int> choice{kind % 2 == 0 ? Player::maximizer : Player::minimizer};
    while (choice.moves.size() < moves(kind % 2 == 0 ? state.maximizer_sees : state.minimizer_sees))
      choice.moves.push_back({next(), {random.below(2)}});
    state.node = std::move(choice);
  } else {
    const Simultaneous both{moves(state.maximizer_sees), moves(state.minimizer_sees)};
    while (state.cells.size() < std::size_t{both.rows} * both.columns) state.cells.push_back(next());
    state.node = both;
  }
  return state;
}

class Replier {
 public:
  Replier(const ViewedGame& game, const Answer& answer, Player player)
      : game_(game),
        player_(player),
        opponent_(player == Player::maximizer ? Player::minimizer : Player::maximizer) {
    for (const InformationSet& set : answer.information_sets) {
      if (set.player == player) continue;
      Rational total;
      for (const auto& [move, probability] : set.moves) {
        mixes_[set.history].push_back(probability);
        total += probability < 0 ? 2 : probability;
      }
      if (total != 1) throw std::logic_error("a mix is no distribution");
    }
  }

  Rational payoff() const { return best_from({{0, 1}}); }

 private:
  using History = std::vector<std::string>;

  // One of the plays that the replier cannot tell apart.
  struct Play {
    int state;
    Rational chance;
    History opponents{};
  };

  using PlaysByView = std::map<int, std::vector<std::vector<Play>>>;  // and then by the replier's move

  Rational best_from(const std::vector<Play>& plays) const {
    PlaysByView choices;
    Rational sum;
    for (const Play& play : plays) sum += play_on(play, choices);
    for (const auto& [view, by_move] : choices) {
      std::vector<Rational> payoffs;
      for (const std::vector<Play>& after : by_move) payoffs.push_back(best_from(after));
      sum += player_ == Player::maximizer ? std::ranges::max(payoffs) : std::ranges::min(payoffs);
    }
    return sum;
  }

  // The play after each move that the opponent makes, still in the same state.
  std::vector<std::pair<int, Play>> opponents_moves(Play play) const {
    play.opponents.push_back(std::to_string(game_.view(play.state, opponent_)));
    const std::vector<Rational>& mix = mixes_.at(play.opponents);
    std::vector<std::pair<int, Play>> moves;
    for (int move = 0; move < std::ssize(mix); ++move) {
      if (mix[move] == 0) continue;
      moves.emplace_back(move, Play{play.state, play.chance * mix[move], play.opponents});
      moves.back().second.opponents.push_back(std::to_string(move));
    }
    return moves;
  }

  void wait_for_move(const Play& play, std::size_t move, int next, PlaysByView& choices) const {
    auto& by_move = choices[game_.view(play.state, player_)];
    by_move.resize(std::max(by_move.size(), move + 1));
    by_move[move].push_back({next, play.chance, play.opponents});
  }

  // Up to the replier's next choices. Returns what is paid in the plays that end before one.
  Rational play_on(const Play& play, PlaysByView& choices) const {
    const Node<int>& node = game_.states[play.state].node;
    if (const auto* end = std::get_if<Terminal>(&node)) return play.chance * end->payoff;
    if (const auto* choice = std::get_if<Choice<int>>(&node)) return choose(play, *choice, choices);
    if (const auto* both = std::get_if<Simultaneous>(&node)) {
      const bool is_row = player_ == Player::maximizer;
      for (const auto& [reply, after] : opponents_moves(play)) {
        for (int move = 0; std::cmp_less(move, is_row ? both->rows : both->columns); ++move)
          wait_for_move(after, move,
                        is_row ? game_.after(play.state, move, reply) : game_.after(play.state, reply, move),
                        choices);
      }
      return 0;
    }
    Rational sum;
    Integer total;
    const auto& branches = std::get<Chance<int>>(node).branches;
    for (const auto& branch : branches) total += branch.weight.integer();
    for (const auto& branch : branches)
      sum += play_on({branch.next, play.chance * ratio(branch.weight.integer(), total), play.opponents},
                     choices);
    return sum;
  }

  Rational choose(const Play& play, const Choice<int>& choice, PlaysByView& choices) const {
    Rational sum;
    if (choice.player == player_) {
      for (std::size_t move = 0; move < choice.moves.size(); ++move)
        wait_for_move(play, move, choice.moves[move].next, choices);
    } else {
      for (const auto& [move, after] : opponents_moves(play))
        sum += play_on({choice.moves[move].next, after.chance, after.opponents}, choices);
    }
    return sum;
  }

  const ViewedGame& game_;
  Player player_;
  Player opponent_;
  std::map<History, std::vector<Rational>> mixes_;
};

}  // namespace

ViewedGame random_viewed_game(const TreeShape& shape, Random& random) {
  ViewedGame game;
  for (int layer = 0; layer <= shape.layers; ++layer) {
    for (int place = 0; place < shape.width; ++place)
      game.states.push_back(random_state(shape, layer, place, random));
  }
  return game;
}

Rational best_reply_payoff(const ViewedGame& game, const Answer& answer, Player player) {
  return Replier(game, answer, player).payoff();
}

}  // namespace oddsmith
