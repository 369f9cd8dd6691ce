#include "api/ask/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "solver/error.hpp"
#include "solver/stats/fit.hpp"

namespace oddsmith::api {
namespace {

constexpr Limits quick_limits{.max_states = 200'000, .max_bytes = std::size_t{64} << 20};
// Where there are two players, a state may cost a linear program.
constexpr std::size_t quick_states_with_payoff = 5'000;

// Throws InputError if there is no such name.
std::size_t position_among(const std::string& name, const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw InputError(fmt::format("these rules have no {}", name));
  return found - names.begin();
}

// The same sample, with outcomes and measures numbered as in `to`.
Sample renumbered(const Sample& sample, const Schema& from, const Schema& to) {
  const auto column_for = [&](Column column) {
    return column >= from.measures.size() ? column : position_among(from.measures[column], to.measures);
  };
  const auto outcome_for = [&](std::int64_t outcome) {
    return static_cast<int>(position_among(from.outcomes[outcome], to.outcomes));
  };
  Sample moved{.trials = sample.trials, .payoffs = sample.payoffs};
  for (const Frequencies& histogram : sample.histograms) {
    Frequencies& copy = moved.histograms.emplace_back();
    for (const Column column : histogram.columns) copy.columns.push_back(column_for(column));
    const bool has_outcome = histogram.columns.front() == outcome_column;
    for (const auto& [old_key, entry] : histogram.entries) {
      Measures key = old_key;
      if (has_outcome && entry.count.least == 0 &&
          std::ranges::count(to.outcomes, from.outcomes[key[0]]) == 0)
        continue;
      if (has_outcome) key[0] = outcome_for(key[0]);
      copy.entries.emplace(std::move(key), entry);
    }
  }
  for (const auto& [column, mean] : sample.means) moved.means[column_for(column)] = mean;
  for (PayoffSeen& seen : moved.payoffs) {
    if (seen.outcome) seen.outcome = outcome_for(*seen.outcome);
  }
  return moved;
}

double p_value_under(const Neighbour& neighbour, const Evidence& evidence, const Job& job) {
  const Schema& schema = evidence.row->setup.schema;
  const Query query = quick_query(job.query, schema);
  const Setup setup = set_up(job.game, changed(evidence.row->rules, neighbour), query);
  const Sample sample = renumbered(*evidence.sample, schema, setup.schema);
  const Fit fit = test_fit(sample, setup.solve(query_to_test(sample, setup.schema, query)).answer);
  // To pass a weaker test is not to fit better.
  return fit.payoff_only && !evidence.payoff_only ? 0 : fit.p_value;
}

// Two spellings of one game differ only by rounding, and count as a tie.
std::pair<double, bool> rank_of(const Neighbour& neighbour) {
  const Type type = neighbour.option->type;
  return {-std::round(std::log(neighbour.p_value) * 1e6), type == Type::integer || type == Type::integers};
}

}  // namespace

// An option that went with the old choice, as `catch` does with the constant vote, goes with it.
Given changed(Given rules, const Neighbour& neighbour) {
  std::erase_if(rules, [&](const auto& rule) {
    const std::optional<Condition>& needs = rule.first->needs;
    return needs && needs->option == neighbour.option && !needs->is_met_by(neighbour.setting);
  });
  return with(std::move(rules), neighbour.option, neighbour.setting);
}

Query quick_query(Query query, const Schema& schema) {
  query.joint = true;
  query.distributions = false;
  query.limits.max_states = std::min(query.limits.max_states,
                                     schema.has_payoff ? quick_states_with_payoff : quick_limits.max_states);
  query.limits.max_bytes = std::min(query.limits.max_bytes, quick_limits.max_bytes);
  return query;
}

std::vector<Neighbour> neighbours_that_pass(const Job& job, const Parameters& asked, double alpha,
                                            const std::function<double(const Neighbour&)>& p_value) {
  std::vector<Neighbour> found;
  for (const Option* option : job.game.options()) {
    for (Setting& setting : neighbours(option, asked)) {
      Neighbour neighbour{option, std::move(setting)};
      try {
        neighbour.p_value = p_value(neighbour);
      } catch (const InputError&) {  // it is no game, or cannot give these data
      } catch (const LimitError&) {  // it is too slow
      }
      if (neighbour.p_value > alpha) found.push_back(std::move(neighbour));
    }
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Neighbour& a, const Neighbour& b) { return rank_of(a) < rank_of(b); });
  return found;
}

std::vector<Neighbour> better_fits(const Job& job, std::span<const Evidence> evidence, double alpha) {
  return neighbours_that_pass(
      job, evidence.front().row->setup.parameters, alpha, [&](const Neighbour& neighbour) {
        double least = 1;
        for (auto piece = evidence.begin(); piece != evidence.end() && least > alpha; ++piece)
          least =
              std::min(least, p_value_under(neighbour, *piece, job) * static_cast<double>(evidence.size()));
        return least;
      });
}

Message fits_text(const std::vector<Neighbour>& neighbours) {
  Message text;
  for (const auto& [option, setting, p_value] : neighbours) {
    if (!text.empty()) text += ", or ";
    if (setting == Setting(false)) text += "no ";
    text += option->mention(option->type == Type::flag ? "" : to_text(setting));
  }
  return text;
}

void write_better_fit(Document& document, const std::vector<Neighbour>& neighbours) {
  document.key("better_fit").begin_array(Spacing::one_line);
  for (const Neighbour& neighbour : neighbours)
    document.begin_object().key(neighbour.option->key()).setting(neighbour.setting).end();
  document.end();
}

}  // namespace oddsmith::api
