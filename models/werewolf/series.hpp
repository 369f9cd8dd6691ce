#pragma once

#include <vector>

#include "models/werewolf/ways.hpp"
#include "solver/game/numbering.hpp"

namespace oddsmith::werewolf {

template <class Key>
struct Term {
  Key key;
  Ways ways;
};

// A sparse polynomial: a number of ways for each key.
template <class Key>
using Series = std::vector<Term<Key>>;

// Collects like terms.
template <Hashable Key>
class SeriesSum {
 public:
  Ways& operator[](const Key& key) {
    const std::uint32_t number = keys_.number(key);
    if (number == terms_.size()) terms_.push_back({key, 0});
    return terms_[number].ways;
  }

  // Those that are not 0, in order of first sight.
  Series<Key> terms() && {
    std::erase_if(terms_, [](const Term<Key>& term) { return term.ways.is_zero(); });
    terms_.shrink_to_fit();
    return std::move(terms_);
  }

 private:
  Numbering<Key> keys_;
  Series<Key> terms_;
};

// first, first * base, and so on to first * base^most.
inline std::vector<Ways> powers_of(const Ways& base, int most, const Ways& first = 1) {
  std::vector<Ways> powers{first};
  powers.reserve(most + 1);
  while (std::ssize(powers) <= most) powers.push_back(powers.back() * base);
  return powers;
}

}  // namespace oddsmith::werewolf
