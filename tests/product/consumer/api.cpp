#include <iostream>
#include <oddsmith/api.hpp>

int main() {
  using namespace oddsmith::api;
  Sink out(std::cout);
  write_json(ask({.game = "werewolf", .command = Command::table, .axes = {{"players", range(6, 9)}}}), out);
  const Settings games{{"players", 6}, {"trials", 1000}, {"observed", "wolves_win=531"}};
  return ask({.game = "werewolf", .command = Command::check, .settings = games}).consistent() ? 0 : 1;
}
