#include "cli/run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <filesystem>

#include "api/ask/ask.hpp"
#include "api/text/typeset.hpp"
#include "api/text/words.hpp"
#include "api/write/write.hpp"
#include "cli/arguments.hpp"
#include "cli/completion.hpp"
#include "cli/exact.hpp"
#include "cli/help.hpp"
#include "cli/man_page.hpp"
#include "cli/serve.hpp"
#include "solver/error.hpp"
#include "solver/parallel.hpp"

namespace oddsmith::cli {
namespace {

using Words = std::span<const std::string>;

api::Format format_of(const api::Parameters& shell) {
  if (shell[shell_options().json]) return api::Format::json;
  if (shell[shell_options().csv]) return api::Format::csv;
  return shell[shell_options().markdown] ? api::Format::markdown : api::Format::text;
}

std::optional<api::Picture> picture_of(const api::Parameters& shell) {
  const std::optional<std::string> path = shell.optional(shell_options().plot);
  if (!path) return std::nullopt;
  const std::string ending = api::ascii_lower(std::filesystem::path(*path).extension().string());
  if (ending == ".svg") return api::Picture::svg;
  if (ending == ".png") return api::Picture::png;
  throw InputError(fmt::format("--plot takes a file that ends in .svg or .png, not '{}'", *path));
}

// Nothing is written over a file that the same command reads or writes.
void refuse_overwriting(std::vector<std::string> files, const api::Parameters& shell) {
  for (const auto& option : {shell_options().output, shell_options().plot}) {
    if (!shell.has(option)) continue;
    const std::string path = shell[option];
    if (std::ranges::any_of(files, [&](const std::string& file) { return api::are_one_file(file, path); }))
      throw InputError(
          fmt::format("--{} would overwrite '{}'; it needs a different file", option->name, path));
    files.push_back(path);
  }
}

void report_stats(Console& console, const Progress& progress, std::chrono::duration<double> time) {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  console.warn(fmt::format("{} states, time {:.3f} s, memory {} MiB", progress.states.load(), time.count(),
                           usage.ru_maxrss / 1024));
}

[[noreturn]] void refuse_without_game(Words words, api::Command command) {
  // The library knows what to say of a name that it lacks.
  if (!words.empty() && !words.front().starts_with('-'))
    api::ask({.game = words.front(), .command = command});
  std::vector<std::string> names;
  for (const auto& game : api::catalogue().games) names.push_back(game->name());
  throw InputError(fmt::format("name a game before any option: {}", fmt::join(names, ", ")));
}

class Application {
 public:
  ExitCode run(Words words) {
    try {
      return dispatch(words);
    } catch (const api::AmbiguityError& error) {
      refuse(Error(error.cause() + ":"), exit_bad_input);
      for (const Message& reading : error.ways_out())
        std::fprintf(stderr, "  %s\n", api::printable(reading.worded(wording_)).c_str());
      return exit_bad_input;
    } catch (const InputError& error) {
      return refuse(error, exit_bad_input);
    } catch (const LimitError& error) {
      return refuse(error, exit_past_limit);
    }
  }

 private:
  ExitCode refuse(const Error& error, ExitCode code) const {
    std::fprintf(stderr, "oddsmith: %s\n", api::printable(error.whole().worded(wording_)).c_str());
    return code;
  }

  // For what is no game, and so takes no command. The first word names it.
  template <class Entry>
  ExitCode use(const Entry& entry, const Options& options, Words words, bool wants_help) {
    if (wants_help) return print([&](api::Printer& printer) { write_help(printer, entry, options); });
    return ask(entry, api::Command::answer, options, words.subspan(1));
  }

