// Text as the program reads and writes it.
#include <gmock/gmock.h>

#include "api/json.hpp"
#include "morris/files.hpp"
#include "tests/tools/small_games.hpp"
#include "tools/cli/arguments/command_line.hpp"

namespace morris::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string utf16(std::u16string_view text, bool big_endian = false) {
  std::string bytes;
  for (const char16_t unit : text) {
    for (const int shift : {0, 8}) bytes += static_cast<char>(unit >> (big_endian ? 8 - shift : shift));
  }
  return bytes;
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(Decode, ReadsUtf8AndLatin1AsTheyAre) {
  for (const char* text : {"", "Zoë – 😀\r\nb", "\uFEFFa1\n", "\xC2\x9B"}) EXPECT_EQ(decode(text), text);
  EXPECT_EQ(decode("a1 Zo\xEB"), "a1 Zoë");
  EXPECT_EQ(decode("a1 Zoë\nZo\xEB\rZoë"), "a1 Zoë\nZoë\rZoë");
}

TEST(Decode, ReadsAnyOtherEncodingOnlyByName) {
  const std::array<std::array<std::string, 4>, 4> cases = {{
      // The last two bytes would pass for UTF-8.
      {"\x93Gro\xDF\x94", "windows-1252", "windows-1252", "“Groß”"},
      {utf16(u"\uFEFF日本 😀\r\n"), "utf-16", "UTF-16", "日本 😀\r\n"},
      {utf16(u"\uFEFFZoë – 😀\rb", true), "utf-16", "utf-16", "Zoë – 😀\rb"},
      {utf16(u"a1\n", true), "utf-16", "utf-16be", "a1\n"},
  }};
  for (const auto& [bytes, advised, name, text] : cases) {
    EXPECT_EQ(decode(bytes, name), text);
    try {
      ADD_FAILURE() << "read as " << decode(bytes);
    } catch (const ReadError& error) {
      EXPECT_EQ(error.advice(), (Advice{"encoding", advised}));
    }
  }
  EXPECT_THAT([] { decode("Zo\xEB!", "utf-8"); }, ThrowsMessage<InputError>(HasSubstr("is not in 'utf-8'")));
  EXPECT_THAT([] { decode("a1", "runes"); }, ThrowsMessage<InputError>(HasSubstr("no encoding 'runes'")));
}

TEST(Input, ReadsARecordInAnyEncodingThatIsNamed) {
  const auto analyze = [](const std::string& bytes, const std::string& encoding = "") {
    return on_endgames({"analyze", "--json", "--encoding", encoding}, bytes);
  };
  const std::string clean = analyze("[White \"Zoë\"]\n1. a7 d6 2. d7 f4 3. g7xd6 b2 1/2-1/2").out;
  EXPECT_THAT(clean, HasSubstr("g7xd6"));
  EXPECT_EQ(analyze("[White \"Zo\353\"]\r1.\240a7 d6 2. d7 f4 3. g7\327d6 b2 \275-\275").out, clean);
  const std::u16string wide = u"[White \"Zoë\"]\r\n1. a7 d6 2. d7 f4 3. g7×d6 b2 ½–½";
  for (const auto& [bytes, encoding] :
       {std::pair(utf16(wide), "utf-16le"),
        {utf16(wide, true), "utf-16be"},
        {utf16(u"\uFEFF" + wide), "utf-16"},
        {"[White \223Zo\353\224]\r1.\240a7 d6 2. d7 f4 3. g7\327d6 b2 \275\226\275", "windows-1252"}}) {
    EXPECT_EQ(analyze(bytes, encoding).out, clean) << encoding;
    const Result refused = analyze(bytes);
    EXPECT_EQ(refused.status, 2);
    EXPECT_EQ(refused.out, "");
    EXPECT_THAT(refused.err, HasSubstr("try --encoding"));
  }
  EXPECT_THAT(analyze("a1", "runes").err, HasSubstr("there is no encoding 'runes'"));
}

TEST(Input, ReadsALongFileWholeOrNotAtAll) {
  const Scratch folder;
  const std::string file = folder.path() / "list";
  const auto answers = [](const Result& result) { return std::ranges::count(result.out, '\n'); };
  // These lines fill several reads, whose ends fall within characters.
  const int lines = 3000;
  write_file(file, repeated("start # " + repeated("😀", 20) + '\n', lines) + "start # \x96\n");
  const Result refused = on_holes({"query", "--batch", file});
  EXPECT_EQ(refused.status, 2);
  EXPECT_EQ(answers(refused), 0);
  EXPECT_THAT(refused.err, AllOf(HasSubstr(file), HasSubstr("try --encoding windows-1252")));

  // A pipe's end cannot be known beforehand, so there the answers stop at the fault.
  const Result piped = run_shell("cat '" + file + "' | morris query --batch - --game nine-holes --db '" +
                                 solved_database("nine-holes").string() + "'");
  EXPECT_EQ(piped.status, 2);
  EXPECT_GT(answers(piped), lines / 2);
  EXPECT_THAT(piped.err, HasSubstr("try --encoding windows-1252"));

  write_file(file, utf16(u"\uFEFF", true) + repeated(utf16(u"start # 😀😀😀😀😀\n", true), lines));
  EXPECT_EQ(answers(on_holes({"query", "--batch", file, "--encoding", "utf-16"})), lines);
}

TEST(Input, ReadsADefinitionInTheEncodingThatIsNamed) {
  const Scratch folder;
  const std::string file = folder.path() / "game.json";
  write_file(file, utf16(u"\uFEFF{\"base\": \"nine-holes\", \"name\": \"mine\", \"title\": \"Mühle\"}"));
  const auto run = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--game", file, "--db", folder.path()});
    return run_morris(arguments);
  };
  EXPECT_THAT(run({"games"}).err, HasSubstr("try --encoding utf-16"));
  EXPECT_THAT(run({"games", "--encoding", "utf-16"}).out, HasSubstr("mine: Mühle"));
  const std::string missing = run({"query", "start", "--encoding", "utf-16"}).err;
  EXPECT_EQ(run_shell(missing.substr(missing.find("\n  "))).status, 0) << missing;
}

TEST(Input, GoesOnAfterALineOfADialogueThatIsNoText) {
  EXPECT_THAT(on_holes({"play", "--as", "both"}, "a1\x96\na1\xA0\n").out,
              AllOf(HasSubstr("Not played: the text has the byte 0x96"), HasSubstr("Black plays a1")));
  EXPECT_THAT(on_holes({"uci"}, "position \x96\nisready\n").out,
              AllOf(HasSubstr("info string error"), HasSubstr("readyok")));
}

TEST(Output, SpellsOutWhatCouldHarmATerminal) {
  EXPECT_EQ(printable("Zoë\n\x1b\xEB \xC2\x9B"), "Zoë\n\\x1b\\xeb \\xc2\\x9b");
  EXPECT_EQ(json::failure({.cause = "\"\\\x1b,\n\xC2\x9B", .line = 7}),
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
