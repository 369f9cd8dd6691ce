// The package solves the script, in a process of its own, and hands over the numbers: see _script_main.py.
#include "cli/exact.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "api/read/descriptor.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::cli {
namespace {

namespace fs = std::filesystem;

// The interpreter, the folder that holds the package, and the build folder of a checkout. Either folder may
// be empty.
std::vector<std::string> installation() {
  const fs::path here = fs::read_symlink("/proc/self/exe").parent_path();
  const char* chosen = std::getenv("ODDSMITH_PYTHON");
  if (fs::exists(here / "python/_games.pyi"))
    return {chosen != nullptr ? chosen : ODDSMITH_PYTHON_EXECUTABLE, ODDSMITH_SOURCE_DIR "/python", here};
  const fs::path beside = here / ODDSMITH_PYTHON_EXECUTABLE;  // unless that is a whole path
  const fs::path python = fs::exists(beside) ? beside : ODDSMITH_PYTHON_EXECUTABLE;
  const fs::path packages = here.parent_path() / "lib/python3/dist-packages";
  return {chosen != nullptr ? chosen : python.string(), fs::exists(packages / "oddsmith") ? packages : "",
          ""};
}

constexpr const char* launcher =
    "import os, sys; package, build = sys.argv[1:3]; sys.path[:1] = [package] * bool(package)\n"
    "if build: os.environ['ODDSMITH_BUILD'] = build\n"
    "from oddsmith._script_main import main; main(*sys.argv[3:])";

// All that it writes to its standard output. It ends when this process does.
std::string output_of(std::vector<std::string> command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  std::array<int, 2> ends{-1, -1};
  const api::Descriptor from_python(::pipe2(ends.data(), O_CLOEXEC) == 0 ? ends[0] : -1, "a pipe");
  const pid_t child = ::fork();
  if (child == 0) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    ::dup2(ends[1], STDOUT_FILENO);
    ::execvp(arguments[0], arguments.data());
    ::_exit(127);
  }
  ::close(ends[1]);
  std::string output;
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = from_python.read(block, {})) output.append(block.data(), count);
  int status = 0;
  if (child < 0 || ::waitpid(child, &status, 0) < 0 || status != 0) {
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGINT) std::raise(SIGINT);
    throw InputError(
        message("`exact` needs Python with the package oddsmith, and {} could not run that", command[0]),
        {"name another interpreter in ODDSMITH_PYTHON"});
  }
  return output;
}

struct Solution {
  std::string title;
  std::vector<std::string> notes;
  Answer answer;
  std::size_t states = 0;
};

void take_record(Solution& solution, const std::string& kind, const std::string& name,
                 const std::optional<Value>& number) {
  Answer& answer = solution.answer;
  if (kind == "refusal") throw InputError(name);
  if (kind == "limit") throw LimitError(name);
  if (kind == "fault") throw std::runtime_error(name);
  if (kind == "title") solution.title = name;
  if (kind == "states") solution.states = parse_integer(name).value();
  if (kind == "note") solution.notes.push_back(name);
  if (kind == "depends") answer.depends_on_strategies = true;
  if (kind == "outcome") answer.schema.outcomes.push_back(name), answer.outcomes.push_back(number.value());
  if (kind == "mean") answer.schema.measures.push_back(name), answer.means.push_back(number);
  if (kind == "distribution") answer.distributions.emplace_back();
  if (kind == "more") answer.distributions.back().more = number;
  if (kind == "amount") answer.distributions.back().values[parse_integer(name).value()] = number.value();
}

std::optional<Value> number_between(const std::string& lower, const std::string& upper) {
  if (lower.empty()) return std::nullopt;
  return upper.empty() ? Value(Rational(lower)) : Value(Rational(lower), Rational(upper));
}

// Records of four fields, each ended by a zero byte: a kind, a name, and the two ends of a number.
Solution solution_in(const std::string& output) {
  const std::vector<std::string> fields = api::split(output, '\0');
  Solution solution;
  for (std::size_t at = 0; at + 4 <= fields.size(); at += 4)
    take_record(solution, fields[at], fields[at + 1], number_between(fields[at + 2], fields[at + 3]));
  return solution;
}

class ExactEntry final : public api::GameEntry {
 public:
  ExactEntry()
      : GameEntry({.name = "exact",
                   .summary = "the exact answer of a Python simulator, as it is written",
                   .example = "data/examples/simulators/craps.py",
                   .more_examples = {"data/examples/simulators/village.py 'play(9, wolves=2)'"}}) {}

  // What the answer has is known only once it is solved, which therefore comes before set_up().
  std::optional<api::Found> search(const api::Parameters& parameters, const Query& query) const override {
    std::vector<std::string> command = installation();
    command.insert(command.begin() + 1, {"-c", launcher});
    command.insert(
        command.end(),
        {parameters[file_], parameters.optional(call_).value_or(""),
         std::to_string(parameters.optional(loop_).value_or(0)), query.distributions ? "1" : "",
         query.arithmetic == Arithmetic::bounds ? "bounds"
                                                : (query.arithmetic == Arithmetic::exact ? "exact" : "auto"),
         std::to_string(query.limits.max_states), std::to_string(query.limits.max_bytes >> 20)});
    solved_ = solution_in(output_of(std::move(command)));
    if (query.progress != nullptr) query.progress->states = solved_.states;
    return std::nullopt;
  }

  api::Setup set_up(api::Parameters parameters) const override {
    api::Report report{.answer = solved_.answer, .mean_digits = 4};
    report.with_distributions = !report.answer.distributions.empty();
    report.is_explained = true;
    return {.parameters = std::move(parameters),
            .title = solved_.title,
            .schema = solved_.answer.schema,
            .solve = [report](const Query& /*query*/) { return report; },
            .notes = solved_.notes};
  }

 private:
  const api::Handle<std::string> file_ =
      text({.name = "file", .placeholder = "FILE.py", .help = "the script, unchanged", .positional = true});
  const api::Handle<std::string> call_ =
      text({.name = "call",
            .placeholder = "CALL",
            .help = "solve this call, such as 'play(9)', in place of the script's loop of trials",
            .positional = true});
  const api::Handle<int> loop_ = integer({.name = "loop",
                                          .placeholder = "LINE",
                                          .help = "the line at which the loop of trials starts",
                                          .least = 1});
  mutable Solution solved_;
};

}  // namespace

const api::GameEntry& exact_entry() {
  static const ExactEntry entry;
  return entry;
}

Options exact_options() {
  const api::CommandOptions& command = api::command_options();
  Options options{command.get, command.distributions, command.arithmetic, command.title};
  std::ranges::copy(shell_options().options(), std::back_inserter(options));
  return options;
}

}  // namespace oddsmith::cli
