#include <gtest/gtest.h>
#include <unistd.h>

#include "tests/cli/program.hpp"

namespace oddsmith::cli {
namespace {

TEST(Output, ARefusalLeavesTheOldFileAndNoOther) {
  const Sandbox folder;
  folder.write("answer.txt", "old");
  EXPECT_EQ(folder.shell("oddsmith werewolf --players 30 --output answer.txt; ls -A").out, "answer.txt\n");
  EXPECT_EQ(folder.read("answer.txt"), "old");
  folder.shell("ln -s answer.txt link && oddsmith werewolf --players 6 --get days --output link");
  EXPECT_EQ(folder.read("answer.txt"), "9/5\n");
}

TEST(Output, AnInterruptionLeavesNoFile) {
  const Finished stopped = Sandbox().shell(
      "oddsmith simulate risk-roll --trials 1000000000000 --output answer.txt & "
      "until [ -n \"$(ls -A)\" ]; do sleep 0.05; done; sleep 0.2; kill $!; wait $!; echo $?; ls -A");
  EXPECT_EQ(stopped.out, "143\n");
}

TEST(Output, AFullDiskIsAnError) {
  const Finished refused = oddsmith_with("werewolf --players 6 >/dev/full");
  EXPECT_EQ(refused.code, 3);
  EXPECT_TRUE(mentions(refused.err, "No space left"));
}

TEST(Output, AClosedPipeStopsTheWorkQuietly) {
  const Finished piped = oddsmith_with("simulate risk-roll --trials 1000000000000 --csv | head -n 1");
  EXPECT_EQ(piped.out, "outcome,attacker_losses,defender_losses\n");
  EXPECT_EQ(piped.err, "");
}

TEST(Output, ADescriptorIsWrittenToAndItsFileKept) {
  for (const std::string to :
       {"/dev/stderr 2>>log", "/dev/fd/7 7>>log", "/proc/self/fd/1 >>log", "link 7>>log"}) {
    const Sandbox folder;
    folder.write("log", "old\n");
    EXPECT_EQ(
        folder.shell("ln -s /dev/fd/7 link; oddsmith werewolf --players 6 --get days --output " + to).code,
        0);
    EXPECT_EQ(folder.read("log"), "old\n9/5\n") << to;
  }
  EXPECT_EQ(oddsmith_with("werewolf --players 6 --output /dev/fd/9").code, 2);
}

TEST(Output, AReplacedFileKeepsItsModeAndOwner) {
  const Sandbox folder;
  const std::string other = ::geteuid() == 0 ? "chown 4321:4321 f; " : "";
  const std::string before = folder.shell("echo old >f; " + other + "chmod 640 f; stat -c %a:%u:%g f").out;
  EXPECT_EQ(folder.shell("oddsmith werewolf --players 6 --get days --output f; stat -c %a:%u:%g f").out,
            before);
  EXPECT_EQ(folder.read("f"), "9/5\n");
}

TEST(Output, AFileOfAnotherUserStaysTheirs) {
  if (::geteuid() != 0) GTEST_SKIP() << "only root can act as two users";
  const Sandbox folder;
  const Finished done = folder.shell(
      "cp \"$(command -v oddsmith)\" .; chmod 777 .; echo older >f; chmod 666 f; "
      "setpriv --reuid 4321 --regid 4321 --clear-groups ./oddsmith werewolf --players 6 --get days --output "
      "f; "
      "stat -c %a:%u f; ls -A");
  EXPECT_EQ(done.out, "666:0\nf\noddsmith\n") << done.err;
  EXPECT_EQ(folder.read("f"), "9/5\n");
}

#ifndef __SANITIZE_ADDRESS__  // which cannot start under a limit on memory
TEST(Output, RunningOutOfMemoryIsPastALimitAndLeavesNoFile) {
  for (const std::string question :
       {"risk --attackers 5000 --defenders 5000 --distributions --csv", "rps cyclic --size 1999 --lp glpk"}) {
    const Finished done =
        Sandbox().shell("(ulimit -v 120000; oddsmith " + question + " --output f); echo $?; ls -A");
    EXPECT_EQ(done.out, "3\n") << question;
    EXPECT_TRUE(mentions(done.err, "out of memory")) << done.err;
  }
}
#endif

}  // namespace
}  // namespace oddsmith::cli
