#include <fmt/format.h>

#include "morris/rules.hpp"
#include "morris/solve.hpp"
#include "morris/text.hpp"
#include "platform/paths.hpp"
#include "tools/cli/io/output.hpp"
#include "tools/cli/io/progress.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

class Download final : public Command {
 public:
  Download() : Command("download", "Copy the tables at a URL into one file, or go on with such a copy") {
    help.examples = {"morris download --db https://example.org/morris/",
                     "morris download --db https://example.org/play.morris --to play.morris"};
    options.text("--to", "FILE", to_, "The file to write (default: the game's name, with .morris)");
  }

  void run(const Context& context) override {
    if (!context.directory || !is_url(*context.directory)) throw InputError("download needs --db URL");
    const int limit = rules_of(context.game).move_limit;
    const std::string file = to_.value_or(
        fmt::format("{}{}.morris", context.game.name(), limit != 0 ? fmt::format("-limit-{}", limit) : ""));
    Progress progress;
    download(context.open_required(), file, progress.job(context.threads));
    progress.clear();
    print(fmt::format("Downloaded {}: {}.\n", printable(file), describe_bytes(stamp_of(file).size)));
  }

 private:
  std::optional<std::string> to_;
};

}  // namespace

std::unique_ptr<Command> download_command() { return std::make_unique<Download>(); }

}  // namespace morris
