#include "api/read/json_reader.hpp"

#include <gtest/gtest.h>

namespace oddsmith::api {
namespace {

JsonValue json_in(const std::string& text) {
  TextFile file = TextFile::of_bytes("data.json", text);
  JsonTree tree;
  stream_json(file, [&](const JsonEvent& event) { tree.add(event); });
  return tree.root();
}

std::vector<std::size_t> lines_of_records(const std::string& text) {
  TextFile file = TextFile::of_bytes("data.json", text);
  std::vector<std::size_t> lines;
  read_json_records(file, [&](const JsonValue& record) { lines.push_back(record.line); });
  return lines;
}

TEST(JsonReader, NumbersKeepTheirTextAndTheirLine) {
  const JsonValue root = json_in("// big and small\n{\"a\": 1e400\n, \"b\\\"1\": [\n-0.10, \"// 7\"]}");
  EXPECT_EQ(root.find("a")->text, "1e400");
  EXPECT_EQ(root.find("a")->line, 2);
  const std::vector<JsonValue>& items = root.find("b\"1")->items;
  ASSERT_EQ(items.size(), 2);
  EXPECT_EQ(items[0].kind, JsonKind::number);
  EXPECT_EQ(items[0].text, "-0.10");
  EXPECT_EQ(items[0].line, 4);
  EXPECT_EQ(items[1].text, "// 7");
}

TEST(JsonReader, RecordsComeFromAnArrayOrFromLines) {
  EXPECT_EQ(lines_of_records("[{\"a\": [1]},\n{},\n3]"), (std::vector<std::size_t>{1, 2, 3}));
  EXPECT_EQ(lines_of_records("{\"a\": 1}\n\n{\"a\": 2}\n"), (std::vector<std::size_t>{1, 3}));
}

TEST(JsonReader, ErrorsNameTheFileAndTheLine) {
  for (const char* text : {"[1,\n]", "{\n\"a\": 1/3}", "[\n1.2.3]", "[1,\nNaN]", "[\n007]", "[\n.5]",
                           "[\n\"open", "[\n\"\\udc00\"]"}) {
    try {
      json_in(text);
      ADD_FAILURE() << text;
    } catch (const InputError& error) {
      EXPECT_TRUE(std::string_view(error.what()).starts_with("data.json, line 2: ")) << error.what();
    }
  }
}

TEST(JsonReader, NestingHasALimit) {
  EXPECT_EQ(json_in(std::string(max_json_depth, '[') + std::string(max_json_depth, ']')).items.size(), 1);
  EXPECT_THROW(json_in(std::string(max_json_depth + 1, '[')), LimitError);
}

}  // namespace
}  // namespace oddsmith::api
