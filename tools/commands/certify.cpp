#include "morris/certify.hpp"

#include <fmt/format.h>

#include "morris/rules.hpp"
#include "morris/text.hpp"
#include "tools/cli/io/output.hpp"
#include "tools/cli/io/progress.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

class Certify final : public Command {
 public:
  Certify() : Command("certify", "Write a certificate of the draw, for the independent checkers") {
    help.examples = {"morris certify --to draw.certificate",
                     "morris certify --game six-mens-morris --to six.certificate"};
    options.text("--to", "FILE", to_, "The certificate to write");
    options.threads();
    options.flag("--dry-run", dry_run_, "Only say what it would cost");
  }

  void run(const Context& context) override {
    if (!to_ || to_->empty()) throw InputError("certify needs --to FILE, the name for the certificate");
    const Database database = context.open_required();
    Progress progress;
    const Job job = progress.job(context.threads);
    const CertifyCost cost = cost_to_certify(database, *to_, job);
    const std::string plan = fmt::format(
        "{}: a certificate to write to {}\n"
        "  memory  about {}, of {} available\n"
        "  disk    about {}, of {} free\n"
        "  time    about {} on {} thread{}",
        describe(context.game), *to_, describe_bytes(cost.memory), describe_bytes(cost.memory_available),
        describe_bytes(cost.disk), describe_bytes(cost.disk_available),
        describe_duration(std::max(0.1, cost.seconds)), cost.threads, cost.threads == 1 ? "" : "s");
    if (dry_run_) return print(printable(plan) + "\n");
    print_note(plan);
    const Certificate written = certify(database, *to_, job);
    progress.clear();
    print(fmt::format("Wrote {}: {} positions in {}.\n", printable(*to_), format_count(written.positions),
                      describe_bytes(written.bytes)));
  }

 private:
  std::optional<std::string> to_;
  bool dry_run_ = false;
};

}  // namespace

std::unique_ptr<Command> certify_command() { return std::make_unique<Certify>(); }

}  // namespace morris
