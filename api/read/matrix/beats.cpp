#include <algorithm>
#include <map>
#include <set>

#include "api/read/matrix/matrix_file.hpp"
#include "api/read/sniff.hpp"
#include "api/text/suggest.hpp"
#include "api/text/typeset.hpp"
#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

// Where a comment starts, if one does. "Team # 1" is a name.
std::size_t end_before_comment(std::string_view text) {
  std::size_t hash = text.find(" # ");
  while (hash != std::string_view::npos && text.find_first_of("0123456789", hash) == hash + 3)
    hash = text.find(" # ", hash + 1);
  return std::min({hash, text.find(" // "), text.size()});
}

// Without a list's bullet, a spreadsheet's quotes, a comment or a sentence's full stop.
std::string plain_sentence(std::string_view line) {
  std::string text = with_plain_spaces(trimmed(line));
  std::erase(text, '"');
  std::ranges::replace(text, '\t', ' ');
  for (const std::string_view bullet : {"- ", "* ", "• ", "– "}) {
    if (text.starts_with(bullet) && !text.substr(bullet.size()).starts_with("beats"))
      text.erase(0, bullet.size());
  }
  text.erase(end_before_comment(text));
  text.erase(text.find_last_not_of(".,; ") + 1);
  return text;
}

// The names of "rock, lizard, spock".
std::vector<std::string> listed_names(std::string list) {
  std::ranges::replace(list, ';', ',');
  std::vector<std::string> names = split(list, ',');
  for (std::string& name : names) name = std::string(trimmed(name));
  return names;
}

struct Sentence {
  std::string text;
  std::size_t line = 0;
  bool is_numbered = false;
  std::string verb{};  // empty if it has none
  std::vector<std::string> subjects{};
  std::vector<std::string> objects{};
};

// Whether a verb of one word or more, such as "fears" or "is beaten by", says that its subject loses.
bool means_losing(std::string_view verb) {
  const std::string key = name_key(verb);
  const auto starts_it = [&](std::string_view stem) { return key.starts_with(stem); };
  constexpr std::string_view stems =
      "lose lost fear dread succumb surrender submit yield concede capitulat vulnerable";
  return std::ranges::any_of(words_of(stems), starts_it) || key.ends_with("edby") || key.ends_with("enby") ||
         is_among(
             key,
             "< flees obeys serves feeds trails dies diesto falls fallsto bows bowsto weakto weakagainst");
}

// The verb is "beats", or a phrase for losing, or else the one word that has a word on either side with no
// comma between. Of several such words, it is the one in lower case: "Ice Golem cracks Stone Wall".
std::string_view verb_in(std::string_view text) {
  const std::string lower = ascii_lower(text) + ' ';
  for (const std::string_view verb : {" beats ", " beats:", " loses to ", " is beaten by "}) {
    if (const std::size_t at = lower.find(verb); at != std::string::npos)
      return text.substr(at + 1, verb.size() - 2);
  }
  std::vector<std::string_view> inner;
  const std::vector<std::string_view> words = words_of(text);
  for (std::size_t i = 1; i + 1 < words.size(); ++i) {
    if (!holds_any(words[i - 1].substr(words[i - 1].size() - 1), ", ;") && !holds_any(words[i], ", ;"))
      inner.push_back(words[i]);
  }
  if (inner.size() > 1) std::erase_if(inner, [](std::string_view word) { return case_folded(word) != word; });
  const bool is_verb =
      inner.size() == 1 &&
      !is_among(ascii_lower(inner[0]), "vs vs. v versus ties draws equals and or = - is <- <= to by");
  return is_verb ? inner[0] : "";
}

Sentence sentence_in(std::string_view line, std::size_t number) {
  Sentence sentence{plain_sentence(without_item_number(line)), number, without_item_number(line) != line};
  const std::string& text = sentence.text;
  const std::string_view verb = verb_in(text);
  if (verb.empty()) return sentence;
  const auto at = static_cast<std::size_t>(verb.data() - text.data());
  sentence.verb = case_folded(verb);
  sentence.subjects = listed_names(text.substr(0, at));
  sentence.objects = listed_names(text.substr(std::min(at + verb.size() + 1, text.size())));
  for (std::string& name : sentence.subjects) {
    if (name.ends_with(" also") || name.ends_with(" always")) name.erase(name.rfind(' '));
  }
  return sentence;
}

