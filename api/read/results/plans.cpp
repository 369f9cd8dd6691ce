// The plain plan takes each column for what its name says, or else its cells. What is left over is left out
// if that is safe, and otherwise refused. The other plans try the other meanings that a name may have.
#include "api/read/results/plans.hpp"

#include <set>

#include "api/read/results/figure.hpp"
#include "api/text/suggest.hpp"
#include "api/text/words.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

constexpr std::size_t most_plans = 32;

struct DataColumn {
  std::size_t position;
  std::string name;
  Meaning* meaning;  // in the plain plan
  bool is_said;      // the user gave it that meaning
  std::vector<std::string> cells{};

  Role role() const { return meaning->role; }
  void leave_out() const { *meaning = {Role::left_out}; }
  std::size_t distinct() const { return std::set(cells.begin(), cells.end()).size(); }

  long double finest_place(DecimalMark mark) const {
    long double finest = 1;
    for (const std::string& cell : cells) {
      const bool has_comma = mark != DecimalMark::point && holds_any(cell, ",");
      const auto plain = plain_number(cell, has_comma ? DecimalMark::comma : DecimalMark::point);
      if (plain) finest = std::min(finest, last_place(*plain));
    }
    return finest;
  }

  // -1 unless all are whole numbers, and none negative.
  double mean_count() const {
    double sum = 0;
    for (const std::string& cell : cells) {
      if (parse_integer(cell) < 0) return -1;
      sum += static_cast<double>(*parse_integer(cell));
    }
    return sum / static_cast<double>(cells.size());
  }
};

class Planner {
 public:
  Planner(const Heading& heading, std::span<const Record> head, const Vocabulary& words, bool has_trials)
      : heading_(heading), head_(head), words_(words), has_trials_(has_trials) {
    plain_.columns.resize(heading.names.size());
    for (std::size_t i = 0; i < heading.names.size(); ++i) {
      const std::string& name = heading.names[i];
      DataColumn& column = columns_.emplace_back(
          DataColumn{i, name, &plain_.columns[i], heading.are_given || words.renaming.mentions(name)});
      for (const Record& record : head)
        column.cells.push_back(i < record.cells.size() ? record.cells[i] : "");
      // pandas names its one column of counts 0, but also the first of any columns that have no names.
      if (name != "0" || column.is_said || std::ranges::count(heading.names, "1") == 0)
        *column.meaning = words.meaning(name);
      if (heading.are_given && name.starts_with("column ")) column.leave_out();
    }
  }

  std::vector<Plan> plans(bool rules_hold) {
    leave_out_row_numbers();
    find_outcome(rules_hold);
    find_sides(rules_hold);
    apply_caption();
    leave_out_repetitions();
    require_results();
    for (const DataColumn& column : having(Role::unknown)) leave_out_unknown(column);
    for (const DataColumn& column : columns_)
      plain_.last_places.push_back(column.role() == Role::mean ? column.finest_place(heading_.mark) : 1);
    plans_ = {plain_};
    for (const DataColumn& column : having(Role::size)) try_as_count_and_trials(column);
    add_guesses();
    for (Plan& plan : plans_) describe(plan);
    return plans_;
  }

 private:
  std::vector<DataColumn> having(Role role) const {
    std::vector<DataColumn> found;
    std::ranges::copy_if(columns_, std::back_inserter(found),
                         [&](const DataColumn& own) { return own.role() == role; });
    return found;
  }

  // A few rows may count up by chance, or as a sweep does. A measure may too, where it is a histogram's.
  void leave_out_row_numbers() {
    const bool are_trials =
        head_.size() >= 50 && !plain_.has(Role::amount) && !plain_.has_means() && !plain_.has_counts();
    for (const DataColumn& column : columns_) {
      const Role role = column.role();
      const bool is_unknown = role == Role::unknown && !words_.resembles(column.name);
      const bool may_number = is_unknown || (are_trials && (role == Role::rule || role == Role::trials)) ||
                              ((role == Role::size || role == Role::unknown) && head_.size() > 3) ||
                              (role == Role::count && head_.size() >= 10);
      if (may_number && !column.is_said && counts_up(column.cells)) column.leave_out();
    }
  }

