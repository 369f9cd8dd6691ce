#include "api/read/game/game_file.hpp"

#include <fmt/format.h>

#include <set>

#include "api/read/game/efg.hpp"
#include "api/read/game/state_reader.hpp"
#include "api/text/suggest.hpp"
#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

class GameReader {
 public:
  explicit GameReader(TextFile& file) : file_(file) {}

  graph::Rules read() && {
    stream_json(file_, [this](const JsonEvent& event) {
      if (event.depth < 2) on_outline(event);
      if (event.depth >= 2 && state_.add(event)) add_state(state_.root());
    });
    for (const char* key : {"format", "start", "states"}) {
      if (!keys_.contains(key))
        file_.fail(0, fmt::format(R"("{}" is missing; a game has "format": "{}", "start" and "states")", key,
                                  game_format));
    }
    require_all_states();
    rules_.schema = {names_.outcomes.values(), names_.measures.values(), true};
    rules_.schema.outcomes.emplace_back(never_ends);
    if (objective_) set_objective(objective_->first, objective_->second);
    return std::move(rules_);
  }

 private:
  static constexpr graph::Place nowhere = UINT32_MAX;

  // Where a state's name was first met.
  struct Reference {
    std::size_t line;
    graph::Place by;
  };

  void on_outline(const JsonEvent& event) {
    if (event.kind == JsonKind::end) return;
    if (event.depth == 0) {
      if (event.kind != JsonKind::object || !keys_.empty())
        file_.fail(event.line, "a game file must hold one JSON object");
      return;
    }
    const std::string key(event.key);
    if (!keys_.insert(key).second) file_.fail(event.line, fmt::format("the key '{}' is given twice", key));
    if (key == "format") {
      if (event.text == game_format) return;
      file_.fail(event.line,
                 fmt::format(R"(this version reads the format "{}", not "{:.40}")", game_format, event.text));
    } else if (key == "start") {
      if (event.kind != JsonKind::string && event.kind != JsonKind::number)
        file_.fail(event.line, R"("start" must be a state's name)");
      rules_.start = names_.states.number(std::string(event.text));
      note_references({event.line, nowhere});
    } else if (key == "objective") {
      if (event.kind != JsonKind::string) file_.fail(event.line, R"("objective" must be a measure's name)");
      objective_ = {std::string(event.text), event.line};
    } else if (key != "states") {
      file_.fail(event.line, unknown_key(key, {"format", "start", "objective", "states"}));
    } else if (event.kind != JsonKind::object) {
      file_.fail(event.line, R"("states" must be an object, with a member for each state)");
    }
  }

  void set_objective(const std::string& name, std::size_t line) {
    if (!names_.measures.find(name)) {
      file_.fail(line, fmt::format("the objective is '{}', but no state counts such a measure{}", name,
                                   did_you_mean(name, rules_.schema.measures)));
    }
    rules_.schema.objective = name;
  }

  void add_state(const JsonValue& json) {
    if (json.key.empty()) file_.fail(json.line, "a state has an empty name");
    const graph::Place place = names_.states.number(json.key);
    graph::State state;
    try {
      if (place < rules_.states.size() && !rules_.states[place].name.empty())
        throw InputError("it is named twice");
      state = read_state(json, names_);
    } catch (Error& error) {
      error.prepend(message("{}: state '{}': ", file_.place(json.line), json.key));
      throw;
    }
    state.name = json.key;
    note_references({json.line, place});
    rules_.states[place] = std::move(state);
  }

  void note_references(Reference reference) {
    references_.resize(names_.states.size(), reference);
    rules_.states.resize(names_.states.size());
  }

  void require_all_states() const {
    for (graph::Place place = 0; place < rules_.states.size(); ++place) {
      if (!rules_.states[place].name.empty()) continue;
      std::vector<std::string> known;
      for (std::size_t i = 0; i < std::min<std::size_t>(rules_.states.size(), 10'000); ++i) {
        if (!rules_.states[i].name.empty()) known.push_back(rules_.states[i].name);
      }
      const auto [line, by] = references_[place];
      const std::string& name = names_.states[place];
      file_.fail(line,
                 fmt::format("{} '{}', but there is no such state{}",
                             by == nowhere ? "the start is" : "state '" + names_.states[by] + "' leads to",
                             name, did_you_mean(name, known)));
    }
  }

  TextFile& file_;
  graph::Rules rules_;  // a state has its name once it has been read
  GameNames names_;
  std::vector<Reference> references_;
  std::set<std::string> keys_;
  std::optional<std::pair<std::string, std::size_t>> objective_;  // and its line
  JsonTree state_;                                                // the one being read
};

}  // namespace

GameFile read_game(TextFile& file) {
  return trimmed(file.peek(1024)).starts_with("EFG") ? read_efg(file) : GameFile{GameReader(file).read()};
}

}  // namespace oddsmith::api
