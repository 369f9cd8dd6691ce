#include "api/read/matrix/beats.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <unordered_map>

#include "api/read/sniff.hpp"
#include "api/text/suggest.hpp"
#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

// The length of "12. " or "12) " at the start, or 0.
std::size_t line_number_in(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const std::string_view rest = text.substr(digits);
  const bool is_marked = rest.starts_with(". ") || rest.starts_with(") ") || rest.starts_with(".\t");
  return digits > 0 && is_marked ? digits + 2 : 0;
}

bool asks_who_beats_whom(std::string_view sentence) {
  const std::string lower = ascii_lower(sentence);
  return lower.starts_with("who beats wh") || lower.starts_with("what beats wh") ||
         lower.find(" who beats whom") != std::string::npos;
}

// Where a comment starts, if one does. "Team # 1" is a name.
std::size_t end_before_comment(std::string_view text) {
  std::size_t hash = text.find(" # ");
  while (hash != std::string_view::npos && text.find_first_of("0123456789", hash) == hash + 3)
    hash = text.find(" # ", hash + 1);
  return std::min({hash, text.find(" // "), text.size()});
}

// Without a list's bullet, a spreadsheet's quotes, a comment or a sentence's full stop.
std::string plain_sentence(std::string_view line) {
  std::string text(trimmed(line));
  std::erase(text, '"');
  std::ranges::replace(text, '\t', ' ');
  constexpr std::string_view no_break_space = "\u00A0";
  for (std::size_t at = 0; (at = text.find(no_break_space, at)) != std::string::npos;) {
    text.replace(at, no_break_space.size(), " ");
  }
  for (const std::string_view bullet : {"- ", "* ", "• ", "– "}) {
    if (text.starts_with(bullet) && !text.substr(bullet.size()).starts_with("beats"))
      text.erase(0, bullet.size());
  }
  text.erase(end_before_comment(text));
  text.erase(text.find_last_not_of(".,; ") + 1);
  return text;
}

// The names of "rock, lizard, spock".
std::vector<std::string_view> listed_names(std::string_view list) {
  std::vector<std::string_view> names;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find_first_of(",;", start), list.size());
    names.push_back(list.substr(start, end - start));
    start = end + 1;
  }
  return names;
}

struct Victory {
  std::string_view winners;
  std::string_view verb;
  std::string_view losers;
};

// Words that plainly do not say that the first wins.
bool denies_victory(std::string_view verb) {
  constexpr std::array<std::string_view, 14> words = {
      "vs", "vs.", "v", "versus", "ties", "draws", "loses", "equals", "and", "or", "=", "<", "-", "is"};
  return std::ranges::count(words, ascii_lower(verb)) > 0;
}

// A verb has a word on either side, with no comma between. Of several such words, it is the only one that
// starts in lower case: "Ice Golem cracks Stone Wall".
std::optional<std::string_view> other_verb(std::string_view sentence) {
  std::vector<std::string_view> inner;
  for (const std::string_view item : listed_names(sentence)) {
    const std::vector<std::string_view> words = words_of(item);
    if (words.size() > 2) inner.insert(inner.end(), words.begin() + 1, words.end() - 1);
  }
  if (inner.size() > 1) std::erase_if(inner, [](std::string_view word) { return case_folded(word) != word; });
  return inner.size() == 1 && !denies_victory(inner[0]) ? std::optional(inner[0]) : std::nullopt;
}

std::optional<Victory> victory_in(std::string_view sentence) {
  const std::string lower = ascii_lower(sentence) + ' ';
  const std::size_t beats = std::min(lower.find(" beats "), lower.find(" beats:"));
  if (beats != std::string::npos)
    return Victory{sentence.substr(0, beats), "beats", sentence.substr(std::min(beats + 7, sentence.size()))};
  const std::optional<std::string_view> verb = other_verb(sentence);
  if (!verb) return std::nullopt;
  const auto start = static_cast<std::size_t>(verb->data() - sentence.data());
  return Victory{sentence.substr(0, start), *verb, sentence.substr(start + verb->size())};
}

