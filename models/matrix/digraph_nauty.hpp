// The symmetries of a directed graph, by nauty.
#pragma once

#include <cstddef>
#include <vector>

#include "solver/progress.hpp"

namespace oddsmith::matrix {

struct Digraph {
  std::vector<std::size_t> colours;  // one for each vertex; a symmetry keeps them
  std::vector<std::vector<int>> successors;
};

struct Automorphisms {
  std::vector<int> order_factors;  // their product is the number of automorphisms
  std::vector<int> orbits;         // for each vertex, the first that it can be mapped to
};

Automorphisms find_automorphisms(const Digraph& digraph, Monitor monitor = {});

// The adjacency matrix after a relabelling that makes isomorphic graphs equal.
std::vector<bool> canonical_form(const Digraph& digraph);

}  // namespace oddsmith::matrix
