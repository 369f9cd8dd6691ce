#include "api/read/json_reader.hpp"

#include <yajl/yajl_parse.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <utility>

#include "api/text/characters.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

// Rewrites what people put in JSON and yajl refuses: a Markdown fence becomes a comment, and the numbers 007,
// 1. and -.5 become 7, 1.0 and -0.5.
class JsonMender {
 public:
  // The result lasts until the next call. A zero that may be a leading one waits for that call too.
  std::string_view mend(std::string_view text) {
    mended_.clear();
    for (const char c : text) {
      if (c == '\n') context_ = Context::plain;
      context_ == Context::plain ? add_plain(c) : add_quoted(c);
      before_last_ = std::exchange(last_, c);
    }
    return mended_;
  }

 private:
  enum class Context : std::uint8_t { plain, string, escape, comment };

  static bool is_digit(char c) { return c >= '0' && c <= '9'; }

  void add_plain(char c) {
    const bool followed_zero = std::exchange(holds_zero_, false);
    if ((followed_zero && !is_digit(c)) || (last_ == '.' && is_digit(before_last_) && !is_digit(c)) ||
        (last_ == '-' && c == '.'))
      mended_ += '0';
    holds_zero_ = c == '0' && (followed_zero || (!is_digit(last_) && last_ != '.'));
    if (c == '"') context_ = Context::string;
    if (c == '/' || c == '`') context_ = Context::comment;
    if (!holds_zero_) mended_ += c == '`' ? '/' : c;
  }

  void add_quoted(char c) {
    mended_ += context_ == Context::comment && c == '`' ? '/' : c;
    if (context_ == Context::escape) {
      context_ = Context::string;
    } else if (context_ == Context::string && (c == '"' || c == '\\')) {
      context_ = c == '"' ? Context::plain : Context::escape;
    }
  }

  std::string mended_;
  Context context_ = Context::plain;
  char last_ = ' ';
  char before_last_ = ' ';
  bool holds_zero_ = false;
};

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
    JsonMender mender;
    for (std::string_view piece; !(piece = file_.next_piece()).empty();) {
      for (piece = mender.mend(piece); !piece.empty();) {
        const std::string_view line = piece.substr(0, std::min(piece.find('\n'), piece.size() - 1) + 1);
        piece.remove_prefix(line.size());
        parse(line);
        if (line.ends_with('\n')) ++line_;
      }
    }
    parse(mender.mend(" "));
    if (depth_ > 0) file_.fail(line_, "this is not valid JSON: it ends before its last bracket");
  }

 private:
  static const yajl_callbacks callbacks;

  void parse(std::string_view text) {
    if (yajl_parse(parser_.get(), reinterpret_cast<const unsigned char*>(text.data()), text.size()) !=
        yajl_status_ok)
      fail(text);
    bytes_without_event_ = text.ends_with('\n') ? 0 : bytes_without_event_ + text.size();
    if (bytes_without_event_ > max_line_bytes) {
      throw LimitError(message("{}: a string or number is past the limit of {} MiB", file_.place(line_),
                               max_line_bytes >> 20),
                       {"shorten it"});
    }
  }

  [[noreturn]] void fail(std::string_view text) const {
    if (thrown_) std::rethrow_exception(thrown_);
    unsigned char* const complaint = yajl_get_error(parser_.get(), 0, nullptr, 0);
    std::string cause = reinterpret_cast<const char*>(complaint);
    yajl_free_error(parser_.get(), complaint);
    const bool in_a_token = cause.starts_with("lexical") && cause.find("string") == std::string::npos;
    const bool at_a_bracket = text.substr(0, yajl_get_bytes_consumed(parser_.get())).ends_with(']') ||
                              cause.find("invalid object key") != std::string::npos;
    cause.erase(0, cause.find(": ") + 2).erase(cause.find_last_not_of(".\n") + 1);
    if (in_a_token) cause += "; a fraction or a word goes in double quotes";
    if (at_a_bracket && !in_a_token) cause += " (is there a comma after the last item?)";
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

class JsonTreeBuilder {
 public:
  // Whether the event completes the tree.
  bool add(const JsonEvent& event) {
    if (event.kind == JsonKind::end) {
      open_.pop_back();
      return open_.empty();
    }
    JsonValue& value = open_.empty() ? root_ : open_.back()->items.emplace_back();
    value.kind = event.kind;
    value.key = event.key;
    value.text = event.text;
    value.line = event.line;
    value.items.clear();
    if (!value.is_scalar()) open_.push_back(&value);
    return open_.empty();
  }

  JsonValue& root() { return root_; }

 private:
  JsonValue root_;
  std::vector<JsonValue*> open_;
};

}  // namespace

void stream_json(TextFile& file, const std::function<void(const JsonEvent&)>& on_event) {
  JsonParser(file, on_event).run();
}

const JsonValue* JsonValue::find(std::string_view wanted_key) const {
  const auto found = std::ranges::find(items, wanted_key, &JsonValue::key);
  return found == items.end() ? nullptr : &*found;
}

JsonValue read_json(TextFile& file) {
  JsonTreeBuilder tree;
  bool complete = false;
  stream_json(file, [&](const JsonEvent& event) {
    if (complete) file.fail(event.line, "there is more after the end of the JSON value");
    complete = tree.add(event);
  });
  if (!complete) file.fail(0, "the file is empty");
  return std::move(tree.root());
}

void read_json_records(TextFile& file, const std::function<void(const JsonValue&)>& on_record) {
  JsonTreeBuilder tree;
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
