#include <fmt/core.h>

#include "db/survey/malom.hpp"
#include "morris/notation.hpp"
#include "solver/game/subspaces.hpp"
#include "tools/cli/display.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/remedy.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

class Compare final : public Command {
 public:
  [[nodiscard]] CommandHelp help() const override {
    return {"compare", "Check the tables against Malom's", {"morris compare --malom ~/malom"}};
  }

  void declare(Options& options) override {
    options.text("--malom", "DIR", malom_, "The folder of Malom's .secval and .sec2 files");
    options.threads();
  }

  Exit run(const Context& context) override {
    if (!malom_) throw InputError("compare needs --malom DIR");
    Malom malom(Folder(context.game, context.database), *malom_);
    const std::vector<MalomTable>& tables = malom.tables();
    MalomComparison total;
    std::size_t compared = 0;
    std::optional<MissingTable> missing;
    Progress progress;
    for (std::size_t i = 0; i < tables.size(); ++i) {
      const std::string name = tables[i].path.filename();
      std::string result;
      try {
        const MalomComparison found = malom.compare(tables[i], [&](double share) {
          progress.update((static_cast<double>(i) + share) / static_cast<double>(tables.size()), name);
        });
        result = result_text(context.game, found);
        total.values += found.values;
        total.depths += found.depths;
        total.differences += found.differences;
        ++compared;
      } catch (const MissingTable& error) {
        result = fmt::format("not compared: {} is not solved here", to_string(error.subspace()));
        if (!missing) missing = error;
      }
      progress.clear();
      print(fmt::format("{:<22} {}\n", name, result));
    }

    if (compared == 0) {
      print_message(missing ? "Nothing could be compared: " + describe_missing(context, *missing)
                            : fmt::format("Nothing could be compared: {} has none of Malom's tables for {}.",
                                          *malom_, context.game.title()));
      return Exit::damaged;
    }
    print(fmt::format("Compared {} of {} tables: {}\n", compared, tables.size(),
                      result_text(context.game, total)));
    return total.differences == 0 ? Exit::done : Exit::damaged;
  }

 private:
  static std::string result_text(const Game& game, const MalomComparison& found) {
    std::string text =
        fmt::format("{} values, {} depths, ", format_count(found.values), format_count(found.depths));
    if (found.differences == 0) return text + "no difference";
    text += fmt::format("{} DIFFERENT", format_count(found.differences));
    if (!found.first) return text;
    return text + fmt::format("\n  first at {}\n  ours: {}; Malom's: {}",
                              to_text(game, game.position(found.first->sides)), describe(found.first->ours),
                              describe(found.first->theirs));
  }

  std::optional<std::string> malom_;
};

}  // namespace

std::unique_ptr<Command> make_compare_command() { return std::make_unique<Compare>(); }

}  // namespace morris