// "My little game" is built like "Fire melts Ice". Above a gap it is a title, unless it names known options.
bool is_list_title(TextFile& file, const Sentence& sentence) {
  const std::string lower = ' ' + ascii_lower(sentence.text);
  const auto has = [&](std::string_view part) { return lower.find(part) != std::string::npos; };
  if (has(" beats whom") || has(" beats what") || lower.starts_with(" who beats who")) return true;
  if (sentence.verb == "beats") return false;
  if (lower.ends_with(':')) return true;
  if (!file.peek(1).starts_with('\n') || (has(" beat ") && !has(" to beat "))) return false;
  if (sentence.verb.empty() || has(" to beat ")) return true;
  std::set<std::string> names;
  for (const std::string& line : split(file.peek(1 << 16).substr(0, 1 << 16), '\n')) {
    const Sentence later = sentence_in(trimmed(line), 0);
    for (const auto* list : {&later.subjects, &later.objects})
      std::ranges::transform(*list, std::inserter(names, names.end()), case_folded);
  }
  const std::size_t known =
      names.count(case_folded(sentence.subjects[0])) + names.count(case_folded(sentence.objects[0]));
  const std::size_t signs_of_rule = known + (sentence.verb.ends_with('s') ? 1 : 0);
  if (names.empty()) return false;
  if (names.contains(sentence.verb) || signs_of_rule == 0) return true;
  if (signs_of_rule > 1) return false;
  file.fail(sentence.line,
            cited(sentence.text) + " may be a title or a rule; start it with `# `, or use `beats`");
}

class Victories {
 public:
  explicit Victories(const TextFile& file) : file_(file) {}

  void add(const Sentence& sentence) {
    if (sentence.verb.empty())
      fail(cited(sentence.text) + " is not like `paper beats rock, spock`; a comment starts with `# `");
    if (sentence.verb != "beats") verbs_.try_emplace(sentence.verb, sentence.line);
    const std::string object = case_folded(sentence.objects[0]);
    const bool is_nobody = sentence.objects.size() == 1 && is_among(object, "nothing nobody none") &&
                           !positions_.contains(object);
    std::vector<std::size_t> subjects;
    for (const std::string& name : sentence.subjects) subjects.push_back(option(name, is_nobody));
    for (std::size_t i = is_nobody ? 1 : 0; i < sentence.objects.size(); ++i) {
      const std::size_t other = option(sentence.objects[i], false);
      for (const std::size_t own : subjects)
        means_losing(sentence.verb) ? record(other, own) : record(own, other);
    }
  }

  bool empty() const { return options_.empty(); }

  MatrixFile finish(Reading reading) const {
    std::vector<std::string> names;
    for (const Contender& option : options_) {
      require_no_slip(option);
      names.push_back(option.name.text);
      reading.row_names.push_back(option.name);
    }
    reading.column_names = reading.row_names;
    std::vector<std::string> verbs;
    for (const auto& [verb, line] : verbs_) {
      if (positions_.contains(verb))
        file_.fail(line, cited(verb) + " is an option, so this line has no verb; a comment starts with `# `");
      verbs.push_back(cited(verb) + (means_losing(verb) ? " as losing" : " as winning"));
    }
    if (!verbs.empty()) reading.notes.push_back(shortened("It takes " + listed(verbs) + '.', 400));
    trace_cells(reading, names.size(), names.size(), [&](std::size_t x, std::size_t y) {
      return Origin{{line_of(x, y)}, line_of(x, y) == 0 ? "" : "beats"};
    });
    return {matrix::contest(names, [&](std::size_t x, std::size_t y) { return line_of(x, y) != 0; }),
            std::move(reading)};
  }

