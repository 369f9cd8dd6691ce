#include "solver/parallel.hpp"

#include <gtest/gtest.h>

#include <numeric>

namespace oddsmith {
namespace {

class Parallel : public testing::Test {
  void SetUp() override { set_thread_count(5); }
  void TearDown() override { set_thread_count(0); }
};

TEST_F(Parallel, EachTaskIsDoneOnceAndTasksMayHaveTasks) {
  std::vector<std::size_t> sums(thread_count());
  in_parallel(1000, [&](std::size_t task, std::size_t thread) {
    in_parallel(3, [&](std::size_t /*task*/, std::size_t /*thread*/) { sums.at(thread) += task; });
  });
  EXPECT_EQ(std::reduce(sums.begin(), sums.end()), 3 * 999 * 1000 / 2);
}

TEST_F(Parallel, TheFirstTaskToFailIsHeard) {
  try {
    in_parallel(1000, [](std::size_t task, std::size_t /*thread*/) {
      if (task >= 500) throw std::runtime_error(std::to_string(task));
    });
    FAIL();
  } catch (const std::runtime_error& error) {
    EXPECT_STREQ(error.what(), "500");
  }
}

}  // namespace
}  // namespace oddsmith
