#include "cli/app/commands.hpp"

#include <algorithm>

#include "cli/answer/commands.hpp"
#include "cli/check/commands.hpp"

namespace oddsmith::cli {

#define ODDSMITH_GAME_FILE(add) void add(Catalogue& catalogue);
#include "game_files.inc"
#undef ODDSMITH_GAME_FILE

Catalogue all_games() {
  Catalogue catalogue;
#define ODDSMITH_GAME_FILE(add) add(catalogue);
#include "game_files.inc"
#undef ODDSMITH_GAME_FILE
  return catalogue;
}

namespace {

std::vector<Option> general_options() {
  const Limits limits;
  return {
      {"json", Type::flag, "", "write JSON"},
      {.name = "csv", .help = "write CSV", .excludes = {"json"}},
      {.name = "markdown", .help = "write a Markdown table", .excludes = {"json", "csv"}},
      {"get", Type::text, "NAME", "print one outcome or expectation alone"},
      {"digits", Type::integer, "N", "decimals to show; makes --get print a decimal", "", {}, 0, 100'000},
      {"distributions", Type::flag, "", "add the distribution of each measure"},
      {.name = "vary",
       .type = Type::text,
       .placeholder = "RULE=A,B",
       .help = "one more axis, of any rule; inside a value, + stands for a comma",
       .repeats = true},
      {"mean", Type::flag, "", "add the average of the rows"},
      {"cross-check",
       Type::integer,
       "N",
       "also simulate N games, and test them against the answer",
       "",
       {},
       1,
       INT64_MAX},
      {"trials", Type::integer, "N", "the number of games", "", {}, 1, INT64_MAX},
      {"seed", Type::integer, "S", "the same seed plays the same games", "0", {}, 0, INT64_MAX},
      {"data", Type::text, "FILE", "the results, as a table or JSON; - is standard input"},
      {.name = "observed",
       .type = Type::text,
       .placeholder = "NAME=VALUE",
       .help = "an outcome's count or rate, or a measure's mean",
       .excludes = {"data"},
       .repeats = true},
      {.name = "map",
       .type = Type::text,
       .placeholder = "THEIRS=OURS",
       .help = "rename a column or an outcome",
       .repeats = true},
      {"alpha", Type::rational, "P", "the most that correct data may fail", "0.001", {}, 0, 1},
      {"output", Type::text, "FILE", "write there, whole or not at all"},
      {"plot", Type::text, "FILE", "also draw a picture, .svg or .png"},
      {"arithmetic",
       Type::choice,
       "",
       "auto is exact, until simultaneous moves make fractions too long",
       "auto",
       {"auto", "exact", "bounds"}},
      {"threads", Type::integer, "T", "use at most T threads, not all cores", "", {}, 1, 1024},
      {"max-states",
       Type::integer,
       "N",
       "refuse a game with more states",
       std::to_string(limits.max_states),
       {},
       1,
       INT64_MAX},
      {"max-memory",
       Type::integer,
       "MIB",
       "refuse when exact numbers need more memory",
       std::to_string(limits.max_bytes >> 20),
       {},
       1,
       INT32_MAX},
      {"stats", Type::flag, "", "report states, time and memory on stderr"},
  };
}

std::vector<Option> only(std::vector<std::string> names) {
  std::vector<Option> options = general_options();
  std::erase_if(options, [&](const Option& option) { return std::ranges::count(names, option.name) == 0; });
  for (Option& option : options) option.is_rule = false;
  return options;
}

std::vector<Option> common_and(std::vector<std::string> names) {
  names.insert(names.end(), {"json", "csv", "markdown", "digits", "output", "plot", "arithmetic", "threads",
                             "max-states", "max-memory", "stats"});
  return only(std::move(names));
}

ExitCode answer_and_cross_check(const Invocation& invocation, Console& console) {
  return invocation.trials ? run_cross_check(invocation, console) : run_answer(invocation, console);
}

}  // namespace

std::vector<Command> all_commands() {
  return {
      {"", "GAME [RULES]", "the exact answer", "werewolf --players 6",
       common_and({"get", "distributions", "cross-check", "seed", "alpha"}), answer_and_cross_check},
      {"table", "GAME [RULES]", "an answer for each combination; a whole-number rule may be a range",
       "werewolf --players 8..18", common_and({"get", "distributions", "vary", "mean"}), run_table},
      {"simulate", "GAME [RULES] --trials N", "play many games, and count how they end",
       "werewolf --players 6 --trials 100000", common_and({"trials", "seed"}), run_simulate},
      {"check", "GAME [RULES] (--data FILE | --observed NAME=VALUE...)",
       "could your simulator's numbers have come from these rules?",
       "werewolf --players 6 --data results.csv", common_and({"data", "observed", "map", "trials", "alpha"}),
       run_check},
  };
}

std::vector<Option> tool_options() { return only({"json", "csv", "markdown", "output", "threads", "stats"}); }

}  // namespace oddsmith::cli
