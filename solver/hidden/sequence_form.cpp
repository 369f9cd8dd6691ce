#include "solver/hidden/sequence_form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "solver/dp/scoring.hpp"
#include "solver/game/budget.hpp"

namespace oddsmith::hidden {
namespace {

constexpr std::uint32_t unset = UINT32_MAX;

std::uint64_t pair_key(std::uint32_t a, std::uint32_t b) { return std::uint64_t{a} << 32 | b; }

// How many moves the player has in this state.
std::size_t move_count(const Graph& graph, StateId state, Player player) {
  const bool first = player == Player::maximizer;
  if (graph.kind(state) == Kind::simultaneous)
    return first ? graph.simultaneous(state).rows : graph.simultaneous(state).columns;
  return graph.kind(state) == (first ? Kind::max_choice : Kind::min_choice) ? graph.edges(state).size() : 0;
}

void require_no_cycle(const Graph& graph, const StateSpace& space) {
  if (graph.cycles().empty()) return;
  throw InputError(
      message("play can return to state '{}', but a game with hidden information may have no cycle",
              space.name(graph.cycles().front().front())),
      {"limit the number of rounds"});
}

// The sights of all choices, each stored once.
class Sights {
 public:
  Sights(const Graph& graph, const StateSpace& space, Views& views, Monitor monitor)
      : numbers_(graph.size()) {
    std::optional<StateId> seeing;
    std::optional<StateId> unseeing;
    for (StateId state = 0; state < graph.size(); ++state) {
      monitor.poll();
      for (const Player player : both_players) {
        const std::size_t moves = move_count(graph, state, player);
        if (moves == 0) continue;
        std::optional<Sight> sight = views.sight(state, player);
        std::optional<StateId>& example = sight ? seeing : unseeing;
        if (!example) example = state;
        if (sight) numbers_[state][player] = number(std::move(*sight), moves);
      }
    }
    if (!unseeing) return;
    throw InputError(
        message("the choice in state '{}' does not say what its player sees{}", space.name(*unseeing),
                seeing ? message(", but that in state '{}' does", space.name(*seeing)) : ""),
        {"say it for every choice", "for none"});
  }

  std::uint32_t of(StateId state, Player player) const { return numbers_[state][player]; }
  const Sight& operator[](std::uint32_t number) const { return sights_[number]; }
  std::vector<Sight> all() const { return {sights_.values().begin(), sights_.values().end()}; }

  // Where each move of one sight stands in another. It is empty if their moves differ.
  const std::vector<std::uint32_t>& positions(std::uint32_t from, std::uint32_t in) {
    const auto [at, is_new] = positions_.try_emplace({from, in});
    if (!is_new || sights_[from].moves.size() != sights_[in].moves.size()) return at->second;
    Numbering<MoveId> moves;
    for (const MoveId move : sights_[in].moves) moves.number(move);
    for (const MoveId move : sights_[from].moves) at->second.push_back(moves.number(move));
    if (moves.size() > at->second.size()) at->second.clear();
    return at->second;
  }

 private:
  struct HashedSight : Sight {
    std::uint64_t hash() const {
      return std::accumulate(moves.begin(), moves.end(), mix_hash(1, view), mix_hash);
    }
  };

  std::uint32_t number(Sight sight, std::size_t moves) {
    if (sight.moves.empty()) {
      sight.moves.resize(moves);
      std::iota(sight.moves.begin(), sight.moves.end(), 0);
    }
    if (sight.moves.size() != moves) throw std::invalid_argument("a sight must name all of a state's moves");
    return sights_.number({std::move(sight)});
  }

  std::vector<ByPlayer<std::uint32_t>> numbers_;
  Numbering<HashedSight> sights_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::uint32_t>> positions_;
};

// The nodes of the tree below each state. A state after which nobody chooses is a leaf, and counts as 1.
std::vector<double> tree_sizes(const Graph& graph, const StateSpace& space, Monitor monitor) {
  std::vector<double> sizes(graph.size(), 1);
  std::vector<StateId> row;
  for (std::size_t height = 1; height < graph.layer_count(); ++height) {
    for (const StateId state : graph.layer(height).states) {
      monitor.poll();
      double below = 0;
      for (const Edge edge : graph.edges(state)) below += sizes[edge.target];
      if (graph.kind(state) == Kind::chance && below == static_cast<double>(graph.edges(state).size()))
        continue;
      for (int r = 0;
           graph.kind(state) == Kind::simultaneous && std::cmp_less(r, graph.simultaneous(state).rows); ++r) {
        row.resize(graph.simultaneous(state).columns);
        space.row(state, r, row);
        for (const StateId next : row) below += sizes[next];
      }
      sizes[state] += below;
    }
  }
  return sizes;
}

void require_small_tree(double nodes, const Limits& limits) {
  const std::size_t limit = std::min(limits.max_states, most_states_ever);
  if (nodes <= static_cast<double>(limit)) return;
  std::vector<Message> ways_out{"make the game smaller"};
  if (nodes <= most_states_ever) ways_out.insert(ways_out.begin(), message("raise {max-states}"));
  throw LimitError(
      fmt::format("with hidden information each way to a state counts as a state, and this game "
                  "has {}, past the limit of {}",
                  std::isinf(nodes) ? "more than 1e+308" : fmt::format("about {:.2g}", nodes), limit),
      std::move(ways_out));
}

// What a path from the root has come to, apart from the players' moves.
struct Path {
  Rational chance;
  Measures measures;

