// Any bytes, as an .efg file, give a tree that the solver can take, or a clear error.
// sources: api/text/*.cpp api/read/*.cpp solver/error.cpp solver/message.cpp solver/number/*.cpp
// sources: api/read/game/efg.cpp
#include "api/read/game/efg.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

namespace oddsmith::api {
namespace {

bool is_whole(const graph::Rules& rules, graph::Place place) {
  const graph::State& state = rules.states[place];
  if (!std::ranges::all_of(state.next,
                           [&](graph::Place next) { return place < next && next < rules.states.size(); }))
    return false;
  if (const auto* ending = std::get_if<graph::Ending>(&state.what))
    return state.next.empty() && ending->outcome >= 0 && ending->outcome < std::ssize(rules.schema.outcomes);
  if (const auto* draw = std::get_if<graph::Draw>(&state.what))
    return !state.next.empty() && draw->weights.size() == state.next.size();
  const std::vector<std::string>& moves = std::get<graph::Decision>(state.what).moves;
  return !moves.empty() && moves.size() == state.next.size() && state.sees.size() == 1 &&
         std::set(moves.begin(), moves.end()).size() == moves.size();
}

int require_whole_tree(std::string bytes) {
  try {
    TextFile file = TextFile::of_bytes("input", std::move(bytes));
    const graph::Rules rules = read_efg(file).rules;
    for (graph::Place place = 0; place < rules.states.size(); ++place) {
      if (!is_whole(rules, place)) std::abort();
    }
  } catch (const Error&) {
    return 0;
  }
  return 0;
}

}  // namespace
}  // namespace oddsmith::api

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // Half of the inputs start past the prologue, which chance would seldom get right.
  const std::string prologue = size % 2 == 0 ? "" : R"(EFG 2 R "" { "" "" } )";
  return oddsmith::api::require_whole_tree(prologue + std::string(data, data + size));
}
