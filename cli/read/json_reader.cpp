#include "cli/read/json_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <utility>

#include "cli/read/numbers.hpp"
#include "cli/read/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::cli {
namespace {

// The file's characters on their way to the parser. Each number is held back and replaced by 0, because the
// parser would refuse one that overflows a double.
class JsonFeed {
 public:
  explicit JsonFeed(TextFile& file) : file_(file) {}

  bool at_end() { return piece_.empty() && (piece_ = file_.next_piece()).empty(); }
  std::size_t line() const { return token_line_; }
  const std::string& number() const { return number_; }

  // Passes over spaces and comments; false if nothing else is left.
  bool skip_to_token() {
    while (!at_end()) {
      const char c = piece_.front();
      if (c == '/' || c == '`') {
        skip_comment();
      } else if (c == ' ' || c == '\t' || c == '\n') {
        take();
      } else {
        return true;
      }
    }
    return false;
  }

  char next() {
    if (in_string_) return next_in_string();
    const char c = piece_.front();
    if (c == ' ' || c == '\t' || c == '\n' || c == '/') {
      skip_to_token();
      return ' ';
    }
    token_line_ = line_;
    token_bytes_ = 0;
    in_string_ = c == '"';
    if (c != '-' && (c < '0' || c > '9')) return take();
    hold_number();
    return '0';
  }

 private:
  char take() {
    const char c = piece_.front();
    piece_.remove_prefix(1);
    if (c == '\n') ++line_;
    return c;
  }

  char take_of_token() {
    if (++token_bytes_ > max_line_bytes) {
      throw LimitError(fmt::format("{}: a string or number is past the limit of {} MiB; shorten it",
                                   file_.place(token_line_), max_line_bytes >> 20));
    }
    return take();
  }

  char next_in_string() {
    const char c = take_of_token();
    in_string_ = escaped_ || c != '"';
    escaped_ = !escaped_ && c == '\\';
    return c;
  }

  // A // comment, or a Markdown code fence.
  void skip_comment() {
    const std::size_t line = line_;
    const char first = take();
    if (at_end() || take() != first) {
      file_.fail(line, fmt::format(
                           "this is not valid JSON: a stray '{}'; a fraction or a word goes in double quotes",
                           first));
    }
    while (!at_end() && take() != '\n') {
    }
  }

  void hold_number() {
    number_.clear();
    constexpr std::string_view characters = "0123456789.-+eE";
    while (!at_end() && characters.find(piece_.front()) != std::string_view::npos) number_ += take_of_token();
    if (std::ranges::count(number_, '.') > 1 || !looks_like_number(number_)) {
      file_.fail(token_line_, fmt::format("this is not valid JSON: {} is no number", cited(number_)));
    }
  }

  TextFile& file_;
  std::string_view piece_;
  std::string number_;
  std::size_t line_ = 1;
  std::size_t token_line_ = 1;
  std::size_t token_bytes_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

// The parser dereferences each position once. Reading only then keeps the feed from running ahead of it.
struct JsonFeedIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  char operator*() const { return feed->next(); }
  JsonFeedIterator& operator++() { return *this; }
  bool operator==(const JsonFeedIterator& /*end*/) const { return feed->at_end(); }

  JsonFeed* feed;
};

// nlohmann's SAX interface.
class JsonListener {
 public:
  JsonListener(const TextFile& file, const JsonFeed& feed,
               const std::function<void(const JsonEvent&)>& on_event)
      : file_(file), feed_(feed), on_event_(on_event) {}

  bool null() { return emit(JsonKind::null, "null"); }
  bool boolean(bool value) { return emit(JsonKind::boolean, value ? "true" : "false"); }
  bool number_unsigned(std::uint64_t /*zero*/) { return emit(JsonKind::number, feed_.number()); }
  bool number_integer(std::int64_t /*zero*/) { return number_unsigned(0); }
  bool number_float(double /*zero*/, const std::string& /*text*/) { return number_unsigned(0); }
  bool string(const std::string& text) { return emit(JsonKind::string, text); }
  bool binary(const nlohmann::json::binary_t& /*never_in_text*/) { return null(); }
  bool start_object(std::size_t /*size*/) { return open(JsonKind::object); }
  bool start_array(std::size_t /*size*/) { return open(JsonKind::array); }
  bool end_object() { return end_array(); }

  bool end_array() {
    --depth_;
    return emit(JsonKind::end, "");
  }

  bool key(const std::string& text) {
    key_ = text;
    return true;
  }

  // Keeps the cause from "[json...] parse error at ...: syntax error while parsing value - CAUSE; last read:
  // ...".
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const std::exception& error) {
    std::string_view cause = error.what();
    if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos)
      cause.remove_prefix(dash + 3);
    cause = cause.substr(0, cause.find("; last read"));
    const bool early_close = cause.starts_with("unexpected '}'") || cause.starts_with("unexpected ']'");
    file_.fail(feed_.line(), fmt::format("this is not valid JSON: {}{}", cause,
                                         early_close ? " (is there a comma after the last item?)" : ""));
  }

 private:
  bool emit(JsonKind kind, std::string_view text) {
    on_event_({kind, key_, text, feed_.line(), depth_});
    key_.clear();
    return true;
  }

  bool open(JsonKind kind) {
    if (depth_ == max_json_depth) {
      throw LimitError(fmt::format("{}: the JSON is nested past the limit of {} levels; flatten it",
                                   file_.place(feed_.line()), max_json_depth));
    }
    emit(kind, "");
    ++depth_;
    return true;
  }

  const TextFile& file_;
  const JsonFeed& feed_;
  const std::function<void(const JsonEvent&)>& on_event_;
  std::string key_;
  std::size_t depth_ = 0;
};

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
  JsonFeed feed(file);
  JsonListener listener(file, feed, on_event);
  while (feed.skip_to_token()) {
    nlohmann::json::sax_parse(JsonFeedIterator{&feed}, JsonFeedIterator{&feed}, &listener,
                              nlohmann::json::input_format_t::json, /*strict=*/false);
  }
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

}  // namespace oddsmith::cli
