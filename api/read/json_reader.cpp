#include "api/read/json_reader.hpp"

#include <yajl/yajl_parse.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <utility>

#include "api/text/characters.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

// yajl does not count lines, so it is given one at a time.
class JsonParser {
 public:
  JsonParser(TextFile& file, const std::function<void(const JsonEvent&)>& on_event)
      : file_(file), on_event_(on_event), parser_(yajl_alloc(&callbacks, nullptr, this), yajl_free) {
    for (const yajl_option option :
         {yajl_allow_comments, yajl_allow_multiple_values, yajl_dont_validate_strings})
      yajl_config(parser_.get(), option, 1);
  }

  void run() {
    for (std::string_view piece; !(piece = file_.next_piece()).empty();) {
      while (!piece.empty()) {
        const std::string_view line = piece.substr(0, std::min(piece.find('\n'), piece.size() - 1) + 1);
        piece.remove_prefix(line.size());
        parse(line);
        if (line.ends_with('\n')) ++line_;
      }
    }
    parse(" ");
    if (depth_ > 0) file_.fail(line_, "this is not valid JSON: it ends before its last bracket");
  }

 private:
  static const yajl_callbacks callbacks;

  void parse(std::string_view text) {
    const auto* const bytes = reinterpret_cast<const unsigned char*>(text.data());
    if (yajl_parse(parser_.get(), bytes, text.size()) != yajl_status_ok) fail(text);
    bytes_without_event_ = text.ends_with('\n') ? 0 : bytes_without_event_ + text.size();
    if (bytes_without_event_ > max_line_bytes) {
      throw LimitError(message("{}: a string or number is past the limit of {} MiB", file_.place(line_),
                               max_line_bytes >> 20),
                       {"shorten it"});
    }
  }

  [[noreturn]] void fail(std::string_view line) const {
    if (thrown_) std::rethrow_exception(thrown_);
    unsigned char* const complaint = yajl_get_error(parser_.get(), 0, nullptr, 0);
    std::string cause = reinterpret_cast<const char*>(complaint);
    yajl_free_error(parser_.get(), complaint);
    const bool is_bare_word = cause.starts_with("lexical") && cause.find("string") == std::string::npos;
    cause.erase(0, cause.find(": ") + 2).erase(cause.find_last_not_of(".\n") + 1);
    // yajl stops just after the byte at fault, or on it.
    const std::size_t read = std::clamp<std::size_t>(yajl_get_bytes_consumed(parser_.get()), 1, line.size());
    const std::string_view rest = trimmed(line.substr(line.find_last_of(" ,:[", read - 1) + 1));
    if (rest.starts_with("```")) {
      cause = "take it out of its code fence";
    } else if (rest.starts_with('}') || rest.starts_with(']')) {
      cause += "; no comma may come before a closing bracket";
    } else if (is_bare_word) {
      cause += " at " + cited(rest) + "; a fraction or a word goes in double quotes";
    }
    file_.fail(line_, "this is not valid JSON: " + cause);
  }

  // An exception must not pass through yajl, which is C.
  template <auto handle, class... Arguments>
  static int call(void* parser, Arguments... arguments) {
    auto& self = *static_cast<JsonParser*>(parser);
    try {
      self.bytes_without_event_ = 0;
      (self.*handle)(arguments...);
      return 1;
    } catch (...) {
      self.thrown_ = std::current_exception();
      return 0;
    }
  }

  void emit(JsonKind kind, std::string_view text) {
    on_event_({kind, key_, text, line_, depth_});
    key_.clear();
  }

  std::string_view checked(const unsigned char* bytes, std::size_t size) const {
    const std::string_view text(reinterpret_cast<const char*>(bytes), size);
    if (!is_utf8(text)) file_.fail(line_, "this is not valid JSON: a \\u escape is half a character");
    return text;
  }

  void on_null() { emit(JsonKind::null, "null"); }
  void on_boolean(int truth) { emit(JsonKind::boolean, truth != 0 ? "true" : "false"); }
  void on_number(const char* text, std::size_t size) { emit(JsonKind::number, {text, size}); }
  void on_string(const unsigned char* bytes, std::size_t size) {
    emit(JsonKind::string, checked(bytes, size));
  }
  void on_key(const unsigned char* bytes, std::size_t size) { key_ = checked(bytes, size); }

  template <JsonKind kind>
  void on_open() {
    if (depth_ == max_json_depth) {
      throw LimitError(
          message("{}: the JSON is nested past the limit of {} levels", file_.place(line_), max_json_depth),
          {"flatten it"});
    }
    emit(kind, "");
    ++depth_;
  }

  void on_close() {
    --depth_;
    emit(JsonKind::end, "");
  }

  TextFile& file_;
  const std::function<void(const JsonEvent&)>& on_event_;
  std::unique_ptr<yajl_handle_t, void (*)(yajl_handle)> parser_;
  std::exception_ptr thrown_;
  std::string key_;
  std::size_t line_ = 1;
  std::size_t depth_ = 0;
  std::size_t bytes_without_event_ = 0;
};

const yajl_callbacks JsonParser::callbacks{.yajl_null = call<&JsonParser::on_null>,
                                           .yajl_boolean = call<&JsonParser::on_boolean>,
                                           .yajl_number = call<&JsonParser::on_number>,
                                           .yajl_string = call<&JsonParser::on_string>,
                                           .yajl_start_map = call<&JsonParser::on_open<JsonKind::object>>,
                                           .yajl_map_key = call<&JsonParser::on_key>,
                                           .yajl_end_map = call<&JsonParser::on_close>,
                                           .yajl_start_array = call<&JsonParser::on_open<JsonKind::array>>,
                                           .yajl_end_array = call<&JsonParser::on_close>};

}  // namespace

void stream_json(TextFile& file, const std::function<void(const JsonEvent&)>& on_event) {
  JsonParser(file, on_event).run();
}

const JsonValue* JsonValue::find(std::string_view wanted_key) const {
  const auto found = std::ranges::find(items, wanted_key, &JsonValue::key);
  return found == items.end() ? nullptr : &*found;
}

bool JsonTree::add(const JsonEvent& event) {
  if (event.kind == JsonKind::end) {
    open_.pop_back();
    return open_.empty();
  }
  JsonValue& value = open_.empty() ? root_ : open_.back()->items.emplace_back();
  std::tie(value.kind, value.key, value.text, value.line) =
      std::tie(event.kind, event.key, event.text, event.line);
  value.items.clear();
  if (!value.is_scalar()) open_.push_back(&value);
  return open_.empty();
}

void read_json_records(TextFile& file, const std::function<void(const JsonValue&)>& on_record) {
  JsonTree tree;
  bool in_list = false;
  stream_json(file, [&](const JsonEvent& event) {
    if (event.depth == 0 && (in_list || event.kind == JsonKind::array)) {
      in_list = !in_list;
    } else if (tree.add(event)) {
      on_record(tree.root());
    }
  });
}

}  // namespace oddsmith::api