 private:
  struct Contender {
    Origin name;
    std::string key;
    bool is_confirmed = false;         // by a second mention, or by "beats nothing"
    std::vector<std::size_t> lines{};  // where it is said to beat each other one, or 0
  };

  [[noreturn]] void fail(const Message& problem) const { file_.fail(file_.line(), problem); }

  // "Rock" at the start of a sentence is the "rock" at the end of another.
  std::size_t option(const std::string& name, bool is_confirmed) {
    if (name.empty()) fail("a name is missing; write a line such as `paper beats rock, spock`");
    const std::string lower = ascii_lower(name);
    const std::vector<std::string_view> words = words_of(lower);
    if (std::ranges::count(words, "beats") > 0) fail("write one `beats` on each line");
    if (words.size() > 1 &&
        is_among(words.back(), "never not cannot rarely seldom sometimes often usually only"))
      fail(cited(words.back()) + " does not say who wins; list only the sure wins, and other pairs draw");
    const auto [place, is_new] = positions_.try_emplace(case_folded(name), options_.size());
    if (is_new) options_.push_back({{{file_.line()}, name}, place->first});
    if (is_new) matrix::require_size(options_.size(), options_.size(), file_.place(file_.line()));
    options_[place->second].is_confirmed |= is_confirmed || !is_new;
    return place->second;
  }

  std::size_t line_of(std::size_t winner, std::size_t loser) const {
    return loser < options_[winner].lines.size() ? options_[winner].lines[loser] : 0;
  }

  void record(std::size_t winner, std::size_t loser) {
    const auto name = [&](std::size_t option) { return cited(options_[option].name.text); };
    if (winner == loser) fail(name(winner) + " cannot beat itself");
    if (const std::size_t line = line_of(loser, winner); line != 0)
      fail(message("{} beats {} here, but loses to it on line {}; keep one of the two", name(winner),
                   name(loser), line));
    options_[winner].lines.resize(options_.size());
    options_[winner].lines[loser] = file_.line();
  }

  // "salt and pepper" may be a name, but not where salt or pepper is one. Nor may "rokc" be, beside "rock".
  void require_no_slip(const Contender& option) const {
    const auto& [place, name] = option.name;
    const std::string key = ' ' + option.key;
    if (const std::size_t at = key.find(" and ");
        at != std::string::npos &&
        (positions_.contains(key.substr(1, at - 1)) || positions_.contains(key.substr(at + 5))))
      file_.fail(place, cited(name) + " could be one option or a list; separate options by commas alone");
    if (option.is_confirmed) return;
    const auto like = std::ranges::find_if(
        options_, [&](const Contender& other) { return is_typo_of(option.key, other.key); });
    if (like == options_.end()) return;
    file_.fail(place, message("{} is named only once, and is one letter from {}; correct it, or add the line "
                              "`{} beats nothing`",
                              cited(name), cited(like->name.text), name));
  }

  const TextFile& file_;
  std::vector<Contender> options_;
  std::map<std::string, std::size_t> positions_;
  std::map<std::string, std::size_t> verbs_;  // other than "beats", each with its first line
};

}  // namespace

MatrixFile read_beats(TextFile& file) {
  Victories victories(file);
  Reading reading{"beats", "a list of who beats whom"};
  bool is_numbered = false;
  while (const std::optional<std::string_view> line = file.next_line()) {
    const Sentence sentence = sentence_in(trimmed(*line), file.line());
    if (sentence.text.empty() || is_decoration(sentence.text) || sentence.text.starts_with("//")) continue;
    if (victories.empty() && is_list_title(file, sentence)) {
      reading.leave_out("line " + std::to_string(sentence.line) + ", " + cited(sentence.text));
      continue;
    }
    if (victories.empty()) is_numbered = sentence.is_numbered;
    victories.add(sentence);
    if (is_numbered != sentence.is_numbered)
      file.fail(file.line(),
                "only some lines are numbered; if a number is part of a name, put the name in quotes");
  }
  if (victories.empty()) file.fail(0, "no line is like `paper beats rock, spock`");
  return victories.finish(std::move(reading));
}

}  // namespace oddsmith::api
