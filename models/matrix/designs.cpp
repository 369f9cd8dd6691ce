#include "models/matrix/designs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "models/matrix/symmetry.hpp"
#include "solver/error.hpp"

namespace oddsmith::matrix {
namespace {

// Every way to take one of d and -d, for each difference d; in ascending order.
std::set<std::vector<int>> difference_lists(int size) {
  const int pairs = size / 2;
  std::set<std::vector<int>> lists;
  for (unsigned negated = 0; negated < 1U << pairs; ++negated) {
    std::vector<int> list;
    for (int d = 1; d <= pairs; ++d) list.push_back((negated >> (d - 1)) % 2 == 1 ? size - d : d);
    std::ranges::sort(list);
    lists.insert(std::move(list));
  }
  return lists;
}

// Multiplying the options by a unit renames them. That finds most isomorphisms, though not all, at little
// cost.
bool has_a_lesser_multiple(const std::vector<int>& list, int size) {
  std::vector<int> multiple(list.size());
  for (int unit = 2; unit < size; ++unit) {
    if (std::gcd(unit, size) != 1) continue;
    std::ranges::transform(list, multiple.begin(), [&](int d) { return d * unit % size; });
    std::ranges::sort(multiple);
    if (multiple < list) return true;
  }
  return false;
}

Digraph circulant(const std::vector<int>& list, int size) {
  Digraph digraph{std::vector<std::size_t>(size), std::vector<std::vector<int>>(size)};
  for (int y = 0; y < size; ++y) {
    for (const int d : list) digraph.successors[(y + d) % size].push_back(y);
  }
  return digraph;
}

}  // namespace

std::vector<Design> rps_designs(std::int64_t size) {
  if (size < 1 || size % 2 == 0) {
    throw InputError(fmt::format("a balanced game has an odd number of options, such as 7, not {}", size));
  }
  if (size > max_design_size) {
    throw LimitError(
        message("{} options is past the limit of {} for a list of all designs", size, max_design_size),
        {message("the cyclic game of {command=rps} is one of them")});
  }
  const auto n = static_cast<int>(size);
  std::set<std::vector<bool>> seen;
  std::vector<Design> designs;
  for (const std::vector<int>& list : difference_lists(n)) {
    if (has_a_lesser_multiple(list, n)) continue;
    const Digraph digraph = circulant(list, n);
    if (seen.insert(canonical_form(digraph)).second) {
      designs.push_back({list, group_order(find_automorphisms(digraph))});
    }
  }
  return designs;
}

}  // namespace oddsmith::matrix
