#include "web/replies/page_replies.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "api/forms/json_writer.hpp"
#include "api/read/matrix/editable.hpp"
#include "api/text/words.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::web {
namespace {

// Advice to rename is in a shell's quotes.
std::string unquoted(const Mention& mention) {
  if (mention.name != "map" || !mention.value.starts_with('\'')) return mention.value;
  return boost::replace_all_copy(mention.value.substr(1, mention.value.size() - 2), R"('\'')", "'");
}

// Without the first so many bytes of its words.
void write_parts_from(api::Document& document, const Message& text, std::size_t skipped) {
  document.begin_array(api::Spacing::one_line);
  for (const Message::Part& part : text.parts()) {
    if (const auto* mention = std::get_if<Mention>(&part)) {
      document.begin_object().key("name").string(mention->name).key("value").string(unquoted(*mention)).end();
      continue;
    }
    std::string words = std::get<std::string>(part);
    const std::size_t length = words.size();
    words.erase(0, skipped);
    skipped -= length - words.size();
    document.string(words);
  }
  document.end();
}

void write_messages(api::Document& document, std::string_view key, const std::vector<Message>& texts) {
  document.key(key).begin_array();
  for (const Message& text : texts) write_parts(document, text);
  document.end();
}

void write_setup(api::Document& document, const api::Setup& setup) {
  const auto& [maximizer, minimizer, sets] = setup.strategy_names;
  document.key("players").begin_object().key("max").string(maximizer).key("min").string(minimizer).end();
  document.key("views").begin_array();
  for (const auto& [set, label] : sets) {
    document.begin_array(api::Spacing::one_line).string(set.first == Player::maximizer ? "max" : "min");
    document.string(set.second).string(label).end();
  }
  document.end().key("facts").begin_object();
  for (const auto& [name, number] : setup.facts) document.key(name).integer(number);
  document.end();
}

api::TableHints hints_in(const api::Typed& settings) {
  api::TableHints hints;
  for (const auto& [name, text] : settings) {
    const auto count =
        static_cast<int>(std::clamp<std::int64_t>(parse_integer(text).value_or(0), 0, INT32_MAX));
    if (name == "win-rates") hints.win_rates = text == "true";
    if (name == "shape") hints.shape = text;
    if (name == "header") hints.header = text == "yes";
    if (name == "names") hints.names = text == "yes";
    if (name == "summary-rows") hints.summary_rows = count;
    if (name == "summary-columns") hints.summary_columns = count;
  }
  return hints;
}

api::Document& begin_cell(api::Document& document, const api::Origin& cell) {
  document.begin_object().key("text").string(cell.text);
  document.key("line").integer(static_cast<std::int64_t>(cell.place.line));
  return document.key("column").integer(static_cast<std::int64_t>(cell.place.column));
}

void write_grid(api::Document& document, const api::EditableMatrix& grid) {
  document.begin_object().key("isChart").boolean(grid.of_win_rates).key("isSound").boolean(grid.is_sound);
  for (const auto& [key, names] : {std::pair("rows", &grid.rows), {"columns", &grid.columns}}) {
    document.key(key).begin_array(api::Spacing::one_line);
    for (const api::Origin& name : *names) begin_cell(document, name).end();
    document.end();
  }
  document.key("cells").begin_array();
  for (std::size_t i = 0; i < grid.cells.size(); ++i) {
    document.begin_array(api::Spacing::one_line);
    for (std::size_t j = 0; j < grid.cells[i].size(); ++j) {
      begin_cell(document, grid.cells[i][j]);
      if (grid.implied.contains({i, j})) document.key("implied").string(grid.implied.at({i, j}));
      document.end();
    }
    document.end();
  }
  document.end().end();
}

}  // namespace

void write_parts(api::Document& document, const Message& text) { write_parts_from(document, text, 0); }

// The page says in its own words which file is at fault, and where.
void write_refusal_parts(api::Document& document, const Error& error) {
  const std::string words = error.cause().worded();
  std::size_t skipped = 0;
  for (const std::string_view file : {file_name, results_name}) {
    if (!words.starts_with(file)) continue;
    document.key("file").string(file == file_name ? "first" : "second");
    const std::string_view rest = std::string_view(words).substr(file.size());
    if ((rest.starts_with(": ") || rest.starts_with(", line ")) && rest.find(": ") != std::string::npos)
      skipped = file.size() + rest.find(": ") + 2;
  }
  write_parts_from(document.key("cause"), error.cause(), skipped);
  write_messages(document, "ways", error.ways_out());
  document.key("isNoGame").boolean(dynamic_cast<const NoGameError*>(&error) != nullptr);
}

void wrap_for_page(Reply& reply, const api::Result& result, const std::vector<Message>& warnings,
                   const std::vector<Message>& notes) {
  std::string said;
  api::Sink sink(said);
  api::JsonWriter json(sink);
  write_messages(json.begin_object(), "warnings", warnings);
  write_messages(json, "notes", notes);
  if (const auto* solved = std::get_if<api::Solved>(&result.content)) write_setup(json, solved->setup);
  json.end();
  reply.body = "{\"data\": " + std::move(reply.body) + ',' + said.substr(1);
}

Reply text_of_file(std::string bytes) {
  api::TextFile file(api::Source::of_bytes(std::string(file_name), std::move(bytes)));
  Reply reply{.type = "text/plain; charset=utf-8"};
  for (std::string_view piece; !(piece = file.next_piece()).empty();) reply.body += piece;
  return reply;
}

Reply grid_of_file(std::string bytes, const api::Typed& settings) {
  constexpr std::size_t most_options = 30;
  const auto grid = api::editable_matrix(api::Source::of_bytes(std::string(file_name), std::move(bytes)),
                                         hints_in(settings), most_options);
  Reply reply;
  api::Sink sink(reply.body);
  api::JsonWriter json(sink);
  json.begin_object().key("data");
  grid ? write_grid(json, *grid) : void(json.boolean(false));
  json.end();
  return reply;
}

}  // namespace oddsmith::web
