#include "tools/cli/arguments/command_line.hpp"
#include "tools/cli/io/output.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

class Help final : public Command {
 public:
  explicit Help(const Commands& commands)
      : Command("help", "Show the options of a command"), commands_(commands) {
    help.examples = {"morris help query"};
    std::vector<std::string> names;
    for (const auto& command : commands_) names.push_back(command->help.name);
    names.push_back(help.name);
    options.texts("", "COMMAND", topics_, "Without one, it lists them", names);
  }

  void run(const Context& /*context*/) override {
    if (topics_.empty()) topics_ = {""};
    for (const std::string& topic : topics_) print(help_text(commands_, topic));
  }

 private:
  const Commands& commands_;
  std::vector<std::string> topics_;
};

}  // namespace

std::unique_ptr<Command> help_command(const Commands& commands) { return std::make_unique<Help>(commands); }

}  // namespace morris
