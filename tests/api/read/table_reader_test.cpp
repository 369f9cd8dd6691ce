#include "api/read/table_reader.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "solver/number/format.hpp"
#include "solver/stats/random.hpp"

namespace oddsmith::api {
namespace {

using Cells = std::vector<std::vector<std::string>>;

// With each number as a reduced fraction.
Cells cells_in(const std::string& bytes) {
  TextFile file = TextFile::of_bytes("table.csv", bytes);
  TableReader table(file);
  Cells rows;
  for (TableRow row; table.next(row); rows.push_back(row.cells)) {
    for (std::string& cell : row.cells) {
      const auto number = file.at(row.line, [&] { return parse_number(cell, table.mark()); });
      if (number) cell = to_string(*number);
    }
  }
  rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(table.titles()));
  return rows;
}

TEST(TableReader, TitlesCommentsAndEmptyMarginsAreLeftOut) {
  const Cells wanted = {{"a", "b"}, {"1", "2"}};
  for (const char* text : {"Report,\n,\na,b\n1,2\n,\n", "# made today\nsep=;\na;b;\n\n1;2;",
                           "My report\n\na b\n1 2\n", "Results, May 2024\n\na;b\n1;2", ",a,b\n,1,2",
                           "```\n| a | b |\n|---|--:|\n| 1 | 2 |\n```", "a,\tb\n1,\t2\n"}) {
    EXPECT_EQ(cells_in(text), wanted) << text;
  }
}

TEST(TableReader, EmptyCellsAndRaggedRowsAreKept) {
  EXPECT_EQ(cells_in("\tL\tR\nup\t1\t\ndown\t2"), (Cells{{"", "L", "R"}, {"up", "1", ""}, {"down", "2"}}));
  EXPECT_EQ(cells_in("1\n2,3\n4,5"), (Cells{{"1"}, {"2", "3"}, {"4", "5"}}));
}

TEST(TableReader, ACommaIsADecimalMarkOnlyInQuotesOrBesideAnotherSeparator) {
  EXPECT_EQ(cells_in("0,5\n1,5"), (Cells{{"0", "5"}, {"1", "5"}}));
  EXPECT_EQ(cells_in("\"0,5\"\n\"1,5\""), (Cells{{"1/2"}, {"3/2"}}));
  EXPECT_EQ(cells_in("0,5 50 %\n1,5 2"), (Cells{{"1/2", "1/2"}, {"3/2", "2"}}));
  EXPECT_EQ(cells_in("name,wins\nteam 1,5\nteam 2,5"),
            (Cells{{"name", "wins"}, {"team 1", "5"}, {"team 2", "5"}}));
}

TEST(TableReader, QuotesHoldSeparatorsQuotesAndLineBreaks) {
  EXPECT_EQ(cells_in("\"a,\"\"b\"\"\nc\",1\nd,2"), (Cells{{"a,\"b\"\nc", "1"}, {"d", "2"}}));
}

TEST(TableReader, ErrorsNameTheFileAndTheLine) {
  for (const char* text : {"a,b\n\n\"c,2\n3,4", "a,b\n\n\"1,250\",2"}) {
    try {
      cells_in(text);
      ADD_FAILURE() << text;
    } catch (const InputError& error) {
      EXPECT_TRUE(std::string_view(error.what()).starts_with("table.csv, line 3: ")) << error.what();
    }
  }
  EXPECT_THROW(cells_in(std::string(max_table_columns, ',') + "1"), LimitError);
}

// One way in which a table may have been saved.
struct Spelling {
  explicit Spelling(Random& random)
      : separator(",;\t "[random.below(4)]),
        quoted(random.below(3) == 0),
        decimal_comma((quoted || separator != ',') && random.below(2) == 0),
        minus(random.below(2) == 0 ? "-" : "−"),
        line_end(std::array{"\n", "\r\n", "\r"}[random.below(3)]),
        title(std::array{"", "Payoffs", "Payoffs of my own small game"}[random.below(3)]) {}

  std::string row(const std::vector<std::string>& cells) const {
    std::string text;
    for (const std::string& cell : cells)
      text += (text.empty() ? "" : std::string(1, separator)) + (quoted ? '"' + cell + '"' : cell);
    return text + line_end;
  }

  std::string number(int hundredths) const {
    std::string text = to_decimal(ratio(std::abs(hundredths), 100), 2);
    if (decimal_comma) std::ranges::replace(text, '.', ',');
    return (hundredths < 0 ? minus : "") + text;
  }

  char separator;
  bool quoted;
  bool decimal_comma;
  std::string minus;
  std::string line_end;
  std::string title;
};

TEST(TableReader, EverySpellingOfARandomTableGivesItsCells) {
  Random random(1);
  for (int run = 0; run < 500; ++run) {
    const Spelling spelling(random);
    Cells wanted(1);
    for (int column = 2 + random.below(4); column > 0; --column)
      wanted[0].push_back("côté" + std::to_string(column));
    std::string text = spelling.title + spelling.line_end + spelling.line_end + spelling.row(wanted[0]);
    for (int rows = 1 + random.below(run % 10 == 0 ? 100 : 4); rows > 0; --rows) {
      std::vector<std::string> written;
      wanted.emplace_back();
      while (written.size() < wanted[0].size()) {
        const int hundredths = random.below(400'000) - 200'000;
        written.push_back(spelling.number(hundredths));
        wanted.back().push_back(to_string(ratio(hundredths, 100)));
      }
      text += (random.below(8) == 0 ? spelling.line_end : "") + spelling.row(written);
    }
    ASSERT_EQ(cells_in(text), wanted) << text;
  }
}

}  // namespace
}  // namespace oddsmith::api
