// nauty knows coloured vertices but not weighted arcs. So the graph has a layer of vertices for each binary
// digit of a weight, and an arc in the layers where that digit is 1.
#include "models/matrix/symmetry.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <utility>

#include "solver/lp/rounded.hpp"

namespace oddsmith::matrix {
namespace {

using WeightRow = std::vector<std::uint32_t>;

// For each of the matrix's values, a number that only equal values share.
std::vector<std::uint32_t> payoff_ranks(const Matrix& payoffs) {
  const RoundedPayoffs order(payoffs);
  std::vector<std::uint32_t> sorted(payoffs.values.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  std::ranges::sort(sorted, [&](std::uint32_t a, std::uint32_t b) { return order.less(a, b); });
  std::vector<std::uint32_t> ranks(sorted.size());
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    ranks[sorted[i]] = ranks[sorted[i - 1]] + (order.less(sorted[i - 1], sorted[i]) ? 1 : 0);
  }
  return ranks;
}

// Options with equal rows can be exchanged freely, so the search needs only one of each kind.
struct OptionKind {
  std::size_t option = 0;
  std::size_t copies = 0;
  std::size_t colour = 0;  // the same for kinds with as many copies and the same payoffs in some order
};

std::vector<OptionKind> kinds_of_option(const Matrix& payoffs, const std::vector<std::uint32_t>& ranks) {
  std::map<WeightRow, OptionKind> by_row;
  for (std::size_t i = 0; i < payoffs.rows; ++i) {
    WeightRow row(payoffs.columns);
    for (std::size_t j = 0; j < row.size(); ++j) row[j] = ranks[payoffs.cell(i, j)];
    ++by_row.try_emplace(std::move(row), OptionKind{.option = i}).first->second.copies;
  }
  std::map<std::pair<std::size_t, WeightRow>, std::size_t> colours;
  std::vector<OptionKind> kinds;
  for (auto& [row, kind] : by_row) {
    WeightRow sorted = row;
    std::ranges::sort(sorted);
    kind.colour = colours.try_emplace({kind.copies, std::move(sorted)}, colours.size()).first->second;
    kinds.push_back(kind);
  }
  return kinds;
}

// The wins settle the losses, so only they become arcs.
Digraph layered_digraph(const Matrix& payoffs, const std::vector<std::uint32_t>& ranks,
                        const std::vector<OptionKind>& kinds) {
  std::map<std::uint32_t, std::size_t> weights;
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    if (payoffs.values[i].sign() > 0) weights.try_emplace(ranks[i], weights.size() + 1);
  }
  const std::size_t layers = std::max<std::size_t>(1, std::bit_width(weights.size()));
  const auto vertex = [&](std::size_t layer, std::size_t kind) {
    return static_cast<int>(layer * kinds.size() + kind);
  };
  Digraph digraph{std::vector<std::size_t>(layers * kinds.size()),
                  std::vector<std::vector<int>>(layers * kinds.size())};
  for (std::size_t x = 0; x < kinds.size(); ++x) {
    for (std::size_t layer = 0; layer < layers; ++layer) {
      digraph.colours[vertex(layer, x)] = vertex(layer, kinds[x].colour);
      if (layer == 0) continue;
      digraph.successors[vertex(layer, x)].push_back(vertex(0, x));
      digraph.successors[vertex(0, x)].push_back(vertex(layer, x));
    }
    for (std::size_t y = 0; y < kinds.size(); ++y) {
      const auto weight = weights.find(ranks[payoffs.cell(kinds[x].option, kinds[y].option)]);
      for (std::size_t layer = 0; weight != weights.end() && layer < layers; ++layer) {
        if ((weight->second >> layer) % 2 == 1)
          digraph.successors[vertex(layer, x)].push_back(vertex(layer, y));
      }
    }
  }
  return digraph;
}

}  // namespace

Symmetry find_symmetry(const Matrix& payoffs, Monitor monitor) {
  const std::vector<std::uint32_t> ranks = payoff_ranks(payoffs);
  const std::vector<OptionKind> kinds = kinds_of_option(payoffs, ranks);
  Symmetry symmetry{.automorphisms = 1, .transitive = kinds.size() == 1};
  for (const OptionKind& kind : kinds) {
    for (std::size_t factor = 2; factor <= kind.copies; ++factor) symmetry.automorphisms *= factor;
  }
  const bool all_colours_differ = kinds.back().colour + 1 == kinds.size();
  if (all_colours_differ) return symmetry;

  const Automorphisms found = find_automorphisms(layered_digraph(payoffs, ranks, kinds), monitor);
  symmetry.automorphisms *= group_order(found);
  symmetry.transitive = std::cmp_equal(std::ranges::count(found.orbits, 0), kinds.size());
  return symmetry;
}

Integer group_order(const Automorphisms& automorphisms) {
  Integer order = 1;
  for (const int factor : automorphisms.order_factors) order *= factor;
  return order;
}

}  // namespace oddsmith::matrix