  // Whatever its name, a column is the outcome if it alone names outcomes.
  void find_outcome(bool rules_hold) {
    const auto is_outcome = [&](const std::string& cell) { return words_.names_outcome(cell); };
    std::vector<DataColumn> found;
    for (const DataColumn& column : columns_) {
      const bool is_free = column.role() == Role::unknown || column.role() == Role::size ||
                           (column.role() == Role::rule && !rules_hold);
      if (is_free && !column.is_said && std::ranges::any_of(column.cells, is_outcome))
        found.push_back(column);
    }
    if (found.empty()) return;
    // pandas leaves a column's counts under its name.
    for (const DataColumn& column : having(Role::outcome)) {
      if (looks_like_number(column.cells[0]) && !words_.outcome(column.cells[0]))
        *column.meaning = {Role::size};
    }
    for (const DataColumn& column : found) column.leave_out();
    if (plain_.has_outcome()) return;
    const DataColumn& column = found[0];
    const std::string key = key_of(column.name);
    if (found.size() > 1)
      throw column_error(column.name, "and " + cited(found[1].name) + " both name outcomes", "outcome");
    if (holds_any(key, "los defeat beaten elimin dead die kill lynch first start"))
      refuse_as_winners(column.name);
    *column.meaning = {Role::outcome};
    if (!holds_any(key, "win won") && is_mere_side(column.cells[0])) mere_sides_ = &columns_[column.position];
  }

  // `wolves`, unlike `wolves won`, does not say how it went for them.
  bool is_mere_side(const std::string& name) const {
    const std::string_view ours = words_.renaming.ours(name);
    return !holds_any(key_of(ours), "win won") && !find_name(ours, words_.schema.outcomes);
  }

  [[noreturn]] static void refuse_as_winners(const std::string& name) {
    throw InputError(cited(name) + " names sides, but perhaps not the winners",
                     {"say " + advice({"map", name + "=loser"}), advice({"map", name + "=outcome"})});
  }

  // Under the caption `loser`, a side stands for the games that it lost.
  void apply_caption() {
    if (heading_.caption.empty()) return;
    for (const DataColumn& column : columns_) {
      const bool is_counted = column.role() == Role::amount && is_mere_side(column.name);
      if (!is_counted && &column != mere_sides_) continue;
      if (words_.role(heading_.caption) != Role::loser) refuse_as_winners(heading_.caption);
      const std::vector<std::string>& outcomes = words_.schema.outcomes;
      *column.meaning =
          is_counted
              ? Meaning{Role::amount, outcomes[words_.opposite(*find_name(column.meaning->name, outcomes))]}
              : Meaning{Role::loser};
    }
  }

  // `wolves` counts their wins beside `village`, and is a rule beside `wolves_win`.
  void find_sides(bool rules_hold) {
    const std::vector<DataColumn> sides = having(Role::side);
    const bool are_counts =
        !plain_.has_outcome() && !plain_.has(Role::amount) && (!sides.empty() || !rules_hold);
    for (const DataColumn& column : sides) {
      // In a printout that counts the wolves' wins, "1 wolf" is part of a title.
      const bool is_counted =
          std::ranges::count(plain_.columns, Meaning{Role::amount, column.meaning->name}) > 0;
      column.meaning->role = are_counts ? Role::amount : Role::unknown;
      if (!are_counts && is_counted && heading_.is_summary && !column.is_said) column.leave_out();
    }
    for (const DataColumn& column : having(Role::rule)) {
      const std::optional<std::size_t> outcome = words_.outcome(column.name);
      const bool may_be_survivors =
          plain_.has(Role::measure) && !heading_.is_summary && column.distinct() < head_.size();
      if (are_counts && outcome && !column.is_said && !may_be_survivors)
        *column.meaning = {Role::amount, words_.schema.outcomes[*outcome]};
    }
  }

