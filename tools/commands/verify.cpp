#include <cstdlib>

#include "tools/cli/arguments/scope.hpp"
#include "tools/cli/io/output.hpp"
#include "tools/cli/io/progress.hpp"
#include "tools/cli/reports/remedy.hpp"
#include "tools/cli/reports/verify_report.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

/// Our folder among the user's caches. Empty if the user has none.
std::filesystem::path cache_directory() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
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
    declare_up_to(options, options_.up_to);
    options.flag("--fresh", options_.fresh, "Start the proof again, instead of resuming an interrupted one");
    options.number("--sample", 1, UINT32_MAX, sample_, "Entries to re-derive in each table (default: 100)");
    options.number("--seed", 0, UINT64_MAX, seed_, "The seed of the sample (default: 1)");
    options.format({"text", "json"}, format_, "JSON adds the rules, hashes and counts (default: text)");
    options.threads();
  }

  void run(const Context& context) override {
    if (options_.full && (sample_ || seed_))
      throw InputError("--full samples nothing: leave out --sample and --seed");
    if (options_.fresh && !options_.full) throw InputError("--fresh needs --full");
    Progress progress;
    VerifyOptions options = options_;
    options.sample = sample_.value_or(options.sample);
    options.seed = seed_.value_or(options.seed);
    options.records = cache_directory();

    const Database database = context.open_required();
    const VerifyReport report = verify(database, options, progress.job(context.threads));
    progress.clear();
    const bool failed = report.verdict == Verdict::failed;
    if (!report.problems.empty()) note_failure(failed ? Exit::damaged : Exit::missing);
    const VerifyRun run{database, options, report, progress.seconds()};
    print(format_ == "json" ? report_json(run) + '\n' : printable(report_text(run)));
    flush_output();
    if (report.remedy)
      print_message(remedy_text(context, *report.remedy)
                        .sentence(failed ? "rebuilds what is damaged" : "builds what is missing"));
  }

 private:
  VerifyOptions options_;
  std::optional<std::uint64_t> sample_;
  std::optional<std::uint64_t> seed_;
  std::string format_;
};

}  // namespace

std::unique_ptr<Command> verify_command() { return std::make_unique<Verify>(); }

}  // namespace morris
