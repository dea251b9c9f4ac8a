#include <fmt/format.h>

#include <algorithm>

#include "morris/notation.hpp"
#include "morris/text.hpp"
#include "morris/verify.hpp"
#include "tools/cli/io/output.hpp"
#include "tools/cli/io/progress.hpp"
#include "tools/cli/reports/remedy.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

constexpr std::size_t malom_cache_bytes = std::size_t{1} << 30;

class Compare final : public Command {
 public:
  Compare() : Command("compare", "Check the tables against Malom's") {
    help.examples = {"morris compare --malom ~/malom"};
    options.text("--malom", "DIR", malom_,
                 "The folder of Malom's .secval and .sec2 files, or the one above it");
    options.threads();
  }

  void run(const Context& context) override {
    if (!malom_) throw InputError("compare needs --malom DIR");
    const Database database = context.open_required(malom_cache_bytes);
    MalomComparison total;
    std::size_t compared = 0;
    std::vector<MalomComparison> unsolved;
    Progress progress;
    const auto visit = [&](const MalomComparison& found) {
      if (found.differences > 0) note_failure(Exit::damaged);
      if (found.missing) unsolved.push_back(found);
      compared += found.missing ? 0 : 1;
      total.values += found.values;
      total.depths += found.depths;
      total.ranks += found.ranks;
      total.differences += found.differences;
      progress.clear();
      print(fmt::format("{:<22} {}\n", found.file.filename().string(), result_text(context.game, found)));
    };
    compare_with_malom(database, *malom_, visit, progress.job(context.threads));

    if (compared > 0) {
      print(fmt::format("Compared {} of {} tables: {}\n", compared, compared + unsolved.size(),
                        result_text(context.game, total)));
      return;
    }
    note_failure(Exit::damaged);
    if (unsolved.empty()) {
      return print_message(
          fmt::format("Nothing could be compared: neither {} nor a folder in it has Malom's tables for {}. "
                      "Only .sec2 files are read, not the older .sec.",
                      *malom_, context.game.title()));
    }
    const auto pieces = [](const MalomComparison& table) {
      const Subspace& s = table.subspace;
      return std::pair(s.mover_hand + s.other_hand, s.mover + s.other);
    };
    print_message("Nothing could be compared: " +
                  explain(context, *std::ranges::min(unsolved, {}, pieces).missing).message);
  }

 private:
  static std::string result_text(const Game& game, const MalomComparison& found) {
    if (found.missing)
      return fmt::format("not compared: {} is not solved here", to_text(found.missing->subspace()));
    std::string text =
        fmt::format("{} values, {} depths, ", format_count(found.values), format_count(found.depths));
    if (found.ranks > 0) text += fmt::format("{} ranks, ", format_count(found.ranks));
    if (found.differences == 0) return text + "no difference";
    text += fmt::format("{} DIFFERENT", format_count(found.differences));
    if (!found.first) return text;
    return text + fmt::format("\n  first at {}\n  ours: {}; Malom's: {}",
                              to_text(game, found.first->position), value_text(found.first->ours),
                              value_text(found.first->theirs));
  }

  static std::string value_text(const Value& value) {
    return describe(value) + (value.rank ? fmt::format(" of rank {}", value.rank->number) : "");
  }

  std::optional<std::string> malom_;
};

}  // namespace

std::unique_ptr<Command> compare_command() { return std::make_unique<Compare>(); }

}  // namespace morris
