// The seam itself: typed settings in, data out.
#include "api/ask/ask.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "api/games/matrix/findings.hpp"
#include "api/write/write.hpp"
#include "solver/error.hpp"
#include "tests/api/asking.hpp"

namespace oddsmith::api {
namespace {

const Answer& answer_in(const Result& result) { return std::get<Solved>(result.content).report.answer; }

const MatrixFindings& findings_in(const Result& result) {
  return dynamic_cast<const MatrixFindings&>(*std::get<Solved>(result.content).report.section);
}

std::string json_of(const Result& result) {
  std::string text;
  Sink sink(text);
  write_json(result, sink);
  return text;
}

template <class Refusal>
Refusal refusal_of(const Request& request, const Query& query = {}) {
  try {
    ask(request, query);
  } catch (const Refusal& error) {
    return error;
  }
  throw std::logic_error("the request was answered");
}

TEST(Ask, ASettingMayBeTypedOrText) {
  const Result typed =
      ask({.game = "risk", .settings = {{"attackers", 2}, {"defenders", std::vector<std::int64_t>{2}}}});
  EXPECT_EQ(answer_in(typed).outcome("attacker_wins").exact(), ratio(235, 648));
  EXPECT_EQ(json_of(ask({.game = "risk", .settings = {{"attackers", "2"}, {"defenders", 2}}})),
            json_of(typed));
  EXPECT_EQ(json_of(ask({.game = "werewolf", .settings = {{"players", 6}, {"catch", ratio(1, 4)}}})),
            json_of(ask({.game = "werewolf", .settings = {{"players", 6}, {"catch", "25%"}}})));
}

TEST(Ask, ASettingOfTheWrongNameOrTypeIsRefused) {
  EXPECT_TRUE(mentions(refusal_of<InputError>({.game = "werewolf", .settings = {{"palyers", 6}}}).what(),
                       "'players'"));
  for (const Setting& players :
       {Setting(true), Setting(ratio(13, 2)), Setting(std::vector<std::int64_t>{6})}) {
    const auto error = refusal_of<InputError>({.game = "werewolf", .settings = {{"players", players}}});
    EXPECT_EQ(error.cause().mentions().at(0).name, "players");
  }
  EXPECT_THROW(ask({.game = "werewolf", .settings = {{"players", 6}, {"trials", 9}}}), InputError);
}

TEST(Ask, AFileComesOnlyFromASource) {
  EXPECT_THROW(
      ask({.game = "matrix", .settings = {{"file", ODDSMITH_SOURCE_DIR "/data/examples/lighthouse.csv"}}}),
      InputError);
  const Result result =
      ask({.game = "matrix", .settings = {{"file", Source::of_bytes("game", "3,-1\n-2,4\n")}}});
  EXPECT_EQ(answer_in(result).expectation("payoff").exact(), 1);
}

TEST(Ask, ARefusalGivesItsWaysOutAsData) {
  const auto error = refusal_of<LimitError>({.game = "oshi-zumo", .settings = {{"points", 30}}},
                                            {.limits = {.max_states = 100}});
  EXPECT_EQ(error.ways_out().at(0).mentions().at(0).name, "max-states");
  EXPECT_FALSE(mentions(error.what(), "--"));
}

TEST(Ask, AnAnalysisAndACrossCheckAreData) {
  const Result result =
      ask({.game = "rps", .settings = {{"variant", "well"}, {"analyse", true}, {"cross_check", 300}}});
  const auto& solved = std::get<Solved>(result.content);
  EXPECT_EQ(findings_in(result).analysis->dominated.rows.at(0).option, 0);  // the well makes rock useless
  EXPECT_EQ(solved.cross_check->verdict.fit.trials, 300);
  EXPECT_TRUE(result.consistent());
}

TEST(Ask, ATableHoldsItsRowsOrStreamsTheSameOnes) {
  Request request{.game = "werewolf",
                  .command = Command::table,
                  .settings = {{"wolves", 2}, {"mean", true}},
                  .axes = {{"players", range(2, 9)}, {"win", {"elimination", "parity"}}}};
  const Result held = ask(request);
  EXPECT_EQ(std::get<Table>(held.content).reports.back().answer.outcome("wolves_win").exact(), ratio(27, 32));
  EXPECT_TRUE(held.warnings.at(0).worded().starts_with("left out 2 of 16 rows"));
  request.stream = true;
  const Result streamed = ask(request);
  EXPECT_TRUE(std::get<Table>(streamed.content).reports.empty());
  EXPECT_EQ(json_of(streamed), json_of(held));
}

TEST(Ask, AStopEndsWorkThatWouldGoOn) {
  const std::stop_source stop;
  Progress progress;
  const std::jthread stopper([&] {
    while (progress.done == 0) std::this_thread::yield();
    stop.request_stop();
  });
  const Query query{.progress = &progress, .stop = stop.get_token()};
  EXPECT_THROW(
      ask({.game = "risk-roll", .command = Command::simulate, .settings = {{"trials", 1'000'000'000'000}}},
          query),
      Stopped);
  EXPECT_THROW(ask({.game = "werewolf", .settings = {{"players", 12}, {"roles", "seer"}}}, query), Stopped);
}

TEST(Ask, NamesThatDifferInCaseAreOneOptionInAnyScript) {
  const Result result =
      ask({.game = "matrix",
           .settings = {{"file", Source::of_bytes(
                                     "list", "Łoś beats Żubr\nżubr beats Wilk\nwilk beats łos\u0301\n")}}});
  EXPECT_EQ(findings_in(result).rules->rows, (std::vector<std::string>{"Łoś", "Żubr", "Wilk"}));
}

}  // namespace
}  // namespace oddsmith::api
