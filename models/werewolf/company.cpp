#include "models/werewolf/company.hpp"

#include <stdexcept>

namespace oddsmith::werewolf {

int Company::count(Pool pool) const {
  int players = 0;
  for (const Group& group : groups()) players += pool.holds(group.traits) ? group.size : 0;
  return players;
}

void Company::add(Traits traits, int players) {
  if (players == 0) return;
  std::size_t at = 0;
  while (at < group_count_ && groups_[at].traits < traits) ++at;
  if (at == group_count_ || groups_[at].traits != traits) {
    if (group_count_ == most_groups) throw std::logic_error("a company has too many kinds of player");
    for (std::size_t to = group_count_++; to > at; --to) groups_[to] = groups_[to - 1];
    groups_[at] = {traits, 0};
  }
  groups_[at].size += players;
  if (groups_[at].size > 0) return;
  for (--group_count_; at < group_count_; ++at) groups_[at] = groups_[at + 1];
  groups_[at] = {};
}

void Company::give_one(Traits of, Traits gift) {
  add(of, -1);
  add(of | gift);
}

void Company::change(Pool pool, Traits gift, Traits loss) {
  if (!has(pool)) return;
  Company changed;
  for (const auto& [traits, size] : groups())
    changed.add(pool.holds(traits) ? (traits | gift) & ~loss : traits, size);
  *this = changed;
}

void Company::remove(Pool pool) {
  Company rest;
  for (const auto& [traits, size] : groups()) {
    if (!pool.holds(traits)) rest.add(traits, size);
  }
  *this = rest;
}

}  // namespace oddsmith::werewolf
