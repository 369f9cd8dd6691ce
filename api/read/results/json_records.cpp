#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "api/read/json_reader.hpp"
#include "api/read/results/collect.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

bool is_list_of_records(const JsonValue& value) {
  const auto is_record = [](const JsonValue& item) {
    return item.kind == JsonKind::object || item.kind == JsonKind::string;
  };
  const std::string key = name_key(value.key);
  return value.kind == JsonKind::array && std::ranges::all_of(value.items, is_record) &&
         (key == "trials" || key == "results" || key == "rows" || key == "data" || key == "outcomes");
}

class JsonSource {
 public:
  JsonSource(TextFile& file, Collector& collector) : file_(file), collector_(collector) {}

  void add(const JsonValue& value) {
    if (collector_.is_full()) return;
    if (value.kind == JsonKind::array)
      file_.fail(value.line, R"(a trial should be an object, such as {"outcome": "wolves_win"})");
    if (is_columns(value)) return add_columns(value);
    const auto list = std::ranges::find_if(value.items, is_list_of_records);
    if (list == value.items.end()) return add_record(value);

    const std::size_t outer = inherited_.size();
    const std::optional<std::uint64_t> outer_trials = trials_around_;
    for (const JsonValue& other : value.items) {
      if (other.kind == JsonKind::number && collector_.role_of(other.key) == Role::trials) {
        trials_around_ = file_.at(other.line, [&] { return read_count(other.text, DecimalMark::point); });
        if (trials_around_ == list->items.size()) trials_around_.reset();  // each item is a trial
      } else if (&other != &*list) {
        inherit(other);
      }
    }
    for (const JsonValue& item : list->items) add(item);
    while (inherited_.size() > outer) inherited_.pop_front();
    trials_around_ = outer_trials;
  }

 private:
  // A rule beside a list holds for each of its items.
  void inherit(const JsonValue& member) {
    if (member.is_scalar() && collector_.is_needed_rule(member.key)) {
      inherited_.push_front(&member);
    } else if (member.kind == JsonKind::object && name_key(member.key) == "parameters") {
      for (const JsonValue& inner : member.items) inherit(inner);
    } else {
      collector_.skip(cited(member.key));
    }
  }

  // A list for each column, or an object by row numbers as pandas writes it. Measures alone in that second
  // form are histograms.
  bool is_columns(const JsonValue& value) const {
    if (value.items.empty() || value.items.front().is_scalar()) return false;
    const JsonValue& first = value.items.front();
    const auto is_column = [&](const JsonValue& member) {
      return member.kind == first.kind && std::ranges::all_of(member.items, &JsonValue::is_scalar) &&
             std::ranges::equal(member.items, first.items, {}, &JsonValue::key, &JsonValue::key);
    };
    const auto tells = [&](const JsonValue& member) {
      if (!member.items.empty() && !looks_like_number(member.items.front().text) &&
          collector_.outcome_meant(member.items.front().text) &&
          (member.kind == JsonKind::array || is_histogram(member)))
        return true;
      return collector_.knows(member.key) &&
             (member.kind == JsonKind::array ||
              (is_histogram(member) && collector_.role_of(member.key) != Role::measure));
    };
    return std::ranges::all_of(value.items, is_column) && std::ranges::any_of(value.items, tells) &&
           (value.items.size() > 1 || !is_list_of_records(first));
  }

  void add_columns(const JsonValue& columns) {
    JsonValue row{.kind = JsonKind::object};
    for (std::size_t i = 0; i < columns.items.front().items.size() && !collector_.is_full(); ++i) {
      row.items.clear();
      for (const JsonValue& column : columns.items) row.items.emplace_back(column.items[i]).key = column.key;
      row.line = row.items.front().line;
      add_record(row);
    }
  }

  void add_record(const JsonValue& value) {
    names_.clear();
    cells_.clear();
    Record record{.cells = cells_, .line = value.line, .trials_around = trials_around_};
    file_.at(value.line, [&] {
      if (value.is_scalar()) add_cell("outcome", value);
      // The rules of a simulation are what is in question, so those that it states are no evidence.
      const bool is_ours = value.find("format") != nullptr && value.find("counts") != nullptr;
      for (const JsonValue& member : value.items) {
        is_ours ? add_own_member(member, record) : add_member(member, record);
      }
      if (cells_.empty() && record.histograms.empty()) throw InputError("there are no trials in this object");
      for (const JsonValue* const setting : inherited_) {
        if (!find_name(setting->key, names_)) add_cell(setting->key, *setting);
      }
      require_known_outcomes(value);
      collector_.expect(names_);
      collector_.add(record);
    });
  }

  void add_cell(std::string_view name, const JsonValue& value) {
    names_.emplace_back(name);
    cells_.emplace_back(value.kind == JsonKind::null ? "" : trimmed(value.text));
  }

  void add_member(const JsonValue& member, Record& record) {
    if (member.is_scalar()) {
      add_cell(member.key, member);
    } else if (member.kind == JsonKind::array) {
      collector_.skip(cited(member.key));
    } else if (is_histogram(member)) {
      Record::Counts& counts = record.histograms.emplace_back(member.key, Record::Counts{}).second;
      for (const JsonValue& count : member.items) counts.emplace_back(count.key, count.text);
    } else {
      // A group, such as "counts" or "parameters".
      for (const JsonValue& inner : member.items) add_member(inner, record);
    }
  }

  // A game of the user's own may call an outcome "trials" or "outcome". An apostrophe marks a mere name.
  void add_own_member(const JsonValue& member, Record& record) {
    if (member.key == "counts") {
      for (const JsonValue& count : member.items)
        add_cell(count.key == "outcome" ? "'outcome" : count.key, count);
    } else if (member.key == "histograms" ||
               (member.key == "trials" && collector_.role_of("trials") == Role::trials)) {
      add_member(member, record);
    }
  }

  bool is_histogram(const JsonValue& object) const {
    return !object.items.empty() && std::ranges::all_of(object.items, [&](const JsonValue& count) {
      return count.is_scalar() &&
             (looks_like_number(count.key) || count.key == "inf" || count.key == "-inf") &&
             !collector_.is_outcome(count.key);
    });
  }

  // Among the counts, a name can only be an outcome: to skip it would drop its trials.
  void require_known_outcomes(const JsonValue& value) const {
    const JsonValue* const counts = value.find("counts");
    if (counts == nullptr) return;
    for (const JsonValue& count : counts->items) collector_.require_outcome(count.key);
  }

  TextFile& file_;
  Collector& collector_;
  std::optional<std::uint64_t> trials_around_;
  std::deque<const JsonValue*> inherited_;  // the innermost first
  std::vector<std::string> names_;
  std::vector<std::string> cells_;
};

}  // namespace

void collect_json(TextFile& file, Collector& collector) {
  JsonSource source(file, collector);
  read_json_records(file, [&](const JsonValue& record) { source.add(record); });
}

}  // namespace oddsmith::api
