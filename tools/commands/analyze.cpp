#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "api/json.hpp"
#include "morris/analysis.hpp"
#include "morris/notation.hpp"
#include "morris/text.hpp"
#include "platform/program/program.hpp"
#include "tools/cli/io/csv.hpp"
#include "tools/cli/io/input.hpp"
#include "tools/cli/io/output.hpp"
#include "tools/cli/records/reading.hpp"
#include "tools/cli/reports/remedy.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

/// Whether a tag's value is empty, or PGN's question marks for what is not known.
bool is_unknown(const std::string& value) { return value.find_first_not_of("?.") == std::string::npos; }

std::string_view side_label(const Record& record, Color side) {
  if (!record.first_assumed) return describe(side);
  return side == record.start.turn() ? "First " : "Second";
}

std::string game_heading(const Game& game, const Record& record) {
  std::vector<std::string> parts = {record.title, record.tag("Event"), record.tag("Date")};
  for (const Color color : {record.start.turn(), ~record.start.turn()}) {
    const std::string name = record.tag(describe(color));
    if (!is_unknown(name)) parts.push_back(fmt::format("{}: {}", describe(color), name));
  }
  parts.push_back(record.result);
  std::erase_if(parts, is_unknown);
  std::string text = parts.empty() ? "" : fmt::format("{}. ", fmt::join(parts, ", "));
  if (!record.first_assumed) {
    const bool from_start = record.start == game.start(record.start.turn());
    text += fmt::format("{} moved first{}. ", describe(record.start.turn()),
                        from_start ? "" : ", from " + to_text(game, record.start));
  }
  return text + fmt::format("Read as {}.", describe(record.notation));
}

std::string whole_verdict(const Game& game, const Record& record, const Judgement& judgement) {
  std::string text = verdict(game, record, judgement);
  for (const Doubt& doubt : doubts_about(game, record)) text += ' ' + doubt_text(doubt);
  return text;
}

/// A game's verdict and heading, and then a line for every move.
std::string judgement_text(const Game& game, const Record& record, const Judgement& judgement) {
  std::string text =
      fmt::format("{}\n{}\n\n", whole_verdict(game, record, judgement), game_heading(game, record));
  for (std::size_t i = 0; i < record.moves.size(); ++i) {
    const RecordedMove& played = record.moves[i];
    const JudgedMove& judged = judgement.moves[i];
    const std::string value = describe_value(record, played, judged);
    const std::string fault = describe_mistake(game, record, judged);
    const std::size_t digits = played.number.find('.');
    text +=
        fmt::format("{:>3}{:<3} {}  {:<10} ", played.number.substr(0, digits), played.number.substr(digits),
                    side_label(record, played.before.turn()), played.written);
    text += fault.empty() ? value + '\n'
                          : fmt::format("{:<12} {} {}\n", value, judged.is_mistake() ? "??" : "?!", fault);
  }
  return text;
}

std::string season_table(std::span<const PlayerTotals> players) {
  // The name comes last, since no width suits every script.
  constexpr auto columns = "{:>5} {:>5} {:>5} {:>5} {:>6} {:>8} {:>11} {:>8}  {}\n";
  std::string text = fmt::format(columns, "games", "won", "drawn", "lost", "moves", "mistakes", "missed wins",
                                 "accuracy", "player");
  for (const PlayerTotals& p : players) {
    const std::optional<double> accuracy = p.accuracy();
    text +=
        fmt::format(columns, p.games, p.wins, p.draws, p.losses, p.moves, p.mistakes, p.missed_wins,
                    accuracy ? fmt::format("{:.1f}%", 100 * *accuracy) : "-",
                    printable(p.name) + (p.unjudged == 0 ? "" : fmt::format(" ({} not judged)", p.unjudged)));
  }
  return text;
}

void print_season_csv(std::span<const PlayerTotals> players) {
  CsvWriter csv({"player", "games", "wins", "draws", "losses", "moves", "mistakes", "missed_wins", "accuracy",
                 "unjudged"});
  csv.write_header();
  for (const PlayerTotals& p : players) {
    const std::optional<double> accuracy = p.accuracy();
    csv.row(CsvWriter::user_text(p.name), p.games, p.wins, p.draws, p.losses, p.moves, p.mistakes,
            p.missed_wins, accuracy ? fmt::format("{:.4f}", *accuracy) : "", p.unjudged);
  }
}

