#include "tests/api/asking.hpp"

#include <algorithm>
#include <deque>
#include <iomanip>
#include <sstream>

#include "api/ask/catalogue.hpp"
#include "api/ask/typed_request.hpp"
#include "api/write/write.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

struct Line {
  std::string game;
  Command command = Command::answer;
  Typed typed;
  Presentation presentation;
  Query query;
};

std::string flag_wording(const Mention& mention) {
  return mention.is_command() ? plain_wording(mention)
                              : "--" + mention.name + (mention.value.empty() ? "" : ' ' + mention.value);
}

void add_option(const std::string& name, const std::string& value, Line& line) {
  const std::map<std::string, Format> formats{
      {"json", Format::json}, {"csv", Format::csv}, {"markdown", Format::markdown}};
  if (formats.contains(name)) {
    line.presentation.format = formats.at(name);
  } else if (name == "digits") {
    line.presentation.digits = std::stoi(value);
  } else if (name == "max-states") {
    line.query.limits.max_states = std::stoul(value);
  } else {
    line.typed.emplace_back(name, value);
  }
}

std::string positional_of(const std::string& game) {
  const Entry* entry = find_game(game);
  const Options& options = (entry != nullptr ? entry : find_tool(game))->options();
  return (*std::ranges::find_if(options, &Option::positional))->name;
}

Line parsed(const std::string& text) {
  std::istringstream stream(text);
  std::deque<std::string> words;
  for (std::string word; stream >> std::quoted(word);) words.push_back(word);
  Line line{.presentation = {.wording = flag_wording}};
  if (const auto* const named = std::ranges::find(commands(), words.front(), &CommandEntry::name);
      named != commands().end()) {
    line.command = named->command;
    words.pop_front();
  }
  line.game = words.front();
  std::string name;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (!words[i].starts_with("--")) {
      add_option(name.empty() ? positional_of(line.game) : name, words[i], line);
      continue;
    }
    name = words[i].substr(2);
    if (i + 1 == words.size() || words[i + 1].starts_with("--")) add_option(name, "true", line);
  }
  return line;
}

}  // namespace

Request request_of(const std::string& line) {
  const Line words = parsed(line);
  return typed_request(words.game, words.command, words.typed,
                       [](const std::string& path) { return Source::of_path(path); });
}

Reply asked(const std::string& line, const std::string& input, Files files) {
  files["-"] = input;
  const auto open = [&](const std::string& name) {
    return files.contains(name) ? Source::of_bytes(name, files[name]) : Source::of_path(name);
  };
  Reply reply;
  const auto say = [&](const Message& text) { reply.err += text.worded(flag_wording) + '\n'; };
  try {
    const auto [game, command, typed, presentation, query] = parsed(line);
    Request request = typed_request(game, command, typed, open);
    request.on_warning = say;
    require_showable(request, presentation.format);
    const Result result = ask(request, query);
    Sink sink(reply.out);
    write(result, presentation, sink);
    for (const Message& remark : left_unsaid(result, presentation.format)) say(remark);
    reply.code = result.consistent() ? 0 : 1;
  } catch (const Error& error) {
    say(error.whole());
    reply.code = dynamic_cast<const LimitError*>(&error) != nullptr ? 3 : 2;
  }
  return reply;
}

}  // namespace oddsmith::api
