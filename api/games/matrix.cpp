#include <fmt/format.h>

#include "api/games/entry.hpp"
#include "api/games/matrix/findings.hpp"
#include "api/options/habits.hpp"
#include "api/read/matrix/matrix_file.hpp"
#include "api/text/typeset.hpp"
#include "models/matrix/game.hpp"
#include "models/matrix/rps.hpp"
#include "models/matrix/simulator.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

struct TitledMatrix {
  std::shared_ptr<const matrix::Rules> rules;
  std::string title;
  std::shared_ptr<const Reading> reading{};
};

struct MatrixQuestion {
  std::shared_ptr<const matrix::Rules> rules;
  Guide guide;
  bool analyse;
  bool as_graph;
  std::vector<Rational> habits{};  // empty if no opponent is given

  matrix::AnswerAndMixes solve(Query query) const {
    query.guide = guide;
    return matrix::solve(*rules, query);
  }

  Report report(const Query& query) const {
    auto [answer, optimum] = solve(query);
    const auto findings = std::make_shared<MatrixFindings>();
    findings->rules = rules;
    findings->optimum = std::move(optimum);
    if (analyse) findings->analysis = matrix::analyse(rules->payoffs, findings->optimum, query.monitor());
    if (!habits.empty()) findings->against = matrix::exploit(rules->payoffs, findings->optimum, habits);
    Report report{.answer = std::move(answer), .section = findings};
    report.with_odds = !rules->of_win_rates;  // in a match-up chart, each player wins half the games
    report.remarks = [findings](std::size_t s) {
      return findings->cost_remarks(s == 0 ? Side::row : Side::column);
    };
    if (as_graph) report.other_text = [findings] { return dot_graph(*findings->rules, findings->optimum); };
    return report;
  }
};

// What can be asked of any matrix.
class MatrixOptions {
 public:
  explicit MatrixOptions(OptionList& list) : list_(list) { list.exclude(dot_, {analyse_, against_}); }

  Setup set_up(Parameters parameters, TitledMatrix game) const {
    MatrixQuestion question{.rules = game.rules,
                            .guide = parameters[lp_],
                            .analyse = parameters[analyse_],
                            .as_graph = parameters[dot_]};
    if (parameters.has(against_)) question.habits = parse_habits(parameters[against_], game.rules->columns);
    return {.parameters = std::move(parameters),
            .title = std::move(game.title),
            .schema = matrix::MatrixGame::schema(),
            .solve = [question](const Query& query) { return question.report(query); },
            .simulator =
                [question](const Query& query) {
                  return matrix::simulator(*question.rules, question.solve(query).optimum);
                },
            .notes = game.reading ? game.reading->sentences() : std::vector<std::string>(),
            .reading = game.reading};
  }

 private:
  OptionList& list_;
  const Handle<bool> analyse_ =
      list_.flag({.name = "analyse",
                  .help = "also find how far the optimal mixes vary, dominated options and symmetries",
                  .purpose = Purpose::addition});
  const Handle<std::string> against_ = list_.text(
      {.name = "against",
       .placeholder = "MIX",
       .help = "also face a column player with known habits: uniform, or NAME=P,... in shares or counts",
       .purpose = Purpose::addition});
  const Handle<bool> dot_ = list_.flag(
      {.name = "dot", .help = "instead of text: who beats whom, for Graphviz", .purpose = Purpose::document});
  const ChoiceHandle<Guide> lp_ = list_.choice<Guide>(
      {.name = "lp",
       .help = "the floating-point guide, which changes the time taken and never the value",
       .by_default = "auto",
       .purpose = Purpose::method},
      {{"auto", Guide::automatic}, {"glpk", Guide::glpk}, {"dense", Guide::dense}});
};

class RpsEntry final : public GameEntry {
 public:
  RpsEntry()
      : GameEntry({.name = "rps",
                   .summary = "rock, paper, scissors and its relatives",
                   .example = "well --analyse",
                   .more_examples = {"lizard-spock --dot", "paley --size 7 --against 0=1/2,1=1/2"}}) {}

  Setup set_up(Parameters parameters) const override {
    return matrix_.set_up(parameters, matrix_of(parameters));
  }

 private:
  TitledMatrix matrix_of(const Parameters& parameters) const {
    const auto rules = std::make_shared<const matrix::Rules>(rules_of(parameters));
    if (parameters[variant_] == Variant::pennies)
      return {rules, "Matching pennies: the row player wins on a match"};
    return {rules, fmt::format("Rock, paper, scissors: {}, {}", to_text(parameters.at(variant_)),
                               counted(std::ssize(rules->rows), "option", "options"))};
  }

  enum class Variant : std::uint8_t { classic, well, mom_chocolate, lizard_spock, pennies, cyclic, paley };

