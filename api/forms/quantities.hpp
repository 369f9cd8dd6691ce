// An answer's outcomes and expectations, seen alike.
#pragma once

#include <string>
#include <vector>

#include "solver/dp/answer.hpp"

namespace oddsmith::api {

struct Quantity {
  std::string name;
  bool is_outcome;

  bool operator==(const Quantity&) const = default;

  // "wolves win", "expected days".
  std::string label() const;
  // Nothing if the answer lacks it.
  const Value* in(const Answer& answer) const;
  // The same, but an outcome that one row's rules do not allow has probability 0 there.
  const Value* in_row(const Answer& answer) const;
};

// The outcomes, the payoff and then the measures.
std::vector<Quantity> quantities_of(const Schema& schema);

// The one that the option `get` names. Throws InputError if there is none.
Quantity pick(const std::vector<Quantity>& quantities, const std::string& name);

// Puts the payoff first. Where the outcomes depend on the strategies, it alone is the game's own.
void lead_with_payoff(std::vector<Quantity>& quantities);

// In the order in which they are shown.
std::vector<Quantity> quantities_of(const Answer& answer);

// What every form of an answer says where the outcomes depend on the strategies, in words or by the key.
inline constexpr const char* strategies_note =
    "The payoff is the same for all optimal play. The other figures are those of the strategies found: other "
    "optimal strategies may give others.";
inline constexpr const char* strategies_key = "depends_on_strategies";

}  // namespace oddsmith::api
