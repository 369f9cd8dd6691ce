#include "web/replies/answer.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "api/ask/ask.hpp"
#include "api/ask/catalogue.hpp"
#include "api/ask/typed_request.hpp"
#include "api/forms/json_writer.hpp"
#include "api/text/typeset.hpp"
#include "api/text/words.hpp"
#include "api/write/reading_document.hpp"
#include "api/write/write.hpp"
#include "solver/error.hpp"
#include "solver/number/parse.hpp"
#include "web/replies/catalogue_json.hpp"
#include "web/replies/page_replies.hpp"

namespace oddsmith::web {
namespace {

constexpr std::size_t max_answer_mib = 64;

// The body goes by the name of standard input, so that an answer has the bytes of `oddsmith matrix - --json`.
constexpr std::string_view body_name = "-";

std::string for_client(const Message& text) {
  return api::printable(boost::replace_all_copy(text.worded(as_parameter), "standard input", "the file"));
}

std::string listed_for_client(const std::vector<Message>& texts) {
  std::string list;
  for (const Message& text : texts) list += api::shortened(for_client(text), 500) + '\0';
  return list;
}

Reply refusal_of(int status, const Error& error, bool is_for_page) {
  std::vector<Message> ways_out = error.ways_out();
  std::erase_if(ways_out, [](const Message& way) {  // no request can raise a limit
    return std::ranges::any_of(way.mentions(), [](const Mention& m) { return m.name.starts_with("max-"); });
  });
  Reply reply{.status = status};
  api::Sink sink(reply.body);
  api::JsonWriter json(sink);
  json.begin_object().key("error").string(for_client(Error(error.cause(), ways_out).whole()));
  const std::vector<Mention> mentions = error.cause().mentions();
  if (const auto at_fault = std::ranges::find_if_not(mentions, &Mention::is_command);
      at_fault != mentions.end())
    json.key("option").string(api::printable(at_fault->name));
  api::write_data_of(json, error);
  if (is_for_page) write_refusal_parts(json, error);
  json.end();
  return reply;
}

// Of a parameter that is the server's own, and no option.
std::optional<std::string> take(api::Typed& typed, std::string_view name) {
  const auto found = std::ranges::find(typed, name, &api::Typed::value_type::first);
  if (found == typed.end()) return std::nullopt;
  std::string value = std::move(found->second);
  typed.erase(found);
  return value;
}

api::Format take_format(api::Typed& typed) {
  const std::string format = take(typed, "format").value_or("json");
  if (format == "json") return api::Format::json;
  if (format == "csv") return api::Format::csv;
  throw InputError(message("{format} must be json or csv, not {}", api::cited(format)));
}

// Refuses what a shell would refuse, and every path. Returns the option that takes the body, if any does.
const api::Option* check_options(const api::Typed& typed, const api::Options& options) {
  for (auto given = typed.begin(); given != typed.end(); ++given) {
    const api::Option* option = find_option(options, given->first);
    if (option == nullptr || option->type == api::Type::texts) continue;
    if (option->type == api::Type::file)
      throw InputError(message("{} cannot be named here", option->mention()),
                       {"send the file's contents as the body of a POST"});
    const auto contradicts = [&](const auto& other) {
      return find_option(options, other.first) == option && other.second != given->second;
    };
    if (std::any_of(typed.begin(), given, contradicts))
      throw InputError(message("{} is given twice, with different values", option->mention()));
  }
  const auto file = std::ranges::find(options, api::Type::file, &api::Option::type);
  return file == options.end() ? nullptr : *file;
}

// Takes from the body the results that follow a game's file.
std::optional<api::Source> take_results(api::Typed& typed, std::optional<std::string>& body) {
  const std::optional<std::string> text = take(typed, "data-from");
  if (!text) return std::nullopt;
  const std::int64_t first = parse_integer(*text).value_or(-1);
  if (!body || first < 0 || std::cmp_greater(first, body->size()))
    throw InputError(
        message("{data-from} must be a number of bytes within the body, not {}", api::cited(*text)));
  api::Source results = api::Source::of_bytes(std::string(results_name), body->substr(first));
  body->resize(first);
  return results;
}

api::Request request_of(const api::Entry& subject, const api::CommandEntry& command, api::Typed typed,
                        std::optional<std::string> body, std::string name) {
  const std::optional<api::Source> results =
      command.command == api::Command::check ? take_results(typed, body) : std::nullopt;
  api::Options options = subject.options();
  options.insert(options.end(), command.options.begin(), command.options.end());
  const api::Option* file = check_options(typed, options);
  const bool has_file = body && !body->empty();
  if (has_file && file == nullptr) throw InputError(subject.name() + " takes no file, so send no body");
  api::Request request = api::typed_request(
      subject.name(), command.command, typed,
      [](const std::string&) -> api::Source { throw InputError(message("{vary} cannot name files here")); });
  if (has_file)
    request.settings.emplace_back(file->name, api::Source::of_bytes(std::move(name), std::move(*body)));
  if (results) request.settings.emplace_back(api::command_options().data->name, *results);
  return request;
}

Reply reply_of(const api::Result& result, api::Format format) {
  Reply reply;
  api::Sink sink([&](std::string_view piece) {
    if (reply.body.size() + piece.size() > max_answer_mib << 20)
      throw LimitError(message("the answer is past the limit of {} MiB", max_answer_mib),
                       {"ask for less", "use the command line"});
    reply.body += piece;
  });
  api::write(result, {.format = format, .wording = as_parameter}, sink);
  if (format == api::Format::csv) reply.type = "text/csv; charset=utf-8";
  return reply;
}

std::vector<Message> notes_on(const api::Result& result) {
  std::vector<std::string> notes;
  const auto* solved = std::get_if<api::Solved>(&result.content);
  if (solved != nullptr) notes = solved->setup.notes;
  if (solved != nullptr && solved->report.answer.depends_on_strategies)
    notes.emplace_back(api::strategies_note);
  const auto* check = std::get_if<api::Check>(&result.content);
  if (check != nullptr && !check->reading.shape.empty()) notes = check->reading.sentences();
  return {notes.begin(), notes.end()};
}

// The path is GAME, or COMMAND/GAME.
std::pair<const api::CommandEntry&, std::string> route(const std::string& path) {
  for (const api::CommandEntry& command : api::commands()) {
    if (path.starts_with(command.name + '/')) return {command, path.substr(command.name.size() + 1)};
  }
  return {api::entry_of(api::Command::answer), path};
}

Reply ask(Asked question, bool is_for_page, std::vector<Message>& warnings) {
  api::Typed& typed = question.parameters;
  if (is_for_page && question.path == "text") return text_of_file(std::move(question.body).value_or(""));
  if (is_for_page && question.path == "grid")
    return grid_of_file(std::move(question.body).value_or(""), typed);
  const auto [command, game] = route(question.path);
  const api::Entry* subject = api::find_game(game);
  if (subject == nullptr && command.command == api::Command::answer) subject = api::find_tool(game);
  if (subject == nullptr)
    return refusal(404, "there is no game " + api::cited(game) + "; /api/games lists them");

  const api::Format format = take_format(typed);
  api::Request request = request_of(*subject, command, std::move(typed), std::move(question.body),
                                    std::string(is_for_page ? file_name : body_name));
  api::require_showable(request, format);
  request.stream = true;
  request.on_warning = [&](const Message& warning) { warnings.push_back(warning); };
  const api::Result result = api::ask(request);
  Reply reply = reply_of(result, format);
  const std::vector<Message> unsaid = api::left_unsaid(result, format);
  warnings.insert(warnings.begin(), unsaid.begin(), unsaid.end());
  reply.notes = listed_for_client(notes_on(result));
  if (is_for_page) wrap_for_page(reply, result, warnings, notes_on(result));
  return reply;
}

}  // namespace

std::string as_parameter(const Mention& mention) {
  if (mention.is_command()) return '`' + mention.value + '`';
  return '`' + mention.name + (mention.value.empty() ? "" : '=' + mention.value) + '`';
}

Reply answer(Asked question) {
  constexpr std::string_view page = "page/";
  const bool is_for_page = question.path.starts_with(page);
  if (is_for_page) question.path.erase(0, page.size());
  if (question.path == "games") return {.body = catalogue_json(is_for_page)};
  std::vector<Message> warnings;
  Reply reply;
  try {
    reply = ask(std::move(question), is_for_page, warnings);
  } catch (const InputError& error) {
    reply = refusal_of(400, error, is_for_page);
  } catch (const LimitError& error) {
    reply = refusal_of(422, error, is_for_page);
  }
  reply.warnings = listed_for_client(warnings);
  return reply;
}

}  // namespace oddsmith::web