// The names in the lines to come, as far as they are at hand.
std::set<std::string> names_ahead(TextFile& file) {
  constexpr std::size_t bytes = std::size_t{64} << 10;
  std::set<std::string> names;
  for (const std::string& line : split(file.peek(bytes).substr(0, bytes), '\n')) {
    const std::string sentence = plain_sentence(trimmed(line).substr(line_number_in(trimmed(line))));
    const Victory victory = victory_in(sentence).value_or(Victory{});
    for (const std::string_view list : {victory.winners, victory.losers}) {
      for (const std::string_view name : listed_names(list)) names.insert(case_folded(trimmed(name)));
    }
  }
  return names;
}

// "My little game" is built like "Fire melts Ice". Above a gap it is a title, unless it names known options.
bool is_list_title(TextFile& file, const std::string& sentence, std::vector<Message>& notes) {
  const std::optional<Victory> victory = victory_in(sentence);
  if (asks_who_beats_whom(sentence)) return true;
  if (victory && victory->verb == "beats") return false;
  if (sentence.ends_with(':')) return true;
  if (!file.peek(1).starts_with('\n')) return false;
  // "big cats beat mice" is a rule, though its verb cannot be told.
  const std::string lower = ascii_lower(sentence);
  if (!victory)
    return lower.find(" beat ") == std::string::npos || lower.find(" to beat ") != std::string::npos;
  const std::set<std::string> names = names_ahead(file);
  const auto is_known = [&](std::string_view list) {
    return names.contains(case_folded(trimmed(listed_names(list).front())));
  };
  if (is_known(victory->verb) || lower.find(" to beat ") != std::string::npos) return true;
  const bool knows_winner = is_known(victory->winners);
  const bool knows_loser = is_known(victory->losers);
  if ((knows_winner && knows_loser) || victory->verb == "beat" || names.size() <= 1) return false;
  if (knows_winner || knows_loser || victory->verb.ends_with('s'))
    notes.push_back(
        message("{} is read as a title; if it is a rule, write it with `beats`", cited(sentence)));
  return true;
}

class Victories {
 public:
  explicit Victories(const TextFile& file) : file_(file) {}

  void add(const Victory& victory) {
    if ((' ' + ascii_lower(victory.losers) + ' ').find(" beats ") != std::string::npos)
      fail("write one `beats` on each line");
    if (victory.verb != "beats") verbs_.try_emplace(case_folded(victory.verb), file_.line());
    std::vector<std::size_t> winners;
    for (std::string_view name : listed_names(victory.winners)) {
      if (ascii_lower(name).ends_with(" also")) name.remove_suffix(5);
      winners.push_back(option(name));
    }
    if (names_nobody(victory.losers)) return;
    for (const std::string_view name : listed_names(victory.losers)) {
      const std::size_t loser = option(name);
      for (const std::size_t winner : winners) record(winner, loser);
    }
  }

  bool empty() const { return names_.empty(); }

  matrix::Rules rules(std::vector<Message>& notes) const {
    require_no_hidden_list();
    note_verbs(notes);
    note_strays(notes);
    return matrix::contest(names_, [&](std::size_t x, std::size_t y) { return line_of(x, y) != 0; });
  }

 private:
  [[noreturn]] void fail(const Message& problem) const { file_.fail(file_.line(), problem); }

  bool names_nobody(std::string_view losers) const {
    const std::string name = case_folded(trimmed(losers));
    return (name == "nothing" || name == "nobody" || name == "none") && !positions_.contains(name);
  }

  // "Rock" at the start of a sentence is the "rock" at the end of another.
  std::size_t option(std::string_view name) {
    name = trimmed(name);
    if (name.empty()) fail("a name is missing; write a line such as `paper beats rock, spock`");
    const auto [place, is_new] = positions_.try_emplace(case_folded(name), names_.size());
    if (is_new) {
      names_.emplace_back(name);
      first_lines_.push_back(file_.line());
      lines_.emplace_back();
      mentions_.push_back(0);
      matrix::require_size(names_.size(), names_.size(), file_.place(file_.line()));
    }
    ++mentions_[place->second];
    return place->second;
  }

  std::size_t line_of(std::size_t winner, std::size_t loser) const {
    return loser < lines_[winner].size() ? lines_[winner][loser] : 0;
  }

