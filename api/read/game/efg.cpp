//   EFG 2 R "title" { "player" "player" } "optional comment" NODE...
//
// Each node is followed by those below it, and is one of:
//
//   c "name" SET "name" { "action" probability ... } OUTCOME "name" { payoff payoff }
//   p "name" PLAYER SET "name" { "action" ... } OUTCOME "name" { payoff payoff }
//   t "name" OUTCOME "name" { payoff payoff }
//
// A set or an outcome need only be described where its number first appears. Outcome 0 pays nothing, and a
// play pays all the outcomes on its path.
#include "api/read/game/efg.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <numeric>

#include "api/read/gambit_tokens.hpp"
#include "api/text/words.hpp"
#include "solver/number/format.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

class EfgReader {
 public:
  explicit EfgReader(TextFile& file) : file_(file), tokens_(file) {}

  GameFile read() && {
    line_ = tokens_.line();
    const std::vector<std::string> players = tokens_.take_prologue("EFG", "2");
    if (players.size() != 2)
      fail(fmt::format("only games of 2 players are solved, and this has {}", players.size()));
    const std::vector<std::string> names = made_distinct(players);
    game_.names = {.maximizer = players[0].empty() ? "player 1" : names[0],
                   .minimizer = players[1].empty() ? "player 2" : names[1]};
    tokens_.skip(Kind::quoted);
    game_.rules.schema = {{"first_wins", "draw", "second_wins"}, {}, true};
    game_.rules.views_name_sets = true;

    read_node({});
    while (!path_.empty())
      path_.back().taken < path_.back().set->actions.size() ? read_child() : path_.pop_back();
    tokens_.take(Kind::end, "the end after the tree's last node");
    return std::move(game_);
  }

 private:
  using Kind = GambitTokens::Kind;
  using Payoffs = std::array<Rational, 2>;

  static constexpr std::size_t chance = 2;  // beside the players 0 and 1

  struct InfoSet;
  using LastMove = std::pair<const InfoSet*, std::size_t>;

  struct InfoSet {
    std::size_t line = 0;  // of its first node
    std::vector<std::string> actions{};
    std::vector<Rational> probabilities{};  // where chance moves
    LastMove last_move{};                   // of its player, on the way to that node
  };

  // What the nodes above one have come to.
  struct Past {
    Payoffs payoffs{};
    std::array<LastMove, 2> last_moves{};
  };

  // A node whose children are being read.
  struct Parent {
    graph::Place place;
    std::size_t mover;
    const InfoSet* set;
    Past past;
    std::size_t taken = 0;
  };

  void read_child() {
    Parent& parent = path_.back();
    const std::size_t action = parent.taken++;
    Past past = parent.past;
    if (parent.mover != chance) past.last_moves.at(parent.mover) = {parent.set, action};
    if (parent.mover != chance || parent.set->probabilities[action] > 0)
      game_.rules.states[parent.place].next.push_back(static_cast<graph::Place>(game_.rules.states.size()));
    read_node(std::move(past));
  }

  void read_node(Past past) {
    line_ = tokens_.line();
    const std::string kind = tokens_.take(Kind::word, "a node: c, p or t");
    if (kind != "c" && kind != "p" && kind != "t")
      fail("expected a node: c, p or t, but found " + cited(kind));
    if (path_.size() == max_efg_depth) {
      throw LimitError(fmt::format("{}: the tree is past the limit of {} levels; shorten the game",
                                   file_.place(line_), max_efg_depth));
    }
    tokens_.take(Kind::quoted, "the node's name in quotes");
    const auto place = static_cast<graph::Place>(game_.rules.states.size());
    graph::State& state = game_.rules.states.emplace_back(graph::State{fmt::format("line {}", line_)});
    if (kind == "t") {
      add_outcome(past.payoffs);
      state.what = ending(past.payoffs);
      return;
    }
    const std::size_t mover = kind == "c" ? chance : read_player();
    const std::size_t number = tokens_.take_count("the number of an information set");
    const InfoSet& set = read_set(mover, number, mover == chance ? LastMove() : past.last_moves.at(mover));
    if (mover == chance) {
      std::vector<Weight> weights = weights_of(set.probabilities);
      std::erase(weights, 0);
      state.what = graph::Draw{std::move(weights)};
    } else {
      state.what = graph::Decision{player_of(mover), set.actions};
      state.sees = {std::to_string(number)};
    }
    add_outcome(past.payoffs);
    path_.push_back({place, mover, &set, std::move(past)});
  }

  static Player player_of(std::size_t mover) { return mover == 0 ? Player::maximizer : Player::minimizer; }

  std::size_t read_player() {
    const std::size_t player = tokens_.take_count("a player's number");
    if (player != 1 && player != 2) fail(fmt::format("there is no player {}; they are 1 and 2", player));
    return player - 1;
  }

