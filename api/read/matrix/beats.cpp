#include "api/read/matrix/beats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "api/read/sniff.hpp"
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

// "scissors beat paper" is a rule that is misspelt.
bool may_be_title(std::string_view sentence) {
  const std::string lower = ascii_lower(sentence);
  return lower.find(" beat ") == std::string::npos || lower.find(" to beat ") != std::string::npos;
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

class Victories {
 public:
  explicit Victories(const TextFile& file) : file_(file) {}

  // False if the sentence does not say who beats whom.
  bool add(std::string_view sentence) {
    const std::string lower = ascii_lower(sentence) + ' ';
    const std::size_t verb = std::min(lower.find(" beats "), lower.find(" beats:"));
    if (verb == std::string::npos) return false;
    const std::size_t rest = std::min(verb + std::string_view(" beats ").size(), sentence.size());
    if (lower.find(" beats ", rest - 1) != std::string::npos) fail("write one `beats` on each line");
    std::vector<std::size_t> winners;
    for (const std::string_view name : listed_names(sentence.substr(0, verb)))
      winners.push_back(option(name));
    for (const std::string_view name : listed_names(sentence.substr(rest))) {
      const std::size_t loser = option(name);
      for (const std::size_t winner : winners) record(winner, loser);
    }
    return true;
  }

  bool empty() const { return names_.empty(); }

  matrix::Rules rules() const {
    require_no_hidden_list();
    return matrix::contest(names_, [&](std::size_t x, std::size_t y) { return line_of(x, y) != 0; });
  }

 private:
  [[noreturn]] void fail(const Message& problem) const { file_.fail(file_.line(), problem); }

  // "Rock" at the start of a sentence is the "rock" at the end of another.
  std::size_t option(std::string_view name) {
    name = trimmed(name);
    if (name.empty()) fail("a name is missing; write a line such as `paper beats rock, spock`");
    const auto [place, is_new] = positions_.try_emplace(case_folded(name), names_.size());
    if (is_new) {
      names_.emplace_back(name);
      first_lines_.push_back(file_.line());
      lines_.emplace_back();
      matrix::require_size(names_.size(), names_.size(), file_.place(file_.line()));
    }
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

  const TextFile& file_;
  std::vector<std::string> names_;
  std::vector<std::size_t> first_lines_;
  std::unordered_map<std::string, std::size_t> positions_;
  std::vector<std::vector<std::size_t>> lines_;  // where it says that one beats another, or 0
};

}  // namespace

matrix::Rules read_beats(TextFile& file) {
  Victories victories(file);
  bool is_numbered = false;
  while (const std::optional<std::string_view> line = file.next_line()) {
    const std::size_t number = line_number_in(trimmed(*line));
    const std::string sentence = plain_sentence(trimmed(*line).substr(number));
    if (sentence.empty() || is_decoration(sentence) || sentence.starts_with("//")) continue;
    const bool is_first = victories.empty();
    if (is_first && asks_who_beats_whom(sentence)) continue;
    if (is_first) is_numbered = number > 0;
    if (victories.add(sentence)) {
      if (is_numbered == (number > 0)) continue;
      file.fail(file.line(),
                "only some lines are numbered; if a number is part of a name, put the name in quotes");
    }
    if (is_first && (sentence.ends_with(':') || (file.peek(1).starts_with('\n') && may_be_title(sentence))))
      continue;
    file.fail(file.line(), fmt::format("{} is not like `paper beats rock, spock`; a comment starts with `# `",
                                       cited(sentence)));
  }
  if (victories.empty()) file.fail(0, "no line is like `paper beats rock, spock`");
  return victories.rules();
}

}  // namespace oddsmith::api
