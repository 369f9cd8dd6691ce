#include "api/read/results/vocabulary.hpp"

#include <algorithm>
#include <array>

#include "api/text/suggest.hpp"
#include "api/text/typeset.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

constexpr std::string_view verbs_of_winning = "wins win won victories victory";

// The key without the first of these words that starts it or ends it.
std::string without_affix(std::string key, std::string_view prefixes, std::string_view suffixes) {
  for (const std::string_view word : words_of(prefixes)) {
    if (key.size() > word.size() && key.starts_with(word)) return key.substr(word.size());
  }
  for (const std::string_view word : words_of(suffixes)) {
    if (key.size() > word.size() && key.ends_with(word)) return key.substr(0, key.size() - word.size());
  }
  return key;
}

std::string without_mean(const std::string& key) {
  return without_affix(key, "meanof averageof averagenumberof mean average avg", "mean average avg");
}

std::string winner_in(std::string_view name) { return without_affix(key_of(name), "", verbs_of_winning); }

// The first name of each is the one that the manual uses.
constexpr std::array<std::pair<Role, std::string_view>, 6> names_of_roles{{
    {Role::outcome, "outcome outcomes winner winners result victor winningside winningteam wonby"},
    {Role::loser, "loser losers losingside losingteam defeated beaten lostby"},
    {Role::count, "count counts frequency freq sumofcount"},
    {Role::rate, "rate rates probability proportion share percent percentage pct % winrate win%"},
    {Role::trials, "trials"},
    {Role::size, "n size all iterations victories times occurrences tally num number cnt 0"},
}};

Role role_named(const std::string& key) {
  if (key.starts_with("countof") || key.starts_with("countaof")) return Role::count;
  for (const auto& [role, names] : names_of_roles) {
    if (is_among(key, names)) return role;
  }
  // "Total games played"
  const std::string rest = without_affix(key, "grand totalnumberof total numberof num n #", "");
  const std::string noun = without_affix(rest, "", "played simulated count run total");
  const bool is_size =
      is_among(noun, "games game trials battles runs simulations sims samples matches wins total");
  return is_size && key != "game" ? Role::size : Role::unknown;
}

}  // namespace

std::string key_of(std::string_view name) {
  const std::size_t last = name.find_last_not_of(".,:;!? ");
  return name_key(last == std::string_view::npos ? name : name.substr(0, last + 1));
}

std::pair<std::string, std::string> split_at_equals(std::string_view pair, const Message& usage) {
  const std::size_t equals = pair.rfind('=');
  if (equals == std::string_view::npos || equals == 0 || pair.find(',', pair.find('=')) < equals)
    throw InputError(message("{}, separated by spaces, not {}", usage, cited(pair)));
  return {std::string(trimmed(pair.substr(0, equals))), std::string(trimmed(pair.substr(equals + 1)))};
}

Renaming::Renaming(const std::vector<std::string>& pairs) {
  for (const std::string& pair : pairs) {
    const auto [theirs, ours] = split_at_equals(pair, message("{map} takes pairs such as winner=outcome"));
    if (ours_.try_emplace(key_of(theirs), ours).first->second != ours)
      throw InputError(message("{map} renames {} twice", cited(theirs)));
  }
}

std::string_view Renaming::ours(std::string_view theirs) const {
  const auto found = ours_.empty() ? ours_.end() : ours_.find(key_of(theirs));
  return found == ours_.end() ? theirs : found->second;
}

