#include "cli/matrix/question.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cli/matrix/sections.hpp"
#include "cli/write/figures.hpp"
#include "models/matrix/game.hpp"
#include "models/matrix/simulator.hpp"

namespace oddsmith::cli {
namespace {

// A fraction if it is short, else three significant digits.
std::string rough_cost(const Rational& cost) {
  constexpr std::size_t width = 19;
  const double nearest = to_double(cost);
  const bool is_short = bit_length(numerator(cost)) + denominator_bits(cost) < 3 * width;
  return is_short || !std::isnormal(nearest) ? in_brief(cost, width) : fmt::format("about {:.3g}", nearest);
}

std::vector<std::string> cost_remarks(const Matrix& payoffs, const Equilibrium& optimum, Side side) {
  const std::vector<Rational>& strategy = side == Side::row ? optimum.row : optimum.column;
  const std::vector<Rational> costs = matrix::option_costs(payoffs, optimum, side);
  std::vector<std::string> remarks(costs.size());
  for (std::size_t i = 0; i < costs.size(); ++i) {
    if (!strategy[i].is_zero()) continue;
    remarks[i] = "playing it would cost " + (costs[i].is_zero() ? "nothing" : rough_cost(costs[i]));
  }
  return remarks;
}

struct MatrixQuestion {
  std::shared_ptr<const matrix::Rules> rules;
  Guide guide;
  bool analyse;
  bool dot;
  std::vector<Rational> habits;  // empty without --against

  matrix::Solved solve(Query query) const {
    query.guide = guide;
    return matrix::solve(*rules, query);
  }

  Report report(const Query& query) const {
    auto [answer, optimum] = solve(query);
    const Matrix& payoffs = rules->payoffs;
    Report result{
        .answer = std::move(answer),
        .remarks = {cost_remarks(payoffs, optimum, Side::row), cost_remarks(payoffs, optimum, Side::column)}};
    if (analyse) result.sections.push_back(analysis_section(*rules, matrix::analyse(payoffs, optimum)));
    if (!habits.empty())
      result.sections.push_back(against_section(*rules, matrix::exploit(payoffs, optimum, habits)));
    if (dot) result.document = dot_graph(*rules, optimum);
    return result;
  }
};

}  // namespace

std::vector<Option> with_matrix_options(std::vector<Option> options) {
  options.insert(
      options.end(),
      {{.name = "analyse",
        .help = "also prove whether the optimum is unique, and find dominated options and symmetries",
        .is_rule = false,
        .adds_to_answer = true},
       {.name = "against",
        .type = Type::text,
        .placeholder = "MIX",
        .help = "also face a column player with known habits: uniform, or NAME=P,...",
        .is_rule = false,
        .adds_to_answer = true},
       {.name = "dot",
        .help = "instead of text: who beats whom, for Graphviz",
        .excludes = {"analyse", "against"},
        .is_rule = false,
        .adds_to_answer = true},
       {.name = "lp",
        .type = Type::choice,
        .help = "the floating-point guide, which changes the time taken and never the value",
        .fallback = "auto",
        .choices = {"auto", "glpk", "dense"},
        .is_rule = false}});
  return options;
}

Setup matrix_question(Parameters parameters, std::string title,
                      const std::shared_ptr<const matrix::Rules>& rules) {
  MatrixQuestion question{rules, parameters.choice<Guide>("lp"), parameters.has("analyse"),
                          parameters.has("dot")};
  if (parameters.has("against")) question.habits = parse_habits(parameters.text("against"), rules->columns);
  return {std::move(parameters), std::move(title), matrix::MatrixGame::schema(),
          [question](const Query& query) { return question.report(query); },
          [question](const Query& query) {
            return matrix::simulator(*question.rules, question.solve(query).optimum);
          }};
}

}  // namespace oddsmith::cli
