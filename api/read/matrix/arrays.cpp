// The files that say what their cells are: JSON, and an array as NumPy prints it.
#include <set>
#include <utility>

#include "api/read/json_reader.hpp"
#include "api/read/matrix/sheet.hpp"
#include "api/read/sniff.hpp"
#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

// An array of rows, or {"rows": [names], "columns": [names], "payoffs": [rows]}.
class JsonSheet {
 public:
  JsonSheet(Sheet& sheet, Reading& reading) : sheet_(sheet), reading_(reading) {}

  void take(const JsonEvent& event) {
    const bool is_scalar = event.kind != JsonKind::array && event.kind != JsonKind::object;
    if (event.depth == 0) {
      if (std::exchange(started_, true)) fail(event.line, "more follows the matrix");
      list_depth_ = event.kind == JsonKind::object ? 1 : 0;
    } else if (event.depth == list_depth_) {
      take_member(event, is_scalar);
    } else if (names_ != nullptr) {
      if (event.kind != JsonKind::string && event.kind != JsonKind::number)
        fail(event.line, "a name must be text");
      names_->push_back({{event.line, names_->size() + 1}, std::string(event.text)});
      matrix::require_size(names_->size(), 1, sheet_.file.place(event.line));
    } else if (event.depth == list_depth_ + 1) {
      if (event.kind != JsonKind::array) fail(event.line, "a row must be an array");
      sheet_.start_row({event.line, 1});
      matrix::require_size(sheet_.height(), 1, sheet_.file.place(event.line));
    } else {
      if (!is_scalar) fail(event.line, "a payoff must be one number, the row player's");
      sheet_.add_cell(event.kind == JsonKind::null ? "" : event.text);
    }
  }

  void finish() const {
    if (sheet_.spellings() == 0) fail(0, "there are no payoffs");
    require_names("rows", reading_.row_names, sheet_.height());
    require_names("columns", reading_.column_names, sheet_.width());
  }

 private:
  [[noreturn]] void fail(std::size_t line, const Message& problem) const {
    sheet_.file.fail(
        line,
        problem + R"(; a matrix is [[1, 2], [3, 4]], alone or under "payoffs" beside "rows" and "columns")");
  }

  // Other members, such as a title, are left out. Another list is more likely a misspelt one.
  void take_member(const JsonEvent& event, bool is_scalar) {
    if (!is_among(event.key, "rows columns payoffs")) {
      if (!is_scalar) fail(event.line, cited(event.key) + " is no part of a matrix");
      return reading_.leave_out(cited(event.key));
    }
    if (event.kind != JsonKind::array) fail(event.line, cited(event.key) + " is not an array");
    if (!keys_.emplace(event.key).second) fail(event.line, cited(event.key) + " is given twice");
    names_ = event.key == "rows" ? &reading_.row_names : &reading_.column_names;
    if (event.key == "payoffs") names_ = nullptr;
  }

  void require_names(const std::string& key, const std::vector<Origin>& names, std::size_t count) const {
    if (keys_.contains(key) && names.size() != count)
      sheet_.file.fail(0, message(R"("{}" has {} names, but the payoffs have {})", key, names.size(), count));
  }

  Sheet& sheet_;
  Reading& reading_;
  bool started_ = false;
  std::size_t list_depth_ = 0;  // of the array of rows
  std::set<std::string> keys_;
  std::vector<Origin>* names_ = nullptr;  // the list being read, unless that is the payoffs
};

// A token is a bracket, or a number. `depth` counts the open brackets.
void take_array_token(std::string_view token, int& depth, Sheet& sheet) {
  const TextFile& file = sheet.file;
  if (token == "...")
    file.fail(file.line(), "NumPy left cells out of this printout; save the array with numpy.savetxt");
  if (token == "[") {
    if (++depth > 2 || (depth == 1 && sheet.height() > 0))
      file.fail(file.line(), "the file must hold one array, of rows");
    if (depth == 2) sheet.start_row({file.line(), 1});
    matrix::require_size(sheet.height(), 1, file.place(file.line()));
  } else if (token == "]") {
    --depth;
  } else if (depth == 2) {
    sheet.add_cell(token);
  } else if (depth == 1) {
    file.fail(file.line(), cited(token) + " is in no row");
  }
}

}  // namespace

Sheet json_sheet(TextFile& file, Reading& names) {
  Sheet sheet(file);
  JsonSheet reader(sheet, names);
  stream_json(file, [&](const JsonEvent& event) {
    if (event.kind != JsonKind::end) reader.take(event);
  });
  reader.finish();
  return sheet;
}

// [[ 3. -1.] [-2.  4.]], or array([[3, -1], [-2, 4]]). A row may take many lines.
Sheet array_sheet(TextFile& file) {
  Sheet sheet(file);
  int depth = 0;
  while (const std::optional<std::string_view> line = file.next_line()) {
    if (is_decoration(*line)) continue;
    for (std::size_t at = 0; (at = line->find_first_not_of(", \t", at)) != std::string_view::npos;) {
      const std::string_view token =
          line->substr(at, std::max(line->find_first_of("[], \t", at), at + 1) - at);
      take_array_token(token, depth, sheet);
      at += token.size();
    }
  }
  if (depth != 0 || sheet.spellings() == 0)
    file.fail(file.line(), "the array is empty, or its brackets do not match");
  return sheet;
}

}  // namespace oddsmith::api