  const InfoSet& read_set(std::size_t mover, std::size_t number, LastMove last_move) {
    const std::string label(trimmed(tokens_.at(Kind::quoted) ? tokens_.take(Kind::quoted, "") : ""));
    InfoSet read{.line = line_, .last_move = last_move};
    if (tokens_.skip(Kind::open)) read_actions(mover == chance, read);
    const auto [known, is_new] = sets_.try_emplace({mover, number}, read);
    const InfoSet& set = known->second;
    const auto name = [&] {
      return fmt::format("information set {} of {}", number,
                         mover == chance ? "chance" : fmt::format("player {}", mover + 1));
    };
    if (set.actions.empty()) fail(name() + " needs its actions, in braces");
    if (!read.actions.empty() && (read.actions != set.actions || read.probabilities != set.probabilities))
      fail(fmt::format("{} has other actions{} on line {}", name(),
                       mover == chance ? " or probabilities" : "", set.line));
    if (set.last_move != last_move) {
      fail(fmt::format(
          "{} is also on line {}, after other moves of that player's, which he must have forgotten; "
          "only games with perfect recall are solved",
          name(), set.line));
    }
    if (is_new && mover != chance) {
      game_.names.sets[{player_of(mover), std::to_string(number)}] =
          label.empty() ? fmt::format("line {}", line_) : label;
    }
    return set;
  }

  void read_actions(bool with_probabilities, InfoSet& set) {
    while (!tokens_.skip(Kind::close)) {
      set.actions.emplace_back(trimmed(tokens_.take(Kind::quoted, "an action's name in quotes, or }")));
      if (!with_probabilities) continue;
      set.probabilities.push_back(read_number("the action's probability"));
      if (set.probabilities.back() < 0) fail("a probability is negative");
    }
    if (set.actions.empty()) fail("a node that is not terminal needs at least one action");
    set.actions = made_distinct(std::move(set.actions));
    const Rational sum = std::accumulate(set.probabilities.begin(), set.probabilities.end(), Rational());
    if (with_probabilities && sum != 1) {
      fail(fmt::format(
          "the probabilities sum to {:.80} ({}), not 1; numbers are read exactly, so write a third as 1/3",
          to_string(sum), to_double(sum)));
    }
  }

  Rational read_number(std::string_view wanted) {
    const std::size_t line = tokens_.line();
    const std::string text = tokens_.take(Kind::word, wanted);
    std::optional<Rational> number = file_.at(line, [&] { return parse_rational(text); });
    if (!number) file_.fail(line, fmt::format("expected {}, but found {}", wanted, cited(text)));
    return std::move(*number);
  }

  void add_outcome(Payoffs& sums) {
    const std::size_t number = tokens_.take_count("the number of an outcome, or 0");
    tokens_.skip(Kind::quoted);
    if (tokens_.skip(Kind::open)) {
      const Payoffs payoffs{read_number("the first player's payoff"),
                            read_number("the second player's payoff")};
      tokens_.take(Kind::close, "} after an outcome's two payoffs");
      const auto& [known, line] = outcomes_.try_emplace(number, payoffs, line_).first->second;
      if (known != payoffs)
        fail(number == 0 ? "outcome 0 stands for none, and cannot pay"
                         : fmt::format("outcome {} has other payoffs on line {}", number, line));
    }
    const auto outcome = outcomes_.find(number);
    if (outcome == outcomes_.end()) fail(fmt::format("outcome {} needs its payoffs, in braces", number));
    for (std::size_t player = 0; player < sums.size(); ++player)
      sums.at(player) += outcome->second.first.at(player);
  }

  graph::Ending ending(const Payoffs& payoffs) {
    const auto& [first, second] = payoffs;
    if (!constant_) constant_ = {first + second, line_};
    if (first + second != constant_->first) {
      fail(
          fmt::format("the payoffs sum to {:.80} here, but to {:.80} on line {}; only games with a constant "
                      "sum are solved",
                      to_string(first + second), to_string(constant_->first), constant_->second));
    }
    return {1 - Rational(first - second).sign(), first};
  }

  [[noreturn]] void fail(const std::string& problem) const { file_.fail(line_, problem); }

  const TextFile& file_;
  GambitTokens tokens_;
  std::size_t line_ = 0;  // of the node being read
  GameFile game_;
  std::vector<Parent> path_;
  std::map<std::pair<std::size_t, std::size_t>, InfoSet> sets_;  // by mover and number
  // These have the line on which they first stand.
  std::map<std::size_t, std::pair<Payoffs, std::size_t>> outcomes_{{0, {}}};
  std::optional<std::pair<Rational, std::size_t>> constant_;
};

}  // namespace

GameFile read_efg(TextFile& file) { return EfgReader(file).read(); }

}  // namespace oddsmith::api
