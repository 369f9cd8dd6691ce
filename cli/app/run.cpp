#include "cli/app/run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/resource.h>
#include <tbb/global_control.h>

#include <algorithm>
#include <chrono>
#include <filesystem>

#include "cli/app/arguments.hpp"
#include "cli/app/commands.hpp"
#include "cli/app/completion.hpp"
#include "cli/app/help.hpp"
#include "cli/app/man_page.hpp"
#include "cli/rules/suggest.hpp"
#include "solver/error.hpp"

namespace oddsmith::cli {
namespace {

using Words = std::span<const std::string>;

template <class Entry>
const Entry* find_named(const std::vector<Entry>& entries, Words words) {
  const auto found = words.empty() ? entries.end() : std::ranges::find(entries, words.front(), &Entry::name);
  return found == entries.end() ? nullptr : &*found;
}

std::vector<std::string> all_of_option(const Given& given, std::string_view name) {
  std::vector<std::string> values;
  for (const auto& [option, text] : given) {
    if (option == name) values.push_back(text);
  }
  return values;
}

std::uint64_t count_of(const Parameters& general, std::string_view name) {
  return std::get<std::int64_t>(general.at(name));
}

Presentation presentation_of(const Parameters& general) {
  Presentation wanted;
  if (general.has("json")) wanted.format = Format::json;
  if (general.has("csv")) wanted.format = Format::csv;
  if (general.has("markdown")) wanted.format = Format::markdown;
  if (general.has("digits")) wanted.digits = general.integer("digits");
  if (general.has("get")) wanted.get = general.text("get");
  if (general.has("output")) wanted.output = general.text("output");
  if (general.has("plot")) wanted.plot = general.text("plot");
  return wanted;
}

bool are_one_file(const std::string& a, const std::string& b) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (fs::exists(a, error)) return fs::is_regular_file(a, error) && fs::equivalent(a, b, error);
  const fs::path path = fs::weakly_canonical(fs::absolute(a, error), error);
  return a != "-" && !error && path == fs::weakly_canonical(fs::absolute(b, error), error);
}

// Nothing is written over a file that the same command reads or writes.
void refuse_overwriting(std::span<const Option> own_options, const Given& own, const Parameters& general) {
  std::vector<std::string> files;
  for (const auto& [name, text] : own) {
    const Option* option = find_option(own_options, name);
    if (option != nullptr && option->placeholder == "FILE") files.push_back(text);
  }
  if (general.has("data")) files.push_back(general.text("data"));
  for (const char* name : {"output", "plot"}) {
    if (!general.has(name)) continue;
    const std::string& path = general.text(name);
    if (std::ranges::any_of(files, [&](const std::string& file) { return are_one_file(file, path); }))
      throw InputError(fmt::format("--{} would overwrite '{}'; it needs a different file", name, path));
    files.push_back(path);
  }
}

Invocation invocation_of(const GameCommand& game, Given rules, const Given& typed,
                         const Parameters& general) {
  Invocation invocation{game,
                        std::move(rules),
                        {.arithmetic = general.choice<Arithmetic>("arithmetic"),
                         .distributions = general.has("distributions"),
                         .limits = {count_of(general, "max-states"), count_of(general, "max-memory") << 20}},
                        general.has("mean")};
  for (const char* name : {"trials", "cross-check"}) {
    if (general.has(name)) invocation.trials = count_of(general, name);
  }
  if (general.has("seed")) invocation.seed = count_of(general, "seed");
  if (general.has("alpha")) {
    invocation.alpha = to_double(general.rational("alpha"));
    if (invocation.alpha <= 0 || invocation.alpha >= 1)
      throw InputError("--alpha must lie between 0 and 1, such as 0.001");
  }
  if (general.has("data")) invocation.data = general.text("data");
  invocation.observed = all_of_option(typed, "observed");
  invocation.map = all_of_option(typed, "map");
  return invocation;
}

void refuse_unshown(const Command& command, const GameCommand& game, const Given& rules,
                    const Parameters& general) {
  const bool whole =
      command.name.empty() ? !general.has("get") : command.name == "table" && general.has("json");
  for (const auto& [name, text] : rules) {
    const Option* option = find_option(game.options, name);
    if (whole || option == nullptr || !option->adds_to_answer) continue;
    throw InputError(
        fmt::format("{} would not be shown here; it goes with a whole answer, as in `oddsmith {} {}`",
                    option->label(), game.name, game.examples.front()));
  }
}

class Application {
 public:
  ExitCode run(Words words) {
    const auto asks = [&](const char* word) { return std::ranges::count(words, word) > 0; };
    if (!words.empty() && words.front() == "--complete") {
      return print([&](Console& console) {
        for (const std::string& word : completions(words.subspan(1), commands_, catalogue_))
          console.line(word);
      });
    }
    if (asks("--man-page"))
      return print([&](Console& console) { write_man_page(console, commands_, catalogue_); });
    if (asks("--version")) return print([](Console& console) { console.line("oddsmith " ODDSMITH_VERSION); });
    wants_help_ = words.empty() || asks("--help") || asks("-h") || words.front() == "help";
    if (!words.empty() && words.front() == "help") words = words.subspan(1);
    if (const Tool* tool = find_named(catalogue_.tools, words)) return run_tool(*tool, words.subspan(1));

    const Command* named = find_named(commands_, words);
    const Command& command = named == nullptr ? commands_.front() : *named;
    if (named != nullptr) words = words.subspan(1);
    const GameCommand* game = find_named(catalogue_.games, words);
    if (game == nullptr && (!wants_help_ || (!words.empty() && !words.front().starts_with('-'))))
      refuse_game(words);
    if (!wants_help_) return run_game(command, *game, words.subspan(1));
    return print([&](Console& console) {
      named == nullptr&& game == nullptr ? write_overview(console, commands_, catalogue_)
                                         : write_help(console, command, game);
    });
  }

