// Text at the program's edge.
#include <gmock/gmock.h>

#include "loading/decoder.hpp"
#include "tests/support/program.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/size_text.hpp"
#include "tools/json/json.hpp"

namespace morris::test {
namespace {

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    for (const int shift : {0, 8}) bytes += static_cast<char>(unit >> (big_endian ? 8 - shift : shift));
  }
  return bytes;
}

TEST(Decoder, GivesUtf8WhereverTheStreamIsCut) {
  std::vector<std::pair<std::string, std::string>> cases = {{"Zoë – 😀\r\nb", "Zoë – 😀\r\nb"},
                                                            {"a1 Zo\xEB \x96 \xE9", "a1 Zoë – é"},
                                                            {"a1 Zoë\nZo\xEB\nZoë", "a1 Zoë\nZoë\nZoë"}};
  for (const bool big_endian : {false, true}) {
    cases.emplace_back(utf16(u"\uFEFF日本 😀\r\n", big_endian), "\uFEFF日本 😀\r\n");
    cases.emplace_back(utf16(u"Zoë – 😀\rb", big_endian), "Zoë – 😀\rb");
    cases.emplace_back(utf16(u"a1\n", big_endian), "a1\n");
  }
  for (const auto& [bytes, text] : cases) {
    for (std::size_t cut = Decoder::bytes_to_recognise; cut <= bytes.size(); ++cut) {
      Decoder decoder(bytes.substr(0, cut));
      const std::string first = decoder(bytes.substr(0, cut), false);
      EXPECT_EQ(first + decoder(bytes.substr(cut), true), text) << cut;
    }
  }
  // Its last two bytes would pass for UTF-8.
  EXPECT_EQ(decode("\x93Gro\xDF\x94"), "“Groß”");
  EXPECT_EQ(decode(""), "");
}

TEST(Input, ReadsARecordInAnyEncoding) {
  const auto analyze = [](const std::string& bytes) {
    const Scratch empty;
    return run_morris({"analyze", "--json", "--db", empty.path()}, bytes).out;
  };
  const std::string clean = analyze("[White \"Zoë\"]\n1. a7 d6 2. d7 f4 3. g7xd6 b2 1/2-1/2");
  EXPECT_THAT(clean, testing::HasSubstr("g7xd6"));
  const std::u16string wide = u"[White \"Zoë\"]\r\n1. a7 d6 2. d7 f4 3. g7×d6 b2 ½–½";
  for (const std::string& bytes :
       {utf16(wide, false), utf16(wide, true), utf16(u"\uFEFF" + wide, false),
        std::string("[White \223Zo\353\224]\r1.\240a7 d6 2. d7 f4 3. g7\327d6 b2 \275\226\275")}) {
    EXPECT_EQ(analyze(bytes), clean);
  }
}

TEST(Output, SpellsOutWhatCouldHarmATerminal) {
  EXPECT_EQ(printable("Zoë\n\x1b\xEB \xC2\x9B"), "Zoë\n\\x1b\\xeb \\xc2\\x9b");
  EXPECT_EQ(json::failure({.line = 7, .cause = "\"\\\x1b,\n\xC2\x9B"}),
            R"({"line": 7, "kind": "input", "error": "\"\\\u001b,\n\u009b"})");
}

TEST(Size, IsReadAsPeopleWriteIt) {
  EXPECT_EQ(parse_size("--memory", "4G"), std::uint64_t{4} << 30);
  EXPECT_EQ(parse_size("--memory", "1.5 GiB"), std::uint64_t{3} << 29);
  EXPECT_EQ(parse_size("--memory", "500mb"), 500'000'000);
  EXPECT_EQ(parse_size("--memory", "1024"), 1024);
  for (const char* bad : {"", "G", "-1G", "0", "4X", "4 GBs", "nan", "1e99", "99999999T"}) {
    EXPECT_THROW(parse_size("--memory", bad), InputError) << bad;
  }
}

}  // namespace
}  // namespace morris::test