  // A column is left out where another says the same, or says it more exactly.
  void leave_out_repetitions() {
    const auto holds_rates = [](const DataColumn& column) { return holds_any(column.cells[0], "% ."); };
    for (const DataColumn& column : columns_) {
      const Role role = column.role();
      const auto counts_it = [&](const DataColumn& other) {
        return *other.meaning == *column.meaning && !holds_rates(other);
      };
      const auto is_its_count = [&](const DataColumn& other) {
        return other.role() == Role::count && other.cells == column.cells;
      };
      if (role == Role::amount && mere_sides_ != nullptr) refuse_beside_sides(column);
      if ((role == Role::amount &&
           (plain_.has_outcome() || (holds_rates(column) && std::ranges::any_of(columns_, counts_it)))) ||
          (role == Role::size && column.distinct() > 1 && std::ranges::any_of(columns_, is_its_count)) ||
          (role == Role::loser && plain_.has(Role::outcome)) ||
          (role == Role::rate && !column.is_said && !plain_.has_outcome() && plain_.has(Role::amount)) ||
          (role == Role::rate && plain_.has(Role::count)))
        column.leave_out();
    }
    for (const DataColumn& column : columns_) {
      const bool may_repeat =
          std::set{Role::unknown, Role::left_out, Role::size, Role::trials}.contains(column.role());
      if (!may_repeat && std::ranges::count(plain_.columns, *column.meaning) > 1)
        throw column_error(column.name, "is given twice");
    }
  }

  void require_results() const {
    const std::string known = "The names known are " + joined(words_.names_known(), ", ");
    for (const DataColumn& column : having(Role::unknown)) {
      const std::string_view ours = words_.renaming.ours(column.name);
      const std::string hint = did_you_mean(ours, words_.names_known());
      if (column.is_said)
        throw InputError(cited(ours) + " names no outcome and no measure" +
                         (hint.empty() ? ". " + known : hint));
    }
    if (plain_.has_outcome() || plain_.has_means() || plain_.has(Role::amount) || plain_.has(Role::measure) ||
        !head_[0].histograms.empty())
      return;
    throw InputError(
        cited(joined(heading_.names, ", ")) + " names no outcome and no measure. " + known,
        {message("rename others with {map=THEIRS=OURS}"), message("name them all with {columns=NAME,...}")});
  }

  [[noreturn]] void refuse_beside_sides(const DataColumn& column) const {
    std::vector<Message> ways{"give the winners under `outcome`"};
    if (!plain_.has_counts() && !plain_.has(Role::size))
      ways.push_back("if it counts each side's wins, say " + advice({"map", column.name + "=count"}));
    ways.push_back("if they are the winners, say " + advice({"map", column.name + '='}));
    throw InputError(
        message("{} may say whether the side under {} won", cited(column.name), cited(mere_sides_->name)),
        ways);
  }

  // A column may be left out only if it resembles nothing of the game, and the rest needs no guess.
  void leave_out_unknown(const DataColumn& column) {
    column.leave_out();
    if (is_bookkeeping(column.name)) return;
    if (mere_sides_ != nullptr && (words_.resembles(column.name) || mere_sides_->distinct() < head_.size()) &&
        !holds_any(key_of(column.name), "mean average avg"))
      refuse_beside_sides(column);
    require_unrelated(column.name, words_);
    std::vector<std::string> missing = words_.schema.outcomes;
    for (const DataColumn& amount : having(Role::amount)) std::erase(missing, amount.meaning->name);
    const bool counts_give_trials = having(Role::amount).size() > 1 && !has_trials_ &&
                                    !plain_.has(Role::trials) && !plain_.has(Role::size);
    if (counts_give_trials && !missing.empty() && column.mean_count() > 0)
      throw column_error(column.name, "may count an outcome that has no count", missing[0]);
  }

  void add_plan(Plan plan, const DataColumn& column, Role role) {
    if (plans_.size() == most_plans || (role == Role::count && plan.has(Role::count))) return;
    plan.assumed = column.name;
    plan.assumes_counts = plan.assumes_counts || role == Role::count;
    plan.columns[column.position] = {role};
    plans_.push_back(std::move(plan));
  }

