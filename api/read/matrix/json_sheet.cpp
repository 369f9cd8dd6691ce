// An array of rows, or {"rows": [names], "columns": [names], "payoffs": [rows]}.
#include <fmt/format.h>

#include <set>
#include <utility>

#include "api/read/json_reader.hpp"
#include "api/read/matrix/sheet.hpp"
#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

class JsonSheetReader {
 public:
  explicit JsonSheetReader(const TextFile& file) : file_(file) {}

  void take(const JsonEvent& event) {
    if (event.depth == 0) return take_document(event);
    if (event.depth == list_depth_) return take_member(event);
    names_ != nullptr ? take_name(event) : take_payoffs(event);
  }

  Sheet finish() {
    if (sheet_.cells.empty()) fail(0, "there are no payoffs");
    require_names("rows", sheet_.row_names, sheet_.rows());
    require_names("columns", sheet_.column_names, sheet_.columns);
    return std::move(sheet_);
  }

 private:
  [[noreturn]] void fail(std::size_t line, const Message& problem) const {
    file_.fail(line, problem + R"(; a matrix is [[1, 2], [3, 4]], or {"rows": [names], "columns": [names], )"
                               R"("payoffs": [[1, 2], [3, 4]]})");
  }

  void take_document(const JsonEvent& event) {
    if (event.kind == JsonKind::end) return;
    if (std::exchange(started_, true)) fail(event.line, "more follows the matrix");
    list_depth_ = event.kind == JsonKind::object ? 1 : 0;
  }

  // Other members, such as a title, are passed over. Another list is more likely a misspelt one.
  void take_member(const JsonEvent& event) {
    if (event.kind == JsonKind::end) return;
    const bool is_known = event.key == "rows" || event.key == "columns" || event.key == "payoffs";
    if (!is_known && event.kind != JsonKind::array && event.kind != JsonKind::object) return;
    if (!is_known) fail(event.line, fmt::format("{} is no part of a matrix", cited(event.key)));
    if (event.kind != JsonKind::array) fail(event.line, fmt::format("{} is not an array", cited(event.key)));
    if (!keys_.emplace(event.key).second)
      fail(event.line, fmt::format("{} is given twice", cited(event.key)));
    names_ = nullptr;
    if (event.key == "rows") names_ = &sheet_.row_names;
    if (event.key == "columns") names_ = &sheet_.column_names;
  }

  void take_name(const JsonEvent& event) {
    if (event.kind != JsonKind::string && event.kind != JsonKind::number)
      fail(event.line, "a name must be text");
    names_->push_back({std::string(event.text), event.line});
    matrix::require_size(names_->size(), 1, file_.place(event.line));
  }

  void take_payoffs(const JsonEvent& event) {
    if (event.depth > list_depth_ + 1) return take_cell(event);
    if (event.kind == JsonKind::end) return end_row();
    if (event.kind != JsonKind::array) fail(event.line, "a row must be an array");
    row_line_ = event.line;
    row_size_ = 0;
  }

  void take_cell(const JsonEvent& event) {
    if (event.kind == JsonKind::array || event.kind == JsonKind::object) {
      fail(event.line, "a payoff must be one number, the row player's");
    }
    if (++row_size_ > matrix::max_options) matrix::require_size(1, row_size_, file_.place(event.line));
    sheet_.cells.push_back(sheet_.spellings.add(event.kind == JsonKind::null ? "" : event.text, event.line));
  }

  void end_row() {
    if (row_size_ == 0) fail(row_line_, "a row is empty");
    if (sheet_.columns == 0) sheet_.columns = row_size_;
    if (row_size_ != sheet_.columns) {
      file_.fail(row_line_,
                 fmt::format("this row has {} cells, but the first has {}; all rows must be equally long",
                             row_size_, sheet_.columns));
    }
    matrix::require_size(sheet_.rows(), sheet_.columns, file_.place(row_line_));
  }

  void require_names(const std::string& key, const std::vector<OptionName>& names, std::size_t count) const {
    if (!keys_.contains(key) || names.size() == count) return;
    file_.fail(
        names.empty() ? 0 : names.front().line,
        fmt::format(R"("{}" has {} names, but the payoffs have {} {})", key, names.size(), count, key));
  }

  const TextFile& file_;
  Sheet sheet_;
  bool started_ = false;
  std::size_t list_depth_ = 0;  // of the array of rows
  std::set<std::string> keys_;
  std::vector<OptionName>* names_ = nullptr;  // the list being read, unless that is the payoffs
  std::size_t row_line_ = 0;
  std::size_t row_size_ = 0;
};

}  // namespace

Sheet read_json_sheet(TextFile& file) {
  JsonSheetReader reader(file);
  stream_json(file, [&](const JsonEvent& event) { reader.take(event); });
  return reader.finish();
}

}  // namespace oddsmith::api