  bool operator==(const Path&) const = default;
  std::uint64_t hash() const {
    const std::uint64_t fraction = mix_hash(mix_hash(1, mpz_get_ui(mpq_numref(raw(chance)))),
                                            mpz_fdiv_ui(mpq_denref(raw(chance)), INT32_MAX));
    return std::accumulate(measures.begin(), measures.end(), fraction, mix_hash);
  }
};

// Most paths come to a few different things, so each product of a path and a step is worked out once.
class Paths {
 public:
  static constexpr std::uint32_t empty = 0;

  Paths(const Graph& graph, const Limits& limits) : graph_(graph), budget_(limits) { paths_.number({1, {}}); }

  const Path& operator[](std::uint32_t path) const { return paths_[path]; }

  std::uint32_t after(std::uint32_t path, const Measures& measures) {
    return measures.empty() ? path : joined(path, number({1, measures}));
  }

  std::uint32_t after(std::uint32_t path, StateId state, Edge edge) {
    if (graph_.kind(state) != Kind::chance) return after(path, graph_.measures(edge));
    const Weight& total = graph_.total_weight(state);
    const std::uint32_t draw = draws_.number(pair_key(edge.label, totals_.number(total)));
    if (draw == draw_paths_.size())
      draw_paths_.push_back(
          number({ratio(graph_.weight(edge).integer(), total.integer()), graph_.measures(edge)}));
    return joined(path, draw_paths_[draw]);
  }

 private:
  std::uint32_t number(const Path& path) {
    const std::size_t known = paths_.size();
    const std::uint32_t found = paths_.number(path);
    if (found == known) budget_.hold(sizeof(Path) + denominator_bits(path.chance) / 4);
    return found;
  }

  std::uint32_t joined(std::uint32_t path, std::uint32_t step) {
    const std::uint32_t pair = pairs_.number(pair_key(path, step));
    if (pair == pair_paths_.size()) {
      Path longer{paths_[path].chance * paths_[step].chance, paths_[path].measures};
      add_to(longer.measures, paths_[step].measures);
      pair_paths_.push_back(number(longer));
    }
    return pair_paths_[pair];
  }

  const Graph& graph_;
  Budget budget_;
  Numbering<Path> paths_;
  Numbering<Weight> totals_;
  Numbering<std::uint64_t> draws_;
  std::vector<std::uint32_t> draw_paths_;
  Numbering<std::uint64_t> pairs_;
  std::vector<std::uint32_t> pair_paths_;
};

class TreeWalk {
 public:
  TreeWalk(const Graph& graph, const StateSpace& space, Views& views, const Query& query)
      : graph_(graph),
        space_(space),
        views_(views),
        query_(query),
        sights_(graph, space, views, query.monitor()),
        sizes_(tree_sizes(graph, space, query.monitor())),
        paths_(graph, query.limits) {}

  const std::vector<double>& sizes() const { return sizes_; }

  SequenceForm run() {
    const StateId root = graph_.roots().front();
    require_small_tree(sizes_[root], query_.limits);
    waiting_.push_back({root, Paths::empty});
    for (std::uint64_t done = 0; !waiting_.empty(); ++done) {
      if (done % 1024 == 0)
        query_.monitor().report("walking the tree", done, static_cast<std::uint64_t>(sizes_[root]));
      const TreeNode node = waiting_.back();
      waiting_.pop_back();
      sizes_[node.state] == 1 ? add_leaf(node) : expand(node);
    }
    for (const Player player : both_players) sort_leaves(player);
    form_.sights = sights_.all();
    return std::move(form_);
  }

 private:
  struct TreeNode {
    StateId state;
    std::uint32_t path;
    ByPlayer<Sequence> sequences{};
  };

  struct WalkedLeaf {
    ByPlayer<Sequence> sequences;
    std::uint32_t ending;
  };

  // The sequences that a state's moves end.
  struct Continuations {
    Sequence first;
    const std::uint32_t* positions;  // none where the state has the moves in the set's own order

    Sequence operator[](std::size_t move) const {
      return first + (positions != nullptr ? positions[move] : static_cast<Sequence>(move));
    }
  };

  void add_leaf(const TreeNode& node) {
    const std::uint32_t ending = endings_.number(pair_key(node.path, node.state));
    if (ending == form_.endings.size())
      form_.endings.push_back({node.state, paths_[node.path].chance, paths_[node.path].measures});
    leaves_.push_back({node.sequences, ending});
  }