/// Adds a position to a list, unless one in the list needs the same tables.
void add_if_new(std::vector<Position>& positions, const Position& position) {
  const auto needs_the_same = [&](const Position& known) {
    return known.subspace() == position.subspace() && known.captures_pending() == position.captures_pending();
  };
  if (std::ranges::none_of(positions, needs_the_same)) positions.push_back(position);
}

/// A game that has been read, and waits to be judged along with others.
struct WaitingGame {
  Record record;
  /// The games before it in all the files.
  std::uint64_t number = 0;
  std::string where;
  Judgement judgement;
  std::optional<DamagedTable> damage;
};

/// The games that are judged at once, for each thread.
constexpr std::size_t games_per_thread = 64;

class Analyze final : public Command {
 public:
  Analyze() : Command("analyze", "Judge game records move by move, and name the move that decided each") {
    help.examples = {"morris analyze game.pgn", "echo 'd6 f4 d2 b4' | morris analyze --json",
                     "morris analyze club.pgn --pgn > annotated.pgn",
                     "morris analyze season/*.pgn --summary --format csv"};
    help.alias = "analyse";
    options.texts("", "FILE", files_, "Game records, in any notation (default: -, which is stdin)");
    declare_reading(options, reading_);
    options.format({"text", "json", "pgn", "csv"}, format_,
                   "JSON has an object a line, PGN is annotated, and CSV is for --summary (default: text)");
    options.flag("--summary", summary_,
                 "Instead, give each player's games, mistakes, missed wins and accuracy");
    options.threads();
  }

  void run(const Context& context) override {
    if (summary_ && format_ == "pgn")
      throw InputError("--summary is written as text, CSV or JSON, not as PGN");
    if (!summary_ && format_ == "csv") throw InputError("--format csv needs --summary");
    if (files_.empty()) files_ = {"-"};
    const Database database = context.open();
    std::vector<std::string> files;
    for (const std::string& argument : files_)
      std::ranges::copy(files_named_by(argument), std::back_inserter(files));
    for (const std::string& file : files) {
      try {
        analyze_file(context, database, file);
      } catch (const InputError& error) {
        judge_waiting(context, database);
        report_failure({Exit::usage, error.what()});
      } catch (const SystemError&) {
        judge_waiting(context, database);
        throw;
      }
    }
    judge_waiting(context, database);
    if (summary_) print_summary();
    if (!long_wins_.empty()) print(printable('\n' + fifty_move_remark(context, long_wins_)));
    if (!missing_) return;
    const Failure failure = explain(context, *missing_, unjudged_);
    report_failure({failure.status, "some moves are not judged: " + failure.message});
  }

 private:
  void analyze_file(const Context& context, const Database& database, const std::string& file) {
    const std::string name = file == "-" ? "stdin" : file;
    const std::uint64_t games_before = games_;
    Input input(file, context.encoding);
    const std::size_t round_games = games_per_thread * thread_count({.threads = context.threads});
    const bool may_be_table = opens_with_table_header(input.at_hand());
    RecordReader reader(context.game, input.stream(), reading_);
    const auto fail = [&](const api::Fault& fault, const std::string& where) {
      judge_waiting(context, database);
      fail_game(fault, where);
    };
    UnknownNotation unknown("games", in_step(), fail);
    input.before_waiting([&] {
      judge_waiting(context, database);
      unknown.before_waiting();
      flush_output();
    });
    const auto where = [&] { return fmt::format("{}: game {}", name, games_ + 1); };
    for (;; ++games_) {
      try {
        std::optional<Record> record = reader.next();
        if (!record) break;
        unknown.end_run();
        waiting_.push_back({std::move(*record), games_, where() + ": "});
        if (waiting_.size() >= round_games) judge_waiting(context, database);
      } catch (const RecordError& error) {
        const auto [line, column] = error.place();
        api::Fault fault{.cause = with_advice(error), .line = line, .column = column};
        // A title or a comment can look like a header, so this is only a hint, and the file is read on.
        if (may_be_table && games_ == games_before)
          fault.cause += "; if this is a table of positions, give it to `morris query --batch`";
        if (is_of_unknown_notation(error) && unknown.hold(fault, where() + ", ")) continue;
        unknown.end_run();
        fail(fault, where() + ", ");
      }
    }
    unknown.finish();
    if (games_ == games_before) throw InputError(name + " holds no game");
  }

