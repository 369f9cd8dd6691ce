#include "api/read/text_file.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "api/read/sniff.hpp"
#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

using namespace std::string_literals;

std::vector<std::string> lines_in(const std::string& bytes) {
  TextFile file = TextFile::of_bytes("file", bytes);
  std::vector<std::string> lines;
  while (const auto line = file.next_line()) lines.emplace_back(*line);
  return lines;
}

FileKind kind_of(const std::string& bytes) {
  TextFile file = TextFile::of_bytes("file", bytes);
  return sniff_kind(file);
}

TEST(TextFile, EveryLineEndEndsOneLine) {
  EXPECT_EQ(lines_in("a\r\nb\rc\n\nd"), (std::vector<std::string>{"a", "b", "c", "", "d"}));
  EXPECT_TRUE(lines_in("").empty());
}

TEST(TextFile, EveryEncodingGivesUtf8) {
  const std::vector<std::string> wanted = {"é€"};
  EXPECT_EQ(lines_in("\xEF\xBB\xBFé€"), wanted);
  EXPECT_EQ(lines_in("\xE9\x80"), wanted);
  EXPECT_EQ(lines_in("\xFF\xFE\xE9\0\xAC\x20"s), wanted);
  EXPECT_EQ(lines_in("\xFE\xFF\0\xE9\x20\xAC"s), wanted);
  EXPECT_EQ(lines_in("\xFF\xFE"
                     "a\0b\0\x3D\xD8\x3A\xDC\r\0\n\0"s),
            std::vector<std::string>{"ab🐺"});
}

TEST(TextFile, BytesThatAreInNoEncodingAreRefused) {
  for (const std::string& bytes :
       {"a\x81z"s, "\xFF\xFEx\0\x3D\xD8y\0"s, "a\0b\0"s, "é" + std::string(70'000, ' ') + "\xE9"})
    EXPECT_THROW(lines_in(bytes), InputError);
}

TEST(TextFile, ACharacterOrALineEndMayStraddleTwoReads) {
  for (std::size_t padding = 65'528; padding <= 65'536; ++padding) {
    const std::string start(padding, 'x');
    EXPECT_EQ(lines_in(start + "🐺\r\ny"), (std::vector<std::string>{start + "🐺", "y"}));
  }
}

TEST(TextFile, AnEndlessLineIsRefused) {
  TextFile endless("file",
                   [](char* buffer, std::size_t size) { return std::fill_n(buffer, size, 'x') - buffer; });
  EXPECT_THROW(endless.next_line(), LimitError);
}

TEST(TextFile, WhatIsNoTextIsRefused) {
  EXPECT_THROW(lines_in("PK\3\4workbook"), InputError);
  EXPECT_THROW(TextFile{Source::of_path(ODDSMITH_SOURCE_DIR)}, InputError);
  EXPECT_THROW(TextFile{Source::of_path(ODDSMITH_SOURCE_DIR "/no such file")}, InputError);
}

TEST(Sniff, TheStartOfAFileTellsItsKind) {
  EXPECT_EQ(kind_of("// payoffs\n [[1]]"), FileKind::json);
  EXPECT_EQ(kind_of("NFG 1 R \"title\""), FileKind::nfg);
  EXPECT_EQ(kind_of("Animals\n\ncat beats mouse, bird\n"), FileKind::beats);
  EXPECT_EQ(kind_of("Who beats whom\n0,1\n-1,0\n"), FileKind::table);
}

TEST(Words, NamesMatchWhateverTheirCaseAndSpacing) {
  EXPECT_EQ(name_key("Attacker\u00A0Losses "), name_key("attacker-losses"));
  EXPECT_NE(name_key("loses_1"), name_key("loses_2"));
}

TEST(Words, ACitationHasNoControlCodes) { EXPECT_EQ(cited("\x1B[1mé\u009B"), "'?[1mé?'"); }

}  // namespace
}  // namespace oddsmith::api
