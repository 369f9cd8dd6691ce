#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "solver/game/limits.hpp"
#include "solver/lp/guide.hpp"
#include "solver/progress.hpp"

namespace oddsmith {

// `automatic` is exact, with two exceptions. A game with simultaneous moves changes to bounds once a
// denominator passes automatic_bits, and a game with cycles does where its fractions pass an Allowance.
enum class Arithmetic { automatic, exact, bounds };

inline constexpr std::size_t automatic_bits = 4096;

// What to work out, and with which means.
struct Query {
  Arithmetic arithmetic = Arithmetic::automatic;
  bool distributions = false;  // fill Answer::distributions
  bool joint = false;          // fill Answer::joint
  Guide guide = Guide::automatic;
  Limits limits{};
  Progress* progress = nullptr;
  // Measures, by position, that the joint distribution may give as 0. On a cycle, each one that it follows
  // multiplies the work.
  std::vector<std::size_t> joint_ignores{};
  std::stop_token stop{};   // a request to stop ends the work with Stopped
  std::string objective{};  // a measure whose total is added to the payoff, in place of the schema's
  std::string given{};      // an outcome on which the measures' means and distributions are conditional
  // What bounds may spend on exact numbers, so as to play the same of several equally good moves as fractions
  // do. It is counted in multiplications of machine words.
  double settling_work = 5e7;
  double tail = 1e-9;  // an endless distribution is cut where less probability than this remains
  // Or else after this total, if its measure goes only one way on cycles.
  std::optional<std::int64_t> last_total{};
  // Of exact work, for one thread. Under `automatic`, a game with cycles gets the usual one if this is empty.
  std::shared_ptr<Allowance> allowance{};

  Monitor monitor() const { return {progress, &stop, allowance.get()}; }
};

}  // namespace oddsmith