  void record(std::size_t winner, std::size_t loser) {
    if (winner == loser) fail(fmt::format("{} cannot beat itself", cited(names_[winner])));
    if (const std::size_t line = line_of(loser, winner); line != 0) {
      fail(fmt::format("{} beats {} here, but loses to it on line {}; keep one of the two",
                       cited(names_[winner]), cited(names_[loser]), line));
    }
    lines_[winner].resize(names_.size());
    lines_[winner][loser] = file_.line();
  }

  // "salt and pepper" may be a name, but not where salt or pepper is one.
  void require_no_hidden_list() const {
    constexpr std::string_view joint = " and ";
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const std::string name = ' ' + case_folded(names_[i]);
      const std::size_t at = name.find(joint);
      if (at == std::string::npos) continue;
      if (positions_.contains(name.substr(1, at - 1)) ||
          positions_.contains(name.substr(at + joint.size()))) {
        file_.fail(first_lines_[i],
                   fmt::format("{} could be one option or a list; separate options by commas alone",
                               cited(names_[i])));
      }
    }
  }

  void note_verbs(std::vector<Message>& notes) const {
    std::vector<std::string> shown;
    for (const auto& [verb, line] : verbs_) {
      if (positions_.contains(verb))
        file_.fail(line, cited(verb) + " is an option, so this line has no verb; a comment starts with `# `");
      if (shown.size() < most_noted) shown.push_back(cited(verb));
    }
    if (shown.empty()) return;
    notes.emplace_back(fmt::format("read as `beats`: {}{}", fmt::join(shown, ", "),
                                   verbs_.size() > shown.size() ? " and more" : ""));
  }

  // A typo or a remark makes an option that is named once.
  void note_strays(std::vector<Message>& notes) const {
    std::size_t noted = 0;
    for (std::size_t i = 0; i < names_.size() && noted < most_noted; ++i) {
      if (mentions_[i] > 1) continue;
      std::vector<std::string> others = names_;
      std::erase(others, names_[i]);
      std::string hint = names_[i].size() > 3 ? did_you_mean(names_[i], others) : "";
      const std::string_view first_word = words_of(names_[i]).front();
      if (hint.empty() && first_word != names_[i] && positions_.contains(case_folded(first_word)))
        hint = fmt::format("; did you mean {}?", cited(first_word));
      if (!lines_[i].empty() && hint.empty()) continue;
      ++noted;
      notes.push_back(message("{} is named only on line {}{}, but counts as an option{}", cited(names_[i]),
                              first_lines_[i], lines_[i].empty() ? " and beats nothing" : "",
                              hint.empty() ? "; a remark starts with ` # `" : hint));
    }
  }

  static constexpr std::size_t most_noted = 20;

  const TextFile& file_;
  std::map<std::string, std::size_t> verbs_;  // other than "beats", each with its first line
  std::vector<std::size_t> mentions_;
  std::vector<std::string> names_;
  std::vector<std::size_t> first_lines_;
  std::unordered_map<std::string, std::size_t> positions_;
  std::vector<std::vector<std::size_t>> lines_;  // where it says that one beats another, or 0
};

}  // namespace

matrix::Rules read_beats(TextFile& file, std::vector<Message>& notes) {
  Victories victories(file);
  bool is_numbered = false;
  while (const std::optional<std::string_view> line = file.next_line()) {
    const std::size_t number = line_number_in(trimmed(*line));
    const std::string sentence = plain_sentence(trimmed(*line).substr(number));
    if (sentence.empty() || is_decoration(sentence) || sentence.starts_with("//")) continue;
    if (victories.empty()) {
      if (is_list_title(file, sentence, notes)) continue;
      is_numbered = number > 0;
    }
    const std::optional<Victory> victory = victory_in(sentence);
    if (!victory) {
      file.fail(file.line(),
                fmt::format("{} is not like `paper beats rock, spock`; a comment starts with `# `",
                            cited(sentence)));
    }
    victories.add(*victory);
    if (is_numbered != (number > 0)) {
      file.fail(file.line(),
                "only some lines are numbered; if a number is part of a name, put the name in quotes");
    }
  }
  if (victories.empty()) file.fail(0, "no line is like `paper beats rock, spock`");
  return victories.rules(notes);
}

}  // namespace oddsmith::api