  ExitCode dispatch(Words words) {
    const auto asks = [&](const char* word) { return std::ranges::count(words, word) > 0; };
    const auto first = [&]() -> std::string_view {
      return words.empty() ? "-" : std::string_view(words.front());
    };
    if (first() == "--complete") {
      return print([&](api::Printer& printer) {
        for (const std::string& word : completions(words.subspan(1))) printer.line(word);
      });
    }
    if (asks("--man-page")) return print(write_man_page);
    if (asks("--version"))
      return print([](api::Printer& printer) { printer.line("oddsmith " ODDSMITH_VERSION); });
    const bool wants_help = words.empty() || asks("--help") || asks("-h") || first() == "help";
    if (first() == "help") words = words.subspan(1);
    if (first() == serve_entry().name()) {
      if (wants_help) return print([](api::Printer& printer) { write_help(printer, serve_entry(), {}); });
      serve(words.subspan(1));
    }
    if (first() == exact_entry().name()) return use(exact_entry(), exact_options(), words, wants_help);
    if (const api::ToolEntry* tool = api::find_tool(first()))
      return use(*tool, tool_options(), words, wants_help);

    const ShellCommand* named = find_command(first());
    const ShellCommand& command = named == nullptr ? shell_commands().front() : *named;
    if (named != nullptr) words = words.subspan(1);
    const api::GameEntry* game = api::find_game(first());
    if (game == nullptr && (!wants_help || !first().starts_with('-')))
      refuse_without_game(words, command.command);
    if (!wants_help) return ask(*game, command.command, command.options, words.subspan(1));
    if (named == nullptr && game == nullptr) return print(write_overview);
    return print([&](api::Printer& printer) { write_help(printer, command, game); });
  }

  ExitCode print(const std::function<void(api::Printer&)>& write) {
    Console console("", "", progress_);
    api::Printer printer(console.sink(), {.width = console.width(), .wording = wording_});
    write(printer);
    console.finish();
    return exit_done;
  }

  ExitCode ask(const api::Entry& subject, api::Command command, const Options& general, Words words) {
    options_ = subject.options();
    options_.insert(options_.end(), general.begin(), general.end());
    api::Typed for_library;
    api::Given for_shell;
    for (auto& [name, text] : parse_arguments(words, options_)) {
      const Option* own = find_option(shell_options().options(), name);
      own != nullptr ? void(for_shell.emplace_back(own, text)) : void(for_library.emplace_back(name, text));
    }
    const api::Parameters shell(shell_options().options(), for_shell);
    std::vector<std::string> inputs;
    api::Request request =
        api::typed_request(subject.name(), command, for_library, [&](const std::string& path) {
          if (path == "-" && std::ranges::count(inputs, path) > 0)
            throw InputError("the game and --data cannot both be standard input; put one in a file");
          return api::Source::of_path(inputs.emplace_back(path));
        });
    for (const auto& [name, text] : for_library) {
      if (&subject == &exact_entry() && name == "file") inputs.push_back(text);
    }
    refuse_overwriting(inputs, shell);
    return work(std::move(request), shell);
  }

  ExitCode work(api::Request request, const api::Parameters& shell) {
    const auto start = std::chrono::steady_clock::now();
    const ShellOptions& options = shell_options();
    const api::Format format = format_of(shell);
    const std::optional<api::Picture> picture = picture_of(shell);
    api::require_showable(request, format, picture.has_value());

    const std::size_t max_bytes = shell[options.max_memory] << 20;
    Console console(shell.optional(options.output).value_or(""), shell.optional(options.plot).value_or(""),
                    progress_,
                    shell.was_given(options.max_memory.option) ? std::optional(max_bytes) : std::nullopt);
    if (shell.has(options.threads))
      set_thread_count(std::min<std::size_t>(shell[options.threads], thread_count()));
    request.stream = !picture;  // a picture needs the rows a second time
    request.on_warning = [&](const Message& warning) { console.warn(warning.worded(wording_)); };
    Query query{.limits = {.max_states = shell[options.max_states], .max_bytes = max_bytes},
                .progress = &progress_};
    const bool is_script = request.game == exact_entry().name();
    if (is_script && !shell.was_given(options.max_states.option)) query.limits.max_states = 0;
    if (is_script && !shell.was_given(options.max_memory.option)) query.limits.max_bytes = 0;
    const api::Result result = is_script ? api::ask(exact_entry(), request, query) : api::ask(request, query);

    if (picture) console.plot(api::draw(result, *picture));
    api::write(result,
               {.format = format,
                .digits = shell.optional(options.digits),
                .width = console.width(),
                .wording = wording_},
               console.sink());
    for (const Message& remark : api::left_unsaid(result, format)) request.on_warning(remark);
    console.finish();
    if (shell[options.stats]) report_stats(console, progress_, std::chrono::steady_clock::now() - start);
    return result.consistent() ? exit_done : exit_inconsistent;
  }

  Progress progress_;
  Options options_;  // all that the command takes, once it is known
  Wording wording_ = [this](const Mention& mention) { return as_flag(mention, options_); };
};

}  // namespace

ExitCode run(std::span<const std::string> words) { return Application().run(words); }

}  // namespace oddsmith::cli
