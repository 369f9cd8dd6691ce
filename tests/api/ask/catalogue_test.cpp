// What must hold of every game, on the first example in its help.
#include "api/ask/catalogue.hpp"

#include <gtest/gtest.h>

#include <filesystem>

#include "tests/api/asking.hpp"
#include "tests/models/conformance.hpp"

namespace oddsmith::api {
namespace {

TEST(Catalogue, EveryGameConformsOnItsExample) {
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(ODDSMITH_SOURCE_DIR);
  for (const auto& game : catalogue().games) {
    SCOPED_TRACE(game->name());
    const Request request =
        request_of("simulate " + game->name() + ' ' + game->about().example + " --trials 1");
    const auto simulation = std::get<Simulation>(ask(request).content);
    expect_conforms([&](const Query& query) { return simulation.setup.solve(query).answer; },
                    simulation.simulator, 2000);
  }
  std::filesystem::current_path(before);
}

}  // namespace
}  // namespace oddsmith::api
