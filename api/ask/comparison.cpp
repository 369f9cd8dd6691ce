// `check`, where the other side is an exact answer too. The two are then equal or not, and need no
// statistics.
#include <fmt/format.h>

#include "api/ask/diagnosis.hpp"
#include "api/ask/job.hpp"
#include "api/forms/figures.hpp"
#include "api/text/typeset.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

struct Pair {
  std::string name;
  Value theirs;
  Value ours;

  bool may_be_equal() const { return theirs.lower() <= ours.upper() && ours.lower() <= theirs.upper(); }
};

// Every outcome of the game, and each of its means that the other answer names.
std::vector<Pair> paired(const Answer& theirs, const Answer& ours, const Job& job) {
  const Vocabulary words{.schema = ours.schema,
                         .sides = job.game.about().sides,
                         .renaming = Renaming(job.command[command_options().map])};
  std::vector<Pair> pairs;
  for (const Quantity& quantity : quantities_of(ours)) {
    if (quantity.is_outcome && !ours.depends_on_strategies && !theirs.outcomes.empty())
      pairs.push_back({quantity.name, {}, *quantity.in(ours)});
  }
  for (std::size_t o = 0; !pairs.empty() && o < theirs.outcomes.size(); ++o) {
    const std::string& name = theirs.schema.outcomes[o];
    const std::optional<std::size_t> own = words.outcome(name);
    if (!own && name != never_ends)
      throw InputError(
          message("the result '{}' is none of the outcomes {}", name, listed(ours.schema.outcomes)),
          {message("rename it with {map=THEIRS=OURS}")});
    Pair& pair = own ? pairs[*own] : pairs.emplace_back(Pair{name, {}, {}});
    pair.theirs = pair.theirs + theirs.outcomes[o];
  }
  for (std::size_t m = 0; m < theirs.means.size(); ++m) {
    const std::optional<Column> column = words.column(words.renaming.ours(theirs.schema.measures[m]));
    if (column == payoff_column) {
      pairs.push_back({"payoff", *theirs.means[m], *ours.payoff});
    } else if (column && ours.means[*column] && !ours.depends_on_strategies) {
      pairs.push_back({"mean_" + ours.schema.measures[*column], *theirs.means[m], *ours.means[*column]});
    }
  }
  if (pairs.empty())
    throw InputError("no result is named as an outcome, a measure or the payoff that these rules settle",
                     {message("rename one with {map=THEIRS=OURS}")});
  return pairs;
}

class Comparison final : public Listing {
 public:
  Comparison(std::string game, Setup setup, std::vector<Pair> pairs)
      : game_(std::move(game)), setup_(std::move(setup)), pairs_(std::move(pairs)) {}

  bool consistent() const override { return std::ranges::all_of(pairs_, &Pair::may_be_equal); }

  void describe(Document& document) const override {
    document.key("game").string(game_).parameters(setup_.parameters);
    document.key("verdict").string(consistent() ? "consistent" : "inconsistent");
    document.key("p_value").real(consistent() ? 1 : 0).key("cells").begin_array();
    for (const auto& [name, theirs, ours] : pairs_)
      document.begin_object()
          .key("name")
          .string(name)
          .key("observed")
          .number(theirs)
          .key("expected")
          .number(ours)
          .end();
    write_better_fit(document.end(), better_fit);
  }

  void print(Printer& printer) const override {
    const bool is_exact = std::ranges::all_of(
        pairs_, [](const Pair& pair) { return pair.theirs.is_exact() && pair.ours.is_exact(); });
    printer.paragraph(setup_.title);
    printer.paragraph(!consistent() ? "Not equal to the answer of these rules."
                      : is_exact    ? "Equal to the answer of these rules."
                                    : "Equal to the answer of these rules, as far as the bounds can tell.");
    std::vector<std::vector<std::string>> rows{{"", "yours", "these rules", ""}};
    for (const Pair& pair : pairs_)
      rows.push_back({spaced(pair.name), in_brief(pair.theirs, 31), in_brief(pair.ours, 31),
                      pair.may_be_equal() ? "" : "differs"});
    printer.line();
    for (const std::string& line : in_columns(rows)) printer.line(line);
    if (better_fit.empty()) return;
    printer.line();
    printer.paragraph(message("They are equal with {}.", fits_text(better_fit)));
  }

  std::vector<std::string> columns() const override {
    return {"name", "observed", "observed_exact", "expected", "expected_exact"};
  }
  void tabulate(Grid& grid) const override {
    for (const Pair& pair : pairs_) grid.name(pair.name).number(&pair.theirs).number(&pair.ours).end_row();
  }

  std::vector<Neighbour> better_fit;

 private:
  std::string game_;
  Setup setup_;
  std::vector<Pair> pairs_;
};

}  // namespace

std::shared_ptr<const Listing> compare(const Job& job, const Answer& theirs) {
  const CommandOptions& options = command_options();
  for (const Option* option :
       {options.trials.option, options.alpha.option, options.observed.option, options.detect.option}) {
    if (job.command.was_given(option))
      throw InputError(
          message("{} does not go with an exact answer, which needs no statistics", option->mention()));
  }
  const Setup setup = set_up(job.game, job.rules, job.query);
  job.warnings->add_all(setup.warnings);
  const auto result = std::make_shared<Comparison>(job.game.name(), setup,
                                                   paired(theirs, setup.solve(job.query).answer, job));
  if (result->consistent()) return result;
  Query quick = quick_query(job.query, setup.schema);
  quick.joint = false;
  result->better_fit = neighbours_that_pass(job, setup.parameters, 0, [&](const Neighbour& neighbour) {
    const Answer ours = set_up(job.game, changed(job.rules, neighbour), quick).solve(quick).answer;
    return std::ranges::all_of(paired(theirs, ours, job), &Pair::may_be_equal) ? 1.0 : 0.0;
  });
  return result;
}

}  // namespace oddsmith::api
