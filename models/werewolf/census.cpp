#include "models/werewolf/census.hpp"

#include <algorithm>
#include <bit>

#include "solver/game/numbering.hpp"

namespace oddsmith::werewolf {

int Census::count(Pool pool) const {
  int players = 0;
  for (const Group& group : groups()) players += pool.holds(group.traits) ? group.size : 0;
  return players;
}

bool Census::has(Pool pool) const {
  return std::ranges::any_of(groups(), [&](const Group& group) { return pool.holds(group.traits); });
}

void Census::add(Traits traits, int players) {
  if (players == 0) return;
  const auto at = std::ranges::find_if(groups_, [&](const Group& group) { return group.traits >= traits; });
  if (at == groups_.end() || at->traits != traits) {
    groups_.insert(at, {traits, players});
  } else {
    at->size += players;
    if (at->size == 0) groups_.erase(at);
  }
}

void Census::give_one(Traits of, Traits gift) {
  add(of, -1);
  add(of | gift);
}

void Census::change(Pool pool, Traits gift, Traits loss) {
  if (!has(pool)) return;
  for (Group& group : groups_) {
    if (pool.holds(group.traits)) group.traits = (group.traits | gift) & ~loss;
  }
  std::ranges::sort(groups_, {}, &Group::traits);
  for (std::size_t at = groups_.size(); --at > 0;) {
    if (groups_[at - 1].traits != groups_[at].traits) continue;
    groups_[at - 1].size += groups_[at].size;
    groups_.erase(groups_.nth(at));
  }
}

void Census::remove(Pool pool) {
  const auto gone =
      std::ranges::remove_if(groups_, [&](const Group& group) { return pool.holds(group.traits); });
  groups_.erase(gone.begin(), gone.end());
}

std::uint64_t Census::hash() const {
  std::uint64_t hash = 0;
  for (const Group& group : groups()) hash = mix_hash(hash, std::bit_cast<std::uint64_t>(group));
  return hash;
}

}  // namespace oddsmith::werewolf