  // `n` or `games` may count a row's trials, or state those of the whole run. `wins` can only count.
  void try_as_count_and_trials(const DataColumn& column) {
    const bool has_results = (plain_.has_outcome() || plain_.has(Role::measure)) &&
                             !plain_.has(Role::amount) && !heading_.is_summary;
    const bool may_count = has_results && (!plain_.has(Role::rate) || column.distinct() != 1);
    for (const Plan& plan : std::exchange(plans_, {})) {
      if (may_count) add_plan(plan, column, Role::count);
      if (!may_count || plan.has(Role::count) || !holds_any(key_of(column.name), "win victor outcome"))
        add_plan(plan, column, Role::trials);
    }
  }

  // A name can mislead. `rounds` may be how long a game took, and no rule. `Days: 17736` may be a sum over
  // all the games. Where no result comes twice, pandas may have left their counts under any name.
  void add_guesses() {
    Plan guess = plans_[0];
    guess.is_guess = true;
    for (const DataColumn& column : having(Role::rule)) {
      if (!column.is_said && column.mean_count() >= 0 && column.distinct() > 1)
        add_plan(guess, column, Role::left_out);
    }
    std::vector<DataColumn> large = having(Role::measure);
    std::erase_if(large, [](const DataColumn& column) { return column.is_said || column.mean_count() < 10; });
    if (guess.has(Role::amount) || guess.has(Role::trials) || (has_trials_ && heading_.is_summary)) {
      for (const DataColumn& column : large) guess.columns[column.position].role = Role::total;
      if (!large.empty()) plans_.push_back(guess);
    } else if (!guess.has_counts() && head_.size() > 1) {
      for (const DataColumn& column : having(Role::left_out)) {
        if (!column.is_said && column.mean_count() > 0 && !counts_up(column.cells))
          add_plan(guess, column, Role::count);
      }
      if (!large.empty()) guess_counts_under_measure(guess, large.back());
    }
  }

  // groupby().count() repeats the counts under each measure, and value_counts() puts the values before them.
  void guess_counts_under_measure(Plan guess, const DataColumn& counts) {
    for (const DataColumn& column : having(Role::measure)) {
      if (column.cells == counts.cells) guess.columns[column.position] = {Role::left_out};
    }
    if (!guess.has_outcome() && !guess.has(Role::measure)) {
      if (counts.position == 0 || columns_[counts.position - 1].is_said ||
          columns_[counts.position - 1].role() != Role::left_out)
        return;
      guess.columns[counts.position - 1] = *counts.meaning;
    }
    add_plan(guess, counts, Role::count);
  }

  void describe(Plan& plan) const {
    for (const DataColumn& column : columns_) {
      const Meaning& own = plan.columns[column.position];
      const auto differs = [&](const Plan& other) { return other.columns[column.position] != own; };
      if (std::ranges::any_of(plans_, differs))
        plan.reading.options.push_back({"map", column.name + '=' + own.spelt()});
      if (own.role == Role::left_out) plan.reading.leave_out(cited(column.name));
      if (own.role != Role::left_out && (own != words_.meaning(column.name) || own.role == Role::loser))
        plan.reading.description += ", " + cited(column.name) + " as " + own.spelt();
    }
  }

  const Heading& heading_;
  std::span<const Record> head_;
  const Vocabulary& words_;
  bool has_trials_;
  Plan plain_;
  std::vector<DataColumn> columns_;
  const DataColumn* mere_sides_ = nullptr;  // the outcome, if nothing says that those sides won
  std::vector<Plan> plans_;
};

}  // namespace

std::vector<Plan> plans_for(const Heading& heading, std::span<const Record> head,
                            const Vocabulary& vocabulary, bool rules_hold, bool has_trials) {
  return Planner(heading, head, vocabulary, has_trials).plans(rules_hold);
}

void require_unrelated(const std::string& name, const Vocabulary& vocabulary) {
  const std::optional<std::string> likely = is_bookkeeping(name) ? std::nullopt : vocabulary.lookalike(name);
  if (likely) throw column_error(name, "is no name of this game, but looks like one", *likely);
}

InputError column_error(const std::string& name, const Message& problem, const std::string& likely) {
  const Message rename = likely.empty()
                             ? message("rename it with {map=THEIRS=OURS}")
                             : "if it is `" + likely + "`, say " + advice({"map", name + '=' + likely});
  return InputError(cited(name) + ' ' + problem,
                    {rename, "leave it out with " + advice({"map", name + '='})});
}

}  // namespace oddsmith::api
