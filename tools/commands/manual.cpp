#include <fmt/format.h>

#include "morris/text.hpp"
#include "tools/cli/arguments/command_line.hpp"
#include "tools/cli/io/output.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

constexpr std::string_view closing_sections = R"(.SH ENVIRONMENT
.TP
.B MORRIS_DB
The database, unless \fB\-\-db\fR names one.
.SH EXIT STATUS
.TP
.B 0
Done
.TP
.B 1
A table is damaged or wrong
.TP
.B 2
Bad usage or bad input
.TP
.B 3
A needed table is not there
.TP
.B 4
The system failed, and trying again may work
.SH SEE ALSO
The whole manual is installed in \fIshare/doc/morris\fR.
)";

/// Escapes text so that hyphens and quotes stay as they are typed, and no line is taken for a request.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text)
    escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : std::string(1, c);
  return escaped;
}

std::string roff_options(const std::vector<Option>& options) {
  std::string text;
  for (const Option& option : options) {
    const std::string name = option.name.empty() ? "" : fmt::format("\\fB{}\\fR", roff(option.name));
    const std::string value =
        option.placeholder.empty() ? "" : fmt::format("\\fI{}\\fR", roff(option.placeholder));
    text += fmt::format(".TP\n{}{}{}\n{}\n", name, name.empty() || value.empty() ? "" : " ", value,
                        roff(option.help));
  }
  return text;
}

class Manual final : public Command {
 public:
  explicit Manual(const Commands& commands)
      : Command("manual", "Write the manual page, for man"), commands_(commands) {
    help.examples = {"morris manual > morris.1"};
  }

  void run(const Context& /*context*/) override {
    print(
        fmt::format(".TH MORRIS 1 \"\" \"morris {}\"\n.nh\n.ad l\n.SH NAME\nmorris \\- solver and perfect "
                    "player of Nine Men's Morris\n"
                    ".SH SYNOPSIS\n\\fBmorris\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR]...\n.SH DESCRIPTION\n{}\n"
                    ".SH OPTIONS\nEvery command takes these.\n{}.SH COMMANDS\n",
                    version(), roff(program_summary), roff_options(common_options())));
    for (const auto& command : commands_) {
      print(fmt::format(".SS {}\n{}.\n{}.PP\n.RS\n.EX\n", command->help.name, roff(command->help.summary),
                        roff_options(command->options.list())));
      for (const std::string& example : command->help.examples) print(roff(example) + '\n');
      print(".EE\n.RE\n");
    }
    print(closing_sections);
  }

 private:
  const Commands& commands_;
};

}  // namespace

std::unique_ptr<Command> manual_command(const Commands& commands) {
  return std::make_unique<Manual>(commands);
}

}  // namespace morris
