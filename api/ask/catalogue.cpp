#include "api/ask/catalogue.hpp"

#include <algorithm>

#include "api/read/results/shapes.hpp"

namespace oddsmith::api {

#define ODDSMITH_GAME_FILE(add) void add(Catalogue& catalogue);
#include "game_files.inc"
#undef ODDSMITH_GAME_FILE

namespace {

template <class Kind>
const Kind* find_entry(const std::vector<std::unique_ptr<const Kind>>& entries, std::string_view name) {
  const auto found =
      std::ranges::find_if(entries, [&](const auto& entry) { return entry->answers_to(name); });
  return found == entries.end() ? nullptr : found->get();
}

}  // namespace

const Catalogue& catalogue() {
  static const Catalogue all = [] {
    Catalogue entries;
#define ODDSMITH_GAME_FILE(add) add(entries);
#include "game_files.inc"
#undef ODDSMITH_GAME_FILE
    return entries;
  }();
  return all;
}

const GameEntry* find_game(std::string_view name) { return find_entry(catalogue().games, name); }
const ToolEntry* find_tool(std::string_view name) { return find_entry(catalogue().tools, name); }

std::vector<std::string> CommandOptions::data_shapes() { return result_shape_names(); }

const CommandOptions& command_options() {
  static const CommandOptions options;
  return options;
}

const std::array<CommandEntry, 4>& commands() {
  const CommandOptions& o = command_options();
  static const std::array<CommandEntry, 4> all{
      {{Command::answer,
        "",
        "the exact answer",
        {o.get, o.distributions, o.given, o.cross_check, o.seed, o.alpha, o.arithmetic, o.title}},
       {Command::table,
        "table",
        "an answer for each combination; a whole-number rule may be a range",
        {o.get, o.distributions, o.given, o.mean, o.arithmetic, o.title}},
       {Command::simulate,
        "simulate",
        "play many games, and count how they end",
        {o.trials, o.seed, o.arithmetic, o.title}},
       {Command::check,
        "check",
        "could your simulator's numbers have come from these rules?",
        {o.trials, o.data, o.observed, o.map, o.columns, o.data_shape, o.detect, o.alpha, o.arithmetic,
         o.title}}}};
  return all;
}

const CommandEntry& entry_of(Command command) {
  return *std::ranges::find(commands(), command, &CommandEntry::command);
}

}  // namespace oddsmith::api
