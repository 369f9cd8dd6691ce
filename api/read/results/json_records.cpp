// The records of JSON: objects, alone or in lists, or a list for each column.
#include "api/read/json_reader.hpp"
#include "api/read/results/collector.hpp"
#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

bool is_list_of_records(const JsonValue& value) {
  const auto is_record = [](const JsonValue& item) {
    return item.kind == JsonKind::object || item.kind == JsonKind::string;
  };
  return value.kind == JsonKind::array && std::ranges::all_of(value.items, is_record) &&
         (is_among(name_key(value.key), "trials results rows data outcomes") ||
          (!value.items.empty() && value.items[0].kind == JsonKind::object));
}

// A list is as it would be typed.
std::string text_of(const JsonValue& value) {
  std::string text(value.kind == JsonKind::null ? "" : trimmed(value.text));
  for (const JsonValue& item : value.items) text += (text.empty() ? "" : ",") + item.text;
  return text;
}

class JsonSource {
 public:
  JsonSource(TextFile& file, Collector& collector)
      : file_(file), collector_(collector), words_(collector.vocabulary()) {}

  void add(const JsonValue& value) {
    if (collector_.is_full()) return;
    if (value.kind == JsonKind::array)
      file_.fail(value.line, R"(a trial should be an object, such as {"outcome": "wolves_win"})");
    if (const JsonValue* game = value.find("game"); game != nullptr && game->kind == JsonKind::string)
      file_.at(game->line, [&] { require_same_game(game->text); });
    if (is_columns(value)) return add_columns(value);
    const auto list = std::ranges::find_if(value.items, is_list_of_records);
    if (list == value.items.end()) return add_record(value);

    const auto outer = std::pair(stated_, trials_around_);
    for (const JsonValue& member : value.items) {
      if (&member != &*list) file_.at(member.line, [&] { state(member, *list); });
    }
    collector_.add_caption(list->key);
    for (const JsonValue& item : list->items) add(item);
    std::tie(stated_, trials_around_) = outer;
  }

 private:
  void require_same_game(const std::string& name) const {
    if (!words_.renaming.mentions("game") && words_.is_another_game(name))
      throw InputError(
          "the data are of another game, " + cited(name),
          {"check them against that game", "leave its name out with " + advice({"map", "game="})});
  }

  // Whether a value holds this measure, or its mean, at any depth.
  bool gives(const JsonValue& value, const std::string& measure) const {
    return words_.meaning(value.key).name == measure ||
           std::ranges::any_of(value.items, [&](const JsonValue& item) { return gives(item, measure); });
  }

  // What stands beside a list holds for each of its items.
  void state(const JsonValue& member, const JsonValue& list) {
    const auto [role, name] = words_.meaning(member.key);
    if (role >= Role::measure && !list.items.empty() && !gives(list.items[0], name)) {
      throw InputError(cited(member.key) + " stands beside the list of results, where it cannot be tested",
                       {"give it in each result", "leave it out with " + advice({"map", member.key + '='})});
    }
    if (member.kind == JsonKind::object && role != Role::left_out) {
      for (const JsonValue& inner : member.items) state(inner, list);
    } else if (role == Role::rule && collector_.lacks_rules()) {
      stated_.emplace_back(member.key, text_of(member));
    } else if (role == Role::rule && !text_of(member).empty()) {
      collector_.require_rule(member.key, text_of(member));
    } else if (member.kind == JsonKind::number && (role == Role::trials || role == Role::size)) {
      trials_around_ = read_count(member.text, DecimalMark::point);
      if (trials_around_ == list.items.size()) trials_around_.reset();  // each item is a trial
    } else {
      if (role == Role::unknown && member.is_scalar()) require_unrelated(member.key, words_);
      collector_.reading.leave_out(cited(member.key));
    }
  }

