// A matrix as NumPy prints it: [[ 3. -1.] [-2.  4.]], or array([[3, -1], [-2, 4]]). A row may take many
// lines.
#include <algorithm>
#include <string>

#include "api/read/matrix/sheet.hpp"
#include "api/read/sniff.hpp"
#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

// A bracket, or the text up to the next bracket, comma or space. Empty at the end of the line.
std::string_view take_array_token(std::string_view& line) {
  line.remove_prefix(std::min(line.find_first_not_of(", \t"), line.size()));
  const std::string_view token = line.substr(0, std::max<std::size_t>(line.find_first_of("[], \t"), 1));
  line.remove_prefix(token.size());
  return token;
}

class ArrayReader {
 public:
  explicit ArrayReader(const TextFile& file) : file_(file) {}

  void take(std::string_view token) {
    if (token == "[") {
      if (++depth_ > 2 || (depth_ == 1 && sheet_.columns > 0)) fail("the file must hold one array, of rows");
    } else if (token == "]") {
      if (depth_-- == 2) end_row();
    } else if (token == "...") {
      fail("NumPy left cells out of this printout; save the array with numpy.savetxt");
    } else if (depth_ == 2) {
      if (++row_size_ > matrix::max_options) matrix::require_size(1, row_size_, file_.name());
      sheet_.cells.push_back(sheet_.spellings.add(token, file_.line()));
    } else if (depth_ == 1) {
      fail(cited(token) + " is in no row");
    }
  }

  Sheet finish() && {
    if (depth_ != 0 || sheet_.cells.empty()) fail("the array's brackets do not match");
    return std::move(sheet_);
  }

 private:
  [[noreturn]] void fail(const Message& problem) const { file_.fail(file_.line(), problem); }

  void end_row() {
    if (row_size_ == 0) fail("a row is empty, so it has no payoffs");
    if (sheet_.columns == 0) sheet_.columns = row_size_;
    if (row_size_ != sheet_.columns)
      fail(message("this row has {} cells, but the first has {}", row_size_, sheet_.columns));
    matrix::require_size(sheet_.rows(), sheet_.columns, file_.place(file_.line()));
    row_size_ = 0;
  }

  const TextFile& file_;
  Sheet sheet_;
  int depth_ = 0;
  std::size_t row_size_ = 0;
};

}  // namespace

Sheet read_array_sheet(TextFile& file) {
  ArrayReader reader(file);
  while (std::optional<std::string_view> line = file.next_line()) {
    if (is_decoration(*line)) continue;
    for (std::string_view token; !(token = take_array_token(*line)).empty();) reader.take(token);
  }
  return std::move(reader).finish();
}

}  // namespace oddsmith::api
