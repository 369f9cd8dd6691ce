#pragma once

#include <vector>

#include "solver/game/numbering.hpp"
#include "solver/number/rational.hpp"

namespace oddsmith::werewolf {

template <class Key>
struct Term {
  Key key;
  Integer ways;
};

// A sparse polynomial: a number of ways for each key.
template <class Key>
using Series = std::vector<Term<Key>>;

// Collects like terms.
template <Hashable Key>
class SeriesSum {
 public:
  Integer& operator[](const Key& key) {
    const std::uint32_t number = keys_.number(key);
    if (number == terms_.size()) terms_.push_back({key});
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

inline void add_product(Integer& sum, const Integer& a, const Integer& b) {
  mpz_addmul(raw(sum), raw(a), raw(b));
}

// first, first * base, and so on to first * base^most.
inline std::vector<Integer> powers_of(const Integer& base, int most, const Integer& first = 1) {
  std::vector<Integer> powers{first};
  while (std::ssize(powers) <= most) powers.push_back(powers.back() * base);
  return powers;
}

}  // namespace oddsmith::werewolf
