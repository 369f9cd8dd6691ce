// What `rps` and `matrix` have in common once the matrix is known.
#pragma once

#include <memory>

#include "cli/rules/game_command.hpp"
#include "models/matrix/rules.hpp"

namespace oddsmith::cli {

// These options, followed by --analyse, --against, --dot and --lp.
std::vector<Option> with_matrix_options(std::vector<Option> options);

Setup matrix_question(Parameters parameters, std::string title,
                      const std::shared_ptr<const matrix::Rules>& rules);

}  // namespace oddsmith::cli
