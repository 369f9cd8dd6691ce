//   NFG 1 R "title" { "player" "player" } { STRATEGIES STRATEGIES } "optional comment" BODY
//
// STRATEGIES is a count or { "name" ... }. BODY is both payoffs of each cell, or { { "name" payoffs } ... }
// and then each cell's outcome, counted from 1, where 0 pays nothing. The cells go column by column.
#include "api/read/matrix/nfg.hpp"

#include <fmt/format.h>

#include "api/read/gambit_tokens.hpp"
#include "api/read/matrix/sheet.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"
#include "solver/number/format.hpp"

namespace oddsmith::api {
namespace {

class NfgReader {
 public:
  explicit NfgReader(TextFile& file) : file_(file), tokens_(file) {}

  matrix::Rules read() {
    read_prologue();
    tokens_.take(Kind::open, "{ before the strategies");
    rules_.rows = read_strategies();
    rules_.columns = read_strategies();
    matrix::require_size(rules_.rows.size(), rules_.columns.size(), file_.place(tokens_.line()));
    tokens_.take(Kind::close, "} after the strategies of both players");
    tokens_.skip(Kind::quoted);
    read_cells();
    tokens_.take(Kind::end, fmt::format("the end after {} cells", cells_.size()));
    fill_matrix();
    return std::move(rules_);
  }

 private:
  using Kind = GambitTokens::Kind;

  struct Payoffs {
    std::uint32_t first = 0;  // positions in the spellings
    std::uint32_t second = 0;
    std::size_t line = 0;
  };

  void read_prologue() {
    const std::size_t players_line = tokens_.line();
    const std::size_t players = tokens_.take_prologue("NFG", "1").size();
    if (players != 2) file_.fail(players_line, fmt::format("a matrix game has 2 players, not {}", players));
  }

  std::vector<std::string> read_strategies() {
    const std::size_t line = tokens_.line();
    std::vector<std::string> names;
    if (tokens_.skip(Kind::open)) {
      while (!tokens_.skip(Kind::close)) {
        names.emplace_back(trimmed(tokens_.take(Kind::quoted, "a strategy's name in quotes, or }")));
        matrix::require_size(names.size(), 1, file_.place(line));
      }
    } else {
      const std::size_t count = tokens_.take_count("a number of strategies");
      matrix::require_size(count, 1, file_.place(line));
      names.resize(count);
    }
    if (names.empty()) file_.fail(line, "each player needs at least one strategy");
    return made_distinct(std::move(names));
  }

  Payoffs read_payoffs() {
    const std::size_t line = tokens_.line();
    const std::uint32_t first = spellings_.add(tokens_.take(Kind::word, "the first player's payoff"), line);
    const std::size_t second_line = tokens_.line();
    return {first, spellings_.add(tokens_.take(Kind::word, "the second player's payoff"), second_line), line};
  }

  std::vector<Payoffs> read_outcomes() {
    const std::uint32_t zero = spellings_.add("0", tokens_.line());
    std::vector<Payoffs> outcomes{{zero, zero, tokens_.line()}};
    while (!tokens_.skip(Kind::close)) {
      if (outcomes.size() > matrix::max_cells) {
        throw LimitError(fmt::format("{}: past the limit of {} outcomes; leave out those that no cell has",
                                     file_.place(tokens_.line()), matrix::max_cells));
      }
      tokens_.take(Kind::open, "{ before an outcome, or }");
      tokens_.skip(Kind::quoted);
      outcomes.push_back(read_payoffs());
      tokens_.take(Kind::close, "} after an outcome's two payoffs");
    }
    return outcomes;
  }

  void read_cells() {
    const std::size_t count = rules_.rows.size() * rules_.columns.size();
    if (!tokens_.skip(Kind::open)) {
      while (cells_.size() < count) cells_.push_back(read_payoffs());
      return;
    }
    const std::vector<Payoffs> outcomes = read_outcomes();
    while (cells_.size() < count) {
      const std::size_t line = tokens_.line();
      const std::size_t outcome = tokens_.take_count("the number of a cell's outcome");
      if (outcome >= outcomes.size()) {
        file_.fail(line, fmt::format("there is no outcome {}; the last is {}", outcome, outcomes.size() - 1));
      }
      cells_.push_back(outcomes[outcome]);
    }
  }

  std::string describe(std::size_t cell, const Rational& sum) const {
    return fmt::format("{} for {} against {}", to_string(sum), cited(rules_.rows[cell % rules_.rows.size()]),
                       cited(rules_.columns[cell / rules_.rows.size()]));
  }

  void fill_matrix() {
    Matrix& payoffs = rules_.payoffs;
    payoffs = {rules_.rows.size(), rules_.columns.size(), spellings_.numbers(file_, DecimalMark::point),
               std::vector<std::uint32_t>(cells_.size())};
    const auto sum = [&](std::size_t cell) {
      return payoffs.values[cells_[cell].first] + payoffs.values[cells_[cell].second];
    };
    const Rational& constant = rules_.total = sum(0);
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
      if (sum(cell) != constant) {
        file_.fail(cells_[cell].line,
                   fmt::format("the payoffs sum to {}, but to {}; only games with a constant sum "
                               "are solved",
                               describe(0, constant), describe(cell, sum(cell))));
      }
      payoffs.cells[cell % payoffs.rows * payoffs.columns + cell / payoffs.rows] = cells_[cell].first;
    }
  }

  const TextFile& file_;
  GambitTokens tokens_;
  Spellings spellings_;
  std::vector<Payoffs> cells_;
  matrix::Rules rules_;
};

}  // namespace

matrix::Rules read_nfg(TextFile& file) { return NfgReader(file).read(); }

}  // namespace oddsmith::api
