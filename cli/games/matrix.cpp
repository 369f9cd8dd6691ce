#include <fmt/format.h>

#include "cli/matrix/designs_tool.hpp"
#include "cli/matrix/matrix_file.hpp"
#include "cli/matrix/question.hpp"
#include "cli/write/text.hpp"
#include "models/matrix/rps.hpp"
#include "solver/error.hpp"

namespace oddsmith::cli {
namespace {

std::vector<Option> rps_options() {
  return with_matrix_options(
      {{.name = "variant",
        .type = Type::choice,
        .placeholder = "VARIANT",
        .help = "the options, and who beats whom",
        .fallback = "classic",
        .choices = {"classic", "well", "mom-chocolate", "lizard-spock", "pennies", "cyclic", "paley"},
        .positional = true},
       {.name = "size",
        .type = Type::integer,
        .placeholder = "N",
        .help = "the number of options: odd for cyclic, and for paley a prime power that is 3 mod 4",
        .least = 1}});
}

matrix::Rules rps_rules(const Parameters& parameters) {
  const std::string& variant = parameters.text("variant");
  if (variant == "cyclic") return matrix::cyclic_tournament(parameters.integer("size"));
  if (variant == "paley") return matrix::paley_tournament(parameters.integer("size"));
  if (parameters.has("size"))
    throw NoGameError("--size goes with `rps cyclic` or `rps paley`, not with " + variant);
  if (variant == "well") return matrix::rps_with_well();
  if (variant == "mom-chocolate") return matrix::rps_mom_chocolate();
  if (variant == "lizard-spock") return matrix::rps_lizard_spock();
  return variant == "pennies" ? matrix::matching_pennies() : matrix::classic_rps();
}

Setup set_up_rps(Parameters parameters, const Query& /*query*/) {
  const auto rules = std::make_shared<const matrix::Rules>(rps_rules(parameters));
  const std::string& variant = parameters.text("variant");
  std::string title = variant == "pennies"
                          ? "Matching pennies: the row player wins on a match"
                          : fmt::format("Rock, paper, scissors: {}, {}", variant,
                                        counted(std::ssize(rules->rows), "option", "options"));
  return matrix_question(std::move(parameters), std::move(title), rules);
}

std::vector<Option> matrix_file_options() {
  return with_matrix_options(
      {{.name = "file",
        .type = Type::text,
        .placeholder = "FILE",
        .help =
            "what the column player pays the row player: a table, JSON, a .nfg file, or `a beats b` lines",
        .positional = true},
       {.name = "win-rates", .help = "the cells are the row's chance to win: 55%, 0.55 or 6-4"}});
}

Setup set_up_matrix(Parameters parameters, MatrixFiles& files) {
  const bool win_rates = parameters.has("win-rates");
  const MatrixFile& file = files.read(parameters.text("file"), win_rates);
  std::string title =
      fmt::format("Matrix game: {}, {} by {}{}", file.name, file.rules->rows.size(),
                  file.rules->columns.size(), win_rates ? " (win rates; the payoff is 2p - 1)" : "");
  Setup setup = matrix_question(std::move(parameters), std::move(title), file.rules);
  setup.warnings = file.warnings;
  return setup;
}

}  // namespace

void add_matrix(Catalogue& catalogue) {
  catalogue.games.push_back({"rps",
                             "rock, paper, scissors and its relatives",
                             {"well --analyse", "lizard-spock --dot", "paley --size 7 --against 0=1/2,1=1/2"},
                             rps_options(),
                             set_up_rps});
  catalogue.games.push_back(
      {"matrix",
       "any zero-sum game of one simultaneous move",
       {"data/examples/lighthouse.csv --analyse", "data/examples/fighters.csv --win-rates"},
       matrix_file_options(),
       [files = std::make_shared<MatrixFiles>()](Parameters parameters, const Query& /*query*/) {
         return set_up_matrix(std::move(parameters), *files);
       }});
  catalogue.tools.push_back(rps_designs_tool());
}

}  // namespace oddsmith::cli
