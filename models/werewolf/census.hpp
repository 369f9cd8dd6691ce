// Players without their names: how many there are with each set of traits. Two villages that differ only in
// who is who are one Census.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <span>

namespace oddsmith::werewolf {

// A sum of flags, such as `wolf | dying`. A plain villager has none.
using Traits = std::uint32_t;

// The players who have all of some traits, and none of some others.
struct Pool {
  Traits with = 0;
  Traits without = 0;

  bool holds(Traits traits) const { return (traits & with) == with && (traits & without) == 0; }
  bool operator==(const Pool&) const = default;
};

class Census {
 public:
  struct Group {
    Traits traits = 0;
    int size = 0;

    bool operator==(const Group&) const = default;
  };

  std::span<const Group> groups() const { return {groups_.data(), groups_.size()}; }
  int count(Pool pool = {}) const;
  bool has(Pool pool) const;

  // A negative number takes players away.
  void add(Traits traits, int players = 1);

  // To one of the players who have exactly the traits `of`.
  void give_one(Traits of, Traits gift);

  // To, or from, everyone in the pool.
  void give(Pool pool, Traits gift) { change(pool, gift, 0); }
  void take(Pool pool, Traits loss) { change(pool, 0, loss); }
  void remove(Pool pool);

  bool operator==(const Census&) const = default;
  std::uint64_t hash() const;

 private:
  void change(Pool pool, Traits gift, Traits loss);

  boost::container::small_vector<Group, 8> groups_;  // by their traits, and none empty
};

}  // namespace oddsmith::werewolf
