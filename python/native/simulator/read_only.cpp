#include "python/native/simulator/read_only.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

namespace oddsmith::python {

void forbid_writing() {
  constexpr std::uint64_t truncate = 1U << 14;  // from version 3, which older headers do not know
  constexpr std::uint64_t make_or_remove = 2 * LANDLOCK_ACCESS_FS_MAKE_SYM - LANDLOCK_ACCESS_FS_REMOVE_DIR;
  const long version = ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  const std::uint64_t write = LANDLOCK_ACCESS_FS_WRITE_FILE | (version >= 3 ? truncate : 0);
  const std::uint64_t handled = write | make_or_remove;  // the first field of a landlock_ruleset_attr
  const auto rules = static_cast<int>(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0));
  if (rules < 0) return;
  const landlock_path_beneath_attr nowhere{write, ::open("/dev/null", O_PATH | O_CLOEXEC)};
  ::syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &nowhere, 0);
  ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  ::syscall(SYS_landlock_restrict_self, rules, 0);
  ::close(nowhere.parent_fd);
  ::close(rules);
}

}  // namespace oddsmith::python