std::optional<std::size_t> find_name(std::string_view name, const std::vector<std::string>& names) {
  // Our CSV spells out control codes, and puts an apostrophe before what a spreadsheet would run.
  const std::string_view unguarded = name.substr(name.starts_with('\'') ? 1 : 0);
  const auto is_in_csv = [&](const std::string& ours) {
    return trimmed(printable(ours)) == trimmed(unguarded);
  };
  auto found = std::ranges::find(names, name);
  if (found == names.end() && holds_any(name, "' \\")) found = std::ranges::find_if(names, is_in_csv);
  if (found == names.end() && !name.empty()) found = std::ranges::find(names, name_key(name), name_key);
  if (found == names.end() && !name.empty()) found = std::ranges::find(names, key_of(name), key_of);
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

std::string Meaning::spelt() const {
  for (const auto& [own, names] : names_of_roles) {
    if (own == role) return std::string(words_of(names)[0]);
  }
  return (role == Role::mean ? "mean_" : "") + (role == Role::total ? "total_" + name : name);
}

Meaning Vocabulary::meaning(std::string_view name) const {
  const std::string_view ours = renaming.ours(name);
  if (ours.empty()) return {name.empty() ? Role::unknown : Role::left_out};
  // A game of the user's own may have a measure named `count`, but `outcome` always holds the outcome.
  if (ours == "outcome") return {Role::outcome};
  const auto measure = [&](Column of) { return of == payoff_column ? "payoff" : schema.measures[of]; };
  if (const auto of = column(ours)) return {Role::measure, measure(*of)};
  if (const auto of = find_name(ours, schema.outcomes)) return {Role::amount, schema.outcomes[*of]};
  if (const auto of = find_name(ours, rules)) return {Role::rule, rules[*of]};
  const std::string key = key_of(ours);
  if (key == "firstoutcome" && !schema.outcomes.empty()) return {Role::amount, schema.outcomes[0]};
  if (const Role role = role_named(key); role != Role::unknown) return {role};
  const std::string summed = without_affix(key, "sumof totalof sum total", "sum total");
  if (const auto of = column(without_affix(without_mean(key), "", "pergame perbattle")))
    return {Role::mean, measure(*of)};
  if (const auto of = column(summed)) return {Role::total, measure(*of)};
  const std::string counted =
      without_affix(summed, "numberof", "rate count percentage percent pct % probability prob share");
  const std::optional<std::size_t> of = outcome(counted);
  if (!of) return {};
  const std::string& full = schema.outcomes[*of];
  if (winner_in(counted) != counted || counted.starts_with(key_of(full))) return {Role::amount, full};
  return counted == key ? Meaning{Role::side, full} : Meaning{};
}

std::optional<std::size_t> Vocabulary::outcome(std::string_view value) const {
  value = renaming.ours(value);
  if (const std::optional<std::size_t> exact = find_name(value, schema.outcomes)) return exact;
  const std::string side = without_affix(winner_in(value), "the", "");
  const auto is_meant = [&](const std::string& name) {
    const std::string winner = winner_in(name);
    return side == winner || side == winner + 's' || (sides.contains(name) && is_among(side, sides.at(name)));
  };
  if (side.empty() || std::ranges::count_if(schema.outcomes, is_meant) != 1) return std::nullopt;
  return std::ranges::find_if(schema.outcomes, is_meant) - schema.outcomes.begin();
}

std::optional<std::string> Vocabulary::lookalike(std::string_view name) const {
  const std::string key = key_of(name);
  if (holds_any(key, "win won lose lost loss victor defeat success") || is_among(key, "w l tie ties tied") ||
      outcome(name))
    return nearest_name(name, names_known());
  const std::string noun = without_mean(key);
  const auto is_near = [&](const std::string& known) {
    const std::string ours = key_of(known);
    return (ours.size() > 3 && holds_any(noun, ours)) || (noun.size() > 2 && ours.starts_with(noun)) ||
           is_typo_of(noun, ours);
  };
  // pandas' agg() names a column by its statistic alone.
  const bool is_statistic = is_among(key, "mean average avg sum");
  for (const std::string& measure : schema.measures) {
    if (is_statistic || is_near(measure))
      return (key == "sum" ? "total_" : (holds_any(key, "mean average avg") ? "mean_" : "")) + measure;
  }
  for (const std::vector<std::string>& names : {rules, names_known()}) {
    if (const auto near = std::ranges::find_if(names, is_near); near != names.end()) return *near;
  }
  return is_statistic ? std::optional<std::string>("") : std::nullopt;
}

std::size_t Vocabulary::opposite(std::size_t outcome) const {
  std::vector<std::size_t> winners;
  for (std::size_t of = 0; of < schema.outcomes.size(); ++of) {
    if (winner_in(schema.outcomes[of]) != key_of(schema.outcomes[of])) winners.push_back(of);
  }
  if (winners.size() != 2)
    throw InputError("in this game, the loser does not tell the outcome", {"give `outcome`"});
  return std::ranges::count(winners, outcome) > 0 ? winners[0] + winners[1] - outcome : outcome;
}

std::optional<Column> Vocabulary::column(std::string_view measure) const {
  return schema.has_payoff && key_of(measure) == "payoff" ? payoff_column
                                                          : find_name(measure, schema.measures);
}

std::vector<std::string> Vocabulary::names_known() const {
  std::vector<std::string> names = {"outcome", "count", "rate", "trials"};
  if (schema.has_payoff) names.emplace_back("payoff");
  names.insert(names.end(), schema.measures.begin(), schema.measures.end());
  names.insert(names.end(), schema.outcomes.begin(), schema.outcomes.end());
  return names;
}

bool is_bookkeeping(std::string_view name) {
  const std::string key = key_of(name);
  const std::string noun = without_affix(key, "", "id number no index #");
  const bool is_statistic =
      without_affix(key, "max min std median longest shortest", "max min std median stderr") != key;
  const bool is_of_program =
      holds_any(key, "seed second time elapsed duration date started version thread worker unnamed");
  return is_statistic || (is_of_program && !holds_any(key, "win won los")) ||
         is_among(
             noun,
             "game trial run battle match sim simulation iteration batch episode index id i ms secs took");
}

}  // namespace oddsmith::api
