#include "tools/cli/reports/quoting.hpp"

#include <gmock/gmock.h>

namespace morris::test {
namespace {

// remedy_test.cpp gives the words for a POSIX shell to a real one.
TEST(Quoting, ForPowerShellLeavesItNothingToExpand) {
  const std::vector<std::pair<std::string, std::string>> words = {
      {R"(C:\tables\mill-9)", R"(C:\tables\mill-9)"},
      {"", "''"},
      {"black=a1,a4 turn=white", "'black=a1,a4 turn=white'"},
      {"a,b", "'a,b'"},
      {"-x.y", "'-x.y'"},
      {R"(C:\九子棋\$HOME`n (1);)", R"('C:\九子棋\$HOME`n (1);')"},
      {"it's ‘a’ ‚b‛", "'it''s ‘‘a’’ ‚‚b‛‛'"},
      {R"(C:\my tables\)", R"('C:\my tables\.')"},
      {"a\x7f"
       "b\u0085",
       "('a'+[char]127+'b'+[char]133+'')"}};
  for (const auto& [text, word] : words) EXPECT_EQ(shell_word(text, Shell::powershell), word);
}

TEST(Quoting, CallsAProgramWhoseNameIsQuoted) {
  EXPECT_EQ(shell_program(R"(C:\bin\morris.exe)", Shell::powershell), R"(C:\bin\morris.exe)");
  EXPECT_EQ(shell_program(R"(C:\Program Files\morris.exe)", Shell::powershell),
            R"(& 'C:\Program Files\morris.exe')");
  EXPECT_EQ(shell_program("/my bin/morris", Shell::posix), "'/my bin/morris'");
}

}  // namespace
}  // namespace morris::test