  // The children go on the stack last first, so that sets are numbered in the order of the game's own moves.
  void expand(const TreeNode& node) {
    if (graph_.kind(node.state) == Kind::simultaneous) return expand_cells(node);
    const Player player = graph_.kind(node.state) == Kind::min_choice ? Player::minimizer : Player::maximizer;
    const auto moves = graph_.is_choice(node.state) ? std::optional(enter(node, player)) : std::nullopt;
    const auto edges = graph_.edges(node.state);
    for (std::size_t e = edges.size(); e-- > 0;) {
      TreeNode child{edges[e].target, paths_.after(node.path, node.state, edges[e]), node.sequences};
      if (moves) child.sequences[player] = (*moves)[e];
      waiting_.push_back(child);
    }
  }

  void expand_cells(const TreeNode& node) {
    const Simultaneous& shape = graph_.simultaneous(node.state);
    const Continuations rows = enter(node, Player::maximizer);
    const Continuations columns = enter(node, Player::minimizer);
    const std::uint32_t path = paths_.after(node.path, shape.measures);
    row_.resize(shape.columns);
    for (std::uint32_t r = shape.rows; r-- > 0;) {
      space_.row(node.state, static_cast<int>(r), row_);
      for (std::uint32_t c = shape.columns; c-- > 0;)
        waiting_.push_back({row_[c], path, {rows[r], columns[c]}});
    }
  }

  Continuations enter(const TreeNode& node, Player player) {
    Sequences& own = form_.players[player];
    const std::uint32_t sight = sights_.of(node.state, player);
    const std::uint32_t number = sets_[player].number(pair_key(node.sequences[player], sights_[sight].view));
    if (number == own.sets.size()) {
      const auto first = static_cast<Sequence>(own.size());
      own.sets.push_back(
          {node.sequences[player], first, first + static_cast<Sequence>(sights_[sight].moves.size()), sight});
      first_states_[player].push_back(node.state);
    }
    const Set& set = own.sets[number];
    if (set.sight == sight) return {set.first, nullptr};
    const std::vector<std::uint32_t>& positions = sights_.positions(sight, set.sight);
    if (positions.empty()) refuse_menus(first_states_[player][number], node.state, sights_[sight].view);
    return {set.first, positions.data()};
  }

  [[noreturn]] void refuse_menus(StateId first, StateId second, ViewId view) const {
    throw InputError(
        message("states '{}' and '{}' offer different moves, but their player sees '{}' in both and cannot "
                "tell them apart",
                space_.name(first), space_.name(second), views_.view_name(view)),
        {"give them the same moves", "let the player see the difference"});
  }

  void sort_leaves(Player player) {
    Sequences& own = form_.players[player];
    own.leaf_starts.assign(own.size() + 1, 0);
    for (const WalkedLeaf& leaf : leaves_) ++own.leaf_starts[leaf.sequences[player]];
    std::partial_sum(own.leaf_starts.begin(), own.leaf_starts.end(), own.leaf_starts.begin());
    own.all_leaves.resize(leaves_.size());
    for (const auto& [sequences, ending] : leaves_)
      own.all_leaves[--own.leaf_starts[sequences[player]]] = {sequences[opponent_of(player)], ending};
  }

  const Graph& graph_;
  const StateSpace& space_;
  const Views& views_;
  const Query& query_;
  Sights sights_;
  std::vector<double> sizes_;
  Paths paths_;
  std::vector<TreeNode> waiting_;
  std::vector<StateId> row_;
  std::vector<WalkedLeaf> leaves_;
  Numbering<std::uint64_t> endings_;
  ByPlayer<Numbering<std::uint64_t>> sets_;
  ByPlayer<std::vector<StateId>> first_states_;
  SequenceForm form_;
};

// The expected payoff from each state after which nobody chooses.
std::vector<Rational> leaf_values(const Graph& graph, const std::vector<double>& sizes,
                                  const Scoring& scoring, const Query& query) {
  Budget budget(query.limits);
  std::vector<Rational> values(graph.size());
  for (const StateId state : graph.layer(0).states) values[state] = scoring.payoff(graph.terminal(state));
  for (std::size_t height = 1; height < graph.layer_count(); ++height) {
    for (const StateId state : graph.layer(height).states) {
      if (sizes[state] != 1) continue;
      query.monitor().poll();
      Rational& sum = values[state];
      for (const Edge edge : graph.edges(state))
        sum += (values[edge.target] + scoring.reward(graph, edge)) * graph.weight(edge).integer();
      sum /= graph.total_weight(state).integer();
      budget.hold(denominator_bits(sum) / 4);
    }
  }
  return values;
}

}  // namespace

SequenceForm sequence_form(const Graph& graph, const StateSpace& space, Views& views, const Query& query,
                           std::optional<std::size_t> objective) {
  const Scoring scoring{objective};
  require_no_cycle(graph, space);
  TreeWalk walk(graph, space, views, query);
  SequenceForm form = walk.run();
  const std::vector<Rational> values = leaf_values(graph, walk.sizes(), scoring, query);
  form.payoffs.reserve(form.endings.size());
  for (const auto& [state, chance, measures] : form.endings) {
    query.monitor().poll();
    form.payoffs.push_back(chance * (values[state] + scoring.reward(measures)));
  }
  return form;
}

}  // namespace oddsmith::hidden