  // A list for each column, or an object by row numbers as pandas writes it. Measures alone in that second
  // form are histograms.
  bool is_columns(const JsonValue& value) const {
    if (value.items.empty() || value.items.front().is_scalar()) return false;
    const JsonValue& first = value.items.front();
    const auto is_column = [&](const JsonValue& member) {
      return member.kind == first.kind && !member.items.empty() &&
             std::ranges::all_of(member.items, &JsonValue::is_scalar) &&
             std::ranges::equal(member.items, first.items, {}, &JsonValue::key, &JsonValue::key);
    };
    const auto tells = [&](const JsonValue& member) {
      const bool is_known = words_.knows(member.key) || words_.outcome(member.items[0].text);
      return is_known && (member.kind == JsonKind::array ||
                          (is_histogram(member) && words_.role(member.key) != Role::measure));
    };
    return std::ranges::all_of(value.items, is_column) && std::ranges::any_of(value.items, tells);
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
    for (std::string& cell : record_.cells) cell.clear();
    record_.histograms.clear();
    record_.line = value.line;
    record_.trials_around = trials_around_;
    file_.at(value.line, [&] {
      if (value.is_scalar()) add_cell("outcome", value.text);
      const bool is_ours = value.find("format") != nullptr && value.find("counts") != nullptr;
      for (const JsonValue& member : value.items) is_ours ? add_own_member(member) : add_member(member);
      for (const auto& [name, text] : stated_) {
        if (value.find(name) == nullptr) add_cell(name, text);
      }
    });
    collector_.add(record_);
  }

  void add_cell(const std::string& name, std::string_view text) {
    const std::optional<std::size_t> column = collector_.column_for(name);
    if (!column) return;
    if (record_.cells.size() <= *column) record_.cells.resize(*column + 1);
    const bool differs = !record_.cells[*column].empty() && record_.cells[*column] != text;
    if (differs && words_.role(name) > Role::left_out) throw column_error(name, "is given twice");
    record_.cells[*column] = trimmed(text);
  }

  void add_member(const JsonValue& member) {
    if (member.is_scalar())
      return add_cell(member.key, member.kind == JsonKind::null ? "" : std::string_view(member.text));
    const Role role = words_.role(member.key);
    if (member.kind == JsonKind::array && role == Role::rule) {
      add_cell(member.key, text_of(member));
    } else if (member.kind == JsonKind::array || role == Role::left_out || is_histogram(member)) {
      add_list(member, role);
    } else {
      // A group, such as "counts" or "parameters". To leave out one of the counts would drop its trials.
      collector_.add_caption(member.key);
      for (const JsonValue& inner : member.items) {
        if ((role == Role::count || role == Role::outcome) && !collector_.lacks_rules() &&
            !words_.knows(inner.key))
          throw column_error(inner.key, "is no outcome of this game");
        add_member(inner);
      }
    }
  }

  void add_list(const JsonValue& list, Role role) {
    if (list.kind == JsonKind::object && (role == Role::measure || collector_.lacks_rules())) {
      Reading::Pairs& counts = record_.histograms.emplace_back(list.key, Reading::Pairs()).second;
      for (const JsonValue& count : list.items) counts.emplace_back(count.key, count.text);
    } else if (role != Role::left_out && words_.resembles(list.key) && !is_bookkeeping(list.key)) {
      throw column_error(list.key, "is a list that cannot be placed, and may be about the game");
    } else {
      collector_.reading.leave_out(cited(list.key));
    }
  }

  // The rules of a simulation are what is in question, so those that it states are no evidence. A game of the
  // user's own may call an outcome "trials" or "outcome". An apostrophe marks a mere name.
  void add_own_member(const JsonValue& member) {
    for (const JsonValue& inner : member.items) {
      if (member.key == "counts") add_cell(inner.key == "outcome" ? "'outcome" : inner.key, inner.text);
      if (member.key == "parameters" && collector_.reading.simulated.size() < 100)
        collector_.reading.simulated.emplace_back(inner.key, text_of(inner));
    }
    if (member.key == "histograms" || (member.key == "trials" && words_.role("trials") == Role::trials))
      add_member(member);
  }

  bool is_histogram(const JsonValue& object) const {
    return !object.items.empty() && std::ranges::all_of(object.items, [&](const JsonValue& count) {
      return count.is_scalar() &&
             (looks_like_number(count.key) || count.key == "inf" || count.key == "-inf") &&
             (!words_.outcome(count.key) || words_.role(object.key) == Role::measure);
    });
  }

  TextFile& file_;
  Collector& collector_;
  const Vocabulary& words_;
  Subject::Rules stated_;
  std::optional<std::uint64_t> trials_around_;
  Record record_;
};

}  // namespace

void collect_json(TextFile& file, Collector& collector) {
  JsonSource source(file, collector);
  read_json_records(file, [&](const JsonValue& record) { source.add(record); });
}

}  // namespace oddsmith::api
