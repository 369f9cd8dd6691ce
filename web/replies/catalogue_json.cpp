#include "web/replies/catalogue_json.hpp"

#include "api/ask/catalogue.hpp"
#include "api/forms/json_writer.hpp"
#include "web/replies/answer.hpp"
#include "web/replies/page_replies.hpp"

namespace oddsmith::web {
namespace {

const char* name_of(api::Type type) {
  switch (type) {
    case api::Type::flag:
      return "flag";
    case api::Type::integer:
      return "integer";
    case api::Type::rational:
      return "rational";
    case api::Type::choice:
      return "choice";
    case api::Type::text:
      return "text";
    case api::Type::file:
      return "file";
    case api::Type::integers:
      return "integers";
    case api::Type::rationals:
      return "rationals";
    case api::Type::choices:
      return "choices";
    case api::Type::texts:
      break;
  }
  return "texts";
}

const char* name_of(api::Purpose purpose) {
  switch (purpose) {
    case api::Purpose::rule:
      return "rule";
    case api::Purpose::method:
      return "method";
    case api::Purpose::addition:
      return "addition";
    case api::Purpose::document:
      break;
  }
  return "document";
}

void write_option(api::JsonWriter& json, const api::Option& option, bool is_for_page) {
  json.begin_object(api::Spacing::one_line).key("name").string(option.name);
  json.key("type").string(name_of(option.type)).key("purpose").string(name_of(option.purpose));
  json.key("help");
  is_for_page ? write_parts(json, option.help) : void(json.string(option.help.worded(as_parameter)));
  if (!option.placeholder.empty()) json.key("placeholder").string(option.placeholder);
  if (option.by_default) json.key("default").string(api::to_text(*option.by_default));
  if (!option.choices.empty()) json.key("choices").setting(option.choices);
  if (option.least != api::Option().least) json.key("least").integer(option.least);
  if (option.most) json.key("most").integer(*option.most);
  if (option.needs)
    json.key("needs").begin_object().key(option.needs->option->name).string(option.needs->choice).end();
  if (option.positional) json.key("positional").boolean(true);
  if (!option.excludes.empty()) {
    json.key("excludes").begin_array();
    for (const api::Option* other : option.excludes) json.string(other->name);
    json.end();
  }
  json.end();
}

void write_entry(api::JsonWriter& json, const api::About& about, const api::Options& options,
                 bool is_for_page) {
  json.begin_object().key("name").string(about.name).key("summary").string(about.summary);
  if (is_for_page) json.key("example").string(about.example);
  json.key("options").begin_array();
  for (const api::Option* option : options) write_option(json, *option, is_for_page);
  json.end().end();
}

}  // namespace

std::string catalogue_json(bool is_for_page) {
  std::string text;
  api::Sink sink(text);
  api::JsonWriter json(sink);
  json.begin_object().key("format").string(api::answer_format).key("games").begin_array();
  for (const auto& game : api::catalogue().games)
    write_entry(json, game->about(), game->options(), is_for_page);
  json.end().key("tools").begin_array();
  for (const auto& tool : api::catalogue().tools)
    write_entry(json, tool->about(), tool->options(), is_for_page);
  json.end().key("commands").begin_array();
  for (const api::CommandEntry& command : api::commands())
    write_entry(json, {command.name.empty() ? "answer" : command.name, command.summary}, command.options,
                is_for_page);
  json.end().end();
  return text;
}

}  // namespace oddsmith::web
