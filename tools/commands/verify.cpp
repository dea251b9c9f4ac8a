#include <fmt/core.h>

#include <cstdlib>

#include "tools/cli/output.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/remedy.hpp"
#include "tools/cli/verify_report.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

/// Empty if the user has no such folder.
std::filesystem::path cache_directory() {
  // NOLINTBEGIN(concurrency-mt-unsafe): nothing here changes the environment
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  // NOLINTEND(concurrency-mt-unsafe)
  if (cache != nullptr && *cache == '/') return std::filesystem::path(cache) / "morris";
  return home != nullptr && *home == '/' ? std::filesystem::path(home) / ".cache" / "morris" : "";
}

class Verify final : public Command {
 public:
  [[nodiscard]] CommandHelp help() const override {
    return {"verify",
            "Check the tables, or prove them",
            {"morris verify", "morris verify --full --up-to 5", "morris verify --full --json > report.json"}};
  }

  void declare(Options& options) override {
    options.flag("--full", options_.full, "Prove every entry from the rules, instead of a sample");
    options.number("--up-to", min_pieces, max_pieces, up_to_,
                   "Only the moving phase with at most N pieces a side");
    options.flag("--fresh", options_.fresh, "Start the proof again, instead of resuming an interrupted one");
    options.number("--sample", 1, UINT32_MAX, sample_, "Entries to re-derive in each table (default: 100)");
    options.number("--seed", 0, UINT64_MAX, seed_, "The seed of the sample (default: 1)");
    options.flag("--json", json_, "Write a report with the rules, hashes and counts");
    options.threads();
  }

  Exit run(const Context& context) override {
    if (options_.full && (sample_ || seed_))
      throw InputError("--full samples nothing: leave out --sample and --seed");
    if (options_.fresh && !options_.full) throw InputError("--fresh needs --full");
    Progress progress;
    VerifyOptions options = options_;
    if (up_to_) options.up_to = static_cast<int>(*up_to_);
    options.sample = sample_.value_or(options.sample);
    options.seed = seed_.value_or(options.seed);
    options.records = cache_directory();
    options.version = MORRIS_VERSION;
    options.progress = [&](double fraction, std::string_view activity) {
      progress.update(fraction, activity);
    };
    options.note = [&](const std::string& message) {
      progress.clear();
      print_message(message);
    };

    const Folder folder(context.game, context.database);
    const VerifyReport report = verify(folder, options);
    progress.clear();
    const VerifyRun run{folder, options, report, progress.seconds()};
    const Exit status = report.verdict == Verdict::failed ? Exit::damaged
                        : report.verdict == Verdict::gaps ? Exit::missing
                                                          : Exit::done;
    try {
      print(json_ ? report_json(run) : printable(report_text(run)));
      flush_output();
    } catch (const OutputClosed&) {
      // A reader that stops early must not turn a failure into a success.
      std::_Exit(static_cast<int>(status));
    }
    suggest_remedy(context, folder, report);
    return status;
  }

 private:
  static void suggest_remedy(const Context& context, const Folder& folder, const VerifyReport& report) {
    if (report.verdict == Verdict::failed) {
      print_message(
          "This rebuilds what is damaged. If a file has sound checksums and a wrong entry, remove it "
          "first:\n  " +
          command_text(context, "solve") + " --repair");
    } else if (report.verdict == Verdict::gaps) {
      // The lost subspace nearest the start brings the most others with it.
      const auto nearness = [](const Gap& gap) {
        const Subspace& s = gap.missing.table.subspace;
        return std::pair(s.mover_hand + s.other_hand, s.mover + s.other);
      };
      print_message(
          describe_missing(context, folder.missing(std::ranges::max(report.gaps, {}, nearness).missing)));
    }
  }

  VerifyOptions options_;
  std::optional<std::uint64_t> up_to_;
  std::optional<std::uint64_t> sample_;
  std::optional<std::uint64_t> seed_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_verify_command() { return std::make_unique<Verify>(); }

}  // namespace morris
