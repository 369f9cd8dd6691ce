// The games, tools and commands, each with its options. Front ends make their help, keywords and forms of it.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "api/ask/request.hpp"
#include "api/games/entry.hpp"

namespace oddsmith::api {

const Catalogue& catalogue();

// Each gives null if there is none of this name.
const GameEntry* find_game(std::string_view name);
const ToolEntry* find_tool(std::string_view name);

// The options that belong to a command, whatever the game.
struct CommandOptions final : OptionList {
  CommandOptions() { exclude(observed, {data, columns}); }
  static std::vector<std::string> data_shapes();

  const Handle<std::string> get = text({.name = "get",
                                        .placeholder = "NAME",
                                        .help = "print one outcome or expectation alone",
                                        .purpose = Purpose::method});
  const Handle<std::string> title = text({.name = "title",
                                          .placeholder = "TEXT",
                                          .help = "the title of a picture, a table or an answer",
                                          .purpose = Purpose::method});
  const Handle<bool> distributions = flag(
      {.name = "distributions", .help = "add the distribution of each measure", .purpose = Purpose::method});
  const Handle<std::string> given =
      text({.name = "given",
            .placeholder = "OUTCOME",
            .help = "make each measure's mean and distribution conditional on it",
            .purpose = Purpose::method});
  const Handle<bool> mean =
      flag({.name = "mean", .help = "add the average of the rows", .purpose = Purpose::method});
  const Handle<std::uint64_t> cross_check =
      count({.name = "cross-check",
             .placeholder = "N",
             .help = "also simulate N games, and test them against the answer",
             .least = 1,
             .purpose = Purpose::method});
  const Handle<std::uint64_t> trials = count({.name = "trials",
                                              .placeholder = "N",
                                              .help = "the number of games",
                                              .least = 1,
                                              .purpose = Purpose::method});
  const Handle<std::uint64_t> seed = count({.name = "seed",
                                            .placeholder = "S",
                                            .help = "the same seed plays the same games",
                                            .by_default = 0,
                                            .least = 0,
                                            .purpose = Purpose::method});
  const Handle<Source> data = file({.name = "data",
                                    .placeholder = "FILE",
                                    .help = "the results, as a table or JSON",
                                    .purpose = Purpose::method});
  const Handle<Words> observed = texts({.name = "observed",
                                        .placeholder = "NAME=VALUE",
                                        .help = "an outcome's count or rate, or a measure's mean",
                                        .purpose = Purpose::method});
  const Handle<Words> map = texts({.name = "map",
                                   .placeholder = "THEIRS=OURS",
                                   .help = "rename a column or an outcome",
                                   .purpose = Purpose::method});
  const Handle<std::string> columns =
      text({.name = "columns",
            .placeholder = "NAME,...",
            .help = "name a table's columns in order; an empty name skips one",
            .purpose = Purpose::method});
  const Handle<std::string> data_shape = choice({.name = "data-shape",
                                                 .help = "the shape of results that have several readings",
                                                 .choices = data_shapes(),
                                                 .purpose = Purpose::method});
  const Handle<Rational> detect = rational({.name = "detect",
                                            .placeholder = "P",
                                            .help = "refuse a pass on too few trials to catch a shift of P",
                                            .least = 0,
                                            .most = 1,
                                            .purpose = Purpose::method});
  const Handle<Rational> alpha = rational({.name = "alpha",
                                           .placeholder = "P",
                                           .help = "the most that correct data may fail",
                                           .by_default = "0.001",
                                           .least = 0,
                                           .most = 1,
                                           .purpose = Purpose::method});
  const ChoiceHandle<Arithmetic> arithmetic = choice<Arithmetic>(
      {.name = "arithmetic",
       .help = "auto is exact, until the fractions grow too long",
       .by_default = "auto",
       .purpose = Purpose::method},
      {{"auto", Arithmetic::automatic}, {"exact", Arithmetic::exact}, {"bounds", Arithmetic::bounds}});
};

const CommandOptions& command_options();

struct CommandEntry {
  Command command;
  std::string name;  // empty for the plain answer, which comes first
  std::string summary;
  Options options;
};

const std::array<CommandEntry, 4>& commands();
const CommandEntry& entry_of(Command command);

}  // namespace oddsmith::api