  const ChoiceHandle<Variant> variant_ = choice<Variant>({.name = "variant",
                                                          .placeholder = "VARIANT",
                                                          .help = "the options, and who beats whom",
                                                          .by_default = "classic",
                                                          .positional = true},
                                                         {{"classic", Variant::classic},
                                                          {"well", Variant::well},
                                                          {"mom-chocolate", Variant::mom_chocolate},
                                                          {"lizard-spock", Variant::lizard_spock},
                                                          {"pennies", Variant::pennies},
                                                          {"cyclic", Variant::cyclic},
                                                          {"paley", Variant::paley}});
  const Handle<int> size_ =
      integer({.name = "size",
               .placeholder = "N",
               .help = "the number of options: odd for cyclic, and for paley a prime power that is 3 mod 4",
               .least = 1});
  const MatrixOptions matrix_{*this};

  matrix::Rules rules_of(const Parameters& parameters) const {
    const Variant variant = parameters[variant_];
    if (variant == Variant::cyclic) return matrix::cyclic_tournament(parameters[size_]);
    if (variant == Variant::paley) return matrix::paley_tournament(parameters[size_]);
    if (parameters.has(size_))
      throw NoGameError(message("{size} goes with `rps cyclic` or `rps paley`, not with {}",
                                to_text(parameters.at(variant_))));
    if (variant == Variant::well) return matrix::rps_with_well();
    if (variant == Variant::mom_chocolate) return matrix::rps_mom_chocolate();
    if (variant == Variant::lizard_spock) return matrix::rps_lizard_spock();
    return variant == Variant::pennies ? matrix::matching_pennies() : matrix::classic_rps();
  }
};

class MatrixEntry final : public GameEntry {
 public:
  MatrixEntry()
      : GameEntry({.name = "matrix",
                   .summary = "any zero-sum game of one simultaneous move",
                   .example = "data/examples/lighthouse.csv --analyse",
                   .more_examples = {"data/examples/fighters.csv --win-rates"}}) {}

  Setup set_up(Parameters parameters) const override {
    const Source source = parameters[file_];
    const TableHints hints{parameters[win_rates_],
                           parameters.optional(shape_),
                           parameters.optional(header_),
                           parameters.optional(names_),
                           parameters.optional(summary_rows_),
                           parameters.optional(summary_columns_)};
    std::string way = "matrix";
    for (const Option* option : Options{win_rates_, shape_, header_, names_, summary_rows_, summary_columns_})
      way += ',' + (parameters.has(option) ? to_text(parameters.at(option)) : "");
    const auto read = source.once(way, [&] {
      TextFile text(source);
      return read_matrix(text, hints);
    });
    const matrix::Rules& rules = read->rules;
    if (rules.of_win_rates) parameters.set(win_rates_, true);
    return matrix_.set_up(
        parameters,
        {.rules = {read, &rules},
         .title = fmt::format("{}: {}, {} by {}", rules.of_win_rates ? "Match-up chart" : "Matrix game",
                              source.label(), rules.rows.size(), rules.columns.size()),
         .reading = {read, &read->reading}});
  }

 private:
  const Handle<Source> file_ = file(
      {.name = "file",
       .placeholder = "FILE",
       .help = "what the column player pays the row player: a table, JSON, a .nfg file, or `a beats b` lines",
       .positional = true});
  const Handle<bool> win_rates_ =
      flag({.name = "win-rates", .help = "the cells are the row's chance to win: 55%, 0.55 or 6-4"});
  const ChoiceHandle<bool> header_ =
      choice<bool>({.name = "header", .help = "whether a table's first row names the columns"},
                   {{"yes", true}, {"no", false}});
  const ChoiceHandle<bool> names_ = choice<bool>(
      {.name = "names", .help = "whether its first column names the rows"}, {{"yes", true}, {"no", false}});
  const Handle<std::string> shape_ = choice({.name = "shape",
                                             .help = "the shape of a table that has several readings",
                                             .choices = table_shape_names(),
                                             .purpose = Purpose::method});
  const Handle<int> summary_rows_ = integer({.name = "summary-rows",
                                             .placeholder = "N",
                                             .help = "how many of its last rows only sum up the others",
                                             .least = 0,
                                             .purpose = Purpose::method});
  const Handle<int> summary_columns_ = integer({.name = "summary-columns",
                                                .placeholder = "N",
                                                .help = "how many of its last columns do",
                                                .least = 0,
                                                .purpose = Purpose::method});
  const MatrixOptions matrix_{*this};
};

}  // namespace

void add_matrix(Catalogue& catalogue) {
  catalogue.games.push_back(std::make_unique<RpsEntry>());
  catalogue.games.push_back(std::make_unique<MatrixEntry>());
}

}  // namespace oddsmith::api
