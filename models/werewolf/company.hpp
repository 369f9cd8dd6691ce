// Players without their names: how many there are with each set of traits. Two villages that differ only in
// who is who are one Company.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace oddsmith::werewolf {

// A sum of the flags below. A plain villager has none.
using Traits = std::uint16_t;

namespace trait {
enum : Traits {
  wolf = 1 << 0,
  seer = 1 << 1,
  witch = 1 << 2,
  hunter = 1 << 3,
  cupid = 1 << 4,
  thief = 1 << 5,
  cure = 1 << 6,  // the witch still has it
  poison = 1 << 7,
  lover = 1 << 8,
  captain = 1 << 9,
  inspected = 1 << 10,  // the seer knows his card, and has not vouched for him
  cleared = 1 << 11,
  attacked = 1 << 12,  // tonight
  dying = 1 << 13,
};
}  // namespace trait

// The players who have all of some traits, and none of some others.
struct Pool {
  Traits with = 0;
  Traits without = 0;

  bool holds(Traits traits) const { return (traits & (with | without)) == with; }
  bool operator==(const Pool&) const = default;
};

class Company {
 public:
  struct Group {
    Traits traits = 0;
    std::uint16_t size = 0;

    bool operator==(const Group&) const = default;
  };

  std::span<const Group> groups() const { return {groups_.data(), group_count_}; }
  int count(Pool pool = {}) const;
  bool has(Pool pool) const { return count(pool) > 0; }

  // A negative number takes players away.
  void add(Traits traits, int players = 1);

  // To one of the players who have exactly the traits `of`.
  void give_one(Traits of, Traits gift);

  // To, or from, everyone in the pool.
  void give(Pool pool, Traits gift) { change(pool, gift, 0); }
  void take(Pool pool, Traits loss) { change(pool, 0, loss); }
  void remove(Pool pool);

  bool operator==(const Company&) const = default;

 private:
  void change(Pool pool, Traits gift, Traits loss);

  // Three groups of villagers by what the seer knows and two of wolves; then the seer, the witch, the hunter,
  // two lovers, the captain, the victim and the poisoned.
  static constexpr std::size_t most_groups = 13;

  std::array<Group, most_groups> groups_{};  // by their traits; those unused are 0
  std::uint16_t group_count_ = 0;
};

}  // namespace oddsmith::werewolf