 private:
  [[noreturn]] void refuse_game(Words words) const {
    std::vector<std::string> names;
    for (const GameCommand& game : catalogue_.games) names.push_back(game.name);
    const std::string games = fmt::to_string(fmt::join(names, ", "));
    if (words.empty() || words.front().starts_with('-'))
      throw InputError("name a game before any option: " + games);
    for (const Tool& tool : catalogue_.tools) names.push_back(tool.name);
    for (const Command& command : commands_) names.push_back(command.name);
    const std::string hint = did_you_mean(words.front(), names);
    throw InputError(fmt::format("there is no game '{}'{}", words.front(),
                                 hint.empty() ? "; the games are " + games : hint));
  }

  std::string home_of(const std::string& option) const {
    std::vector<std::string> homes;
    for (const Command& command : commands_) {
      if (find_option(command.options, option) != nullptr)
        homes.push_back(fmt::format("`oddsmith {}GAME`", command.name.empty() ? "" : command.name + ' '));
    }
    return homes.empty() ? "" : fmt::format("; it goes with {}", fmt::join(homes, " or "));
  }

  // Splits the words into the subject's own options, with each --vary among them, and the general ones.
  std::pair<Given, Given> sort_out(Words words, std::vector<Option> own,
                                   std::span<const Option> general) const {
    const std::size_t own_count = own.size();
    own.insert(own.end(), general.begin(), general.end());
    std::pair<Given, Given> sorted;
    for (auto& entry :
         parse_arguments(words, own, [this](const std::string& name) { return home_of(name); })) {
      const bool is_own =
          entry.first == "vary" || find_option({own.data(), own_count}, entry.first) != nullptr;
      (is_own ? sorted.first : sorted.second).push_back(std::move(entry));
    }
    return sorted;
  }

  ExitCode run_game(const Command& command, const GameCommand& game, Words words) {
    const auto [rules, typed] = sort_out(words, game.options, command.options);
    const Parameters general(command.options, typed);
    refuse_unshown(command, game, rules, general);
    refuse_overwriting(game.options, rules, general);
    Invocation invocation = invocation_of(game, rules, typed, general);
    invocation.query.progress = &progress_;
    return work(general, [&](Console& console) {
      for (const auto& [name, text] : typed) {
        if (command.name.empty() && !invocation.trials && (name == "seed" || name == "alpha"))
          console.warn(fmt::format("--{} has no effect without --cross-check N", name));
      }
      return command.run(invocation, console);
    });
  }

  ExitCode run_tool(const Tool& tool, Words words) {
    if (wants_help_) return print([&](Console& console) { write_help(console, tool); });
    const std::vector<Option> options = tool_options();
    const auto [own, typed] = sort_out(words, tool.options, options);
    const Parameters parameters(tool.options, own);
    return work({options, typed}, [&](Console& console) {
      tool.run(parameters, console);
      return exit_done;
    });
  }

  ExitCode print(const std::function<void(Console&)>& write) {
    Console console({}, progress_);
    write(console);
    console.finish();
    return exit_done;
  }

  ExitCode work(const Parameters& general, const std::function<ExitCode(Console&)>& task) {
    const auto start = std::chrono::steady_clock::now();
    Console console(presentation_of(general), progress_);
    std::optional<tbb::global_control> threads;
    if (general.has("threads"))
      threads.emplace(tbb::global_control::max_allowed_parallelism, general.integer("threads"));
    const ExitCode code = task(console);
    console.finish();
    if (general.has("stats")) {
      rusage usage{};
      getrusage(RUSAGE_SELF, &usage);
      const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
      console.warn(fmt::format("{} states, time {:.3f} s, memory {} MiB", progress_.states.load(),
                               time.count(), usage.ru_maxrss / 1024));
    }
    return code;
  }

  Catalogue catalogue_ = all_games();
  std::vector<Command> commands_ = all_commands();
  Progress progress_;
  bool wants_help_ = false;
};

}  // namespace

ExitCode run(std::span<const std::string> words) { return Application().run(words); }

}  // namespace oddsmith::cli
