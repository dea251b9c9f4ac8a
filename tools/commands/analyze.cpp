#include <fmt/core.h>

#include "tools/cli/answer.hpp"
#include "tools/cli/batch.hpp"
#include "tools/cli/display.hpp"
#include "tools/cli/input.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/remedy.hpp"
#include "tools/cli/report.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

class Analyze final : public Command {
 public:
  [[nodiscard]] CommandHelp help() const override {
    return {"analyze",
            "Judge game records move by move, and name the move that decided each",
            {"morris analyze game.pgn", "echo 'd6 f4 d2 b4' | morris analyze --json",
             "morris analyze club.pgn --pgn > annotated.pgn"}};
  }

  void declare(Options& options) override {
    options.arguments("FILE", files_, "Move lists, Sanmill's PGN or PlayOK's (default: -, which is stdin)");
    options.choice("--first", {"black", "white"}, first_,
                   "Who moves first (default: white with tags or numbered points, else black)");
    options.flag("--json", json_, "Write JSON, an object a game");
    options.flag("--pgn", pgn_, "Write annotated PGN");
  }

  Exit run(const Context& context) override {
    if (json_ && pgn_) throw InputError("choose one of --json and --pgn");
    if (files_.empty()) files_ = {"-"};
    const Database database(context.game, context.database);
    for (const std::string& file : files_) {
      try {
        analyze_file(context, database, file);
      } catch (const InputError& error) {
        complain(Exit::usage, error.what());
      }
    }
    if (!remedy_.empty()) complain(Exit::missing, "some moves are not judged: " + remedy_);
    return status_;
  }

 private:
  void analyze_file(const Context& context, const Database& database, const std::string& file) {
    const std::string name = file == "-" ? "stdin" : file;
    const std::uint64_t games_before = games_;
    Input input(file);
    RecordReader reader(context.game, input.stream(), {.first = chosen_color(first_)});
    for (;; ++games_) {
      std::optional<Record> record;
      try {
        record = reader.next();
        if (!record) break;
        report(context, *record, judge(database, *record));
      } catch (const RecordError& error) {
        report_failure(error.place(), "input", error.what());
        complain(Exit::usage, fmt::format("{}: game {}, {}", name, games_ + 1, error.what()));
      } catch (const DamagedTable& error) {
        report_failure({record ? record->line : 1, 1}, "damaged", describe_damage(context, error));
        complain(Exit::damaged,
                 fmt::format("{}: game {}: {}", name, games_ + 1, describe_damage(context, error)));
      }
    }
    if (games_ == games_before) throw InputError(name + " holds no game");
  }

  void report(const Context& context, const Record& record, const Judgement& judgement) {
    if (judgement.missing && remedy_.empty())
      remedy_ = describe_missing(context, *judgement.missing, judgement.missing_for);
    if (json_) {
      print(judgement_json(context.game, record, judgement) + '\n');
    } else if (pgn_) {
      print(report_pgn(context.game, record, judgement) + '\n');
    } else {
      if (games_ > 0) print(fmt::format("\nGame {}, from line {}:\n", games_ + 1, record.line));
      print(report_text(context.game, record, judgement));
    }
  }

  /// Keeps the objects in step with the games.
  void report_failure(Place place, std::string_view kind, std::string_view cause) const {
    if (!json_) return;
    print(fmt::format("{{\"line\": {}, \"column\": {}, \"kind\": \"{}\", \"error\": {}}}\n", place.line,
                      place.column, kind, json_string(cause)));
  }

  void complain(Exit status, const std::string& message) {
    flush_output();
    print_message("morris: " + message);
    status_ = worse(status_, status);
  }

  std::vector<std::string> files_;
  std::string first_;
  bool json_ = false;
  bool pgn_ = false;
  std::uint64_t games_ = 0;
  std::string remedy_;
  Exit status_ = Exit::done;
};

}  // namespace

std::unique_ptr<Command> analyze_command() { return std::make_unique<Analyze>(); }

}  // namespace morris