  /// Judges the games side by side, and reports them in order. Call it before reporting anything else.
  void judge_waiting(const Context& context, const Database& database) {
    std::vector<WaitingGame> games = std::exchange(waiting_, {});
    run_in_parallel({.threads = context.threads}, games.size(), [&](std::size_t i) {
      try {
        games[i].judgement =
            judge(database, games[i].record, summary_ ? Judging::values : Judging::better_moves);
      } catch (const DamagedTable& error) {
        games[i].damage = error;
      }
    });
    for (const WaitingGame& game : games) {
      if (!game.damage) {
        report(context.game, game);
        continue;
      }
      const auto [status, message] = explain(context, *game.damage, {game.record.start});
      fail_game({.status = status, .cause = message, .line = game.record.line, .column = 1}, game.where);
    }
  }

  void report(const Game& game, const WaitingGame& judged) {
    const auto& [record, number, where, judgement, damage] = judged;
    if (judgement.missing) note_missing(*judgement.missing, *judgement.missing_for);
    if (summary_ || format_ == "pgn") {
      std::vector<Remark> remarks = remarks_on(game, record);
      for (const Doubt& doubt : doubts_about(game, record)) remarks.push_back({doubt_text(doubt), true});
      for (const Remark& remark : remarks) {
        if (remarked_.insert(remark.text).second) print_remark(remark, where);
      }
    }
    if (summary_) {
      season_.add(game, record, judgement);
    } else if (format_ == "json") {
      print(json::judgement(game, record, judgement, whole_verdict(game, record, judgement)) + '\n');
    } else if (format_ == "pgn") {
      print(printable(to_pgn(game, record, judgement)) + '\n');
    } else {
      if (number > 0) print(fmt::format("\nGame {}, from line {}:\n", number + 1, record.line));
      print(printable(judgement_text(game, record, judgement)));
      note_long_win(record, judgement);
    }
  }

  void print_summary() const {
    const std::vector<PlayerTotals> players = season_.players();
    if (format_ == "csv") return print_season_csv(players);
    if (format_ != "json") return print(season_table(players));
    for (const PlayerTotals& player : players) print(json::player(player) + '\n');
  }

  /// Remembers a missing table, since one remedy at the end serves all the games.
  void note_missing(const MissingTable& error, const Position& position) {
    note_failure(Exit::missing);
    if (!missing_) missing_ = error;
    add_if_new(unjudged_, position);
  }

  /// Remembers a game with a win that the 50-move rule may draw, for one remark at the end. Judging the game
  /// under that rule needs the tables from its start.
  void note_long_win(const Record& record, const Judgement& judgement) {
    const auto is_long = [](const std::optional<Value>& value) {
      return value && !value->under_fifty_moves();
    };
    const auto has_long = [&](const JudgedMove& judged) {
      return is_long(judged.offered) || is_long(judged.value);
    };
    if (is_long(judgement.end) || std::ranges::any_of(judgement.moves, has_long))
      add_if_new(long_wins_, record.start);
  }

  /// In JSON, an object in a bad game's place keeps the others in step with their games.
  [[nodiscard]] bool in_step() const { return format_ == "json" && !summary_; }

  void fail_game(const api::Fault& fault, const std::string& where) const {
    note_failure(fault.status);
    if (in_step()) print(json::failure(fault) + '\n');
    report_failure({fault.status, where + fault.cause});
  }

  std::vector<std::string> files_;
  RecordOptions reading_;
  std::string format_;
  bool summary_ = false;
  Season season_;
  /// The remarks that have been printed, since each is made once.
  std::set<std::string> remarked_;
  std::vector<WaitingGame> waiting_;
  std::uint64_t games_ = 0;
  std::optional<MissingTable> missing_;
  std::vector<Position> unjudged_;
  std::vector<Position> long_wins_;
};

}  // namespace

std::unique_ptr<Command> analyze_command() { return std::make_unique<Analyze>(); }

}  // namespace morris
