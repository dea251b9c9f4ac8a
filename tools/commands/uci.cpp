// An engine that speaks Sanmill's dialect of UCI.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <sstream>
#include <utility>

#include "morris/files.hpp"
#include "morris/notation.hpp"
#include "morris/play.hpp"
#include "morris/rules.hpp"
#include "morris/sanmill.hpp"
#include "morris/text.hpp"
#include "tools/cli/io/input.hpp"
#include "tools/cli/io/output.hpp"
#include "tools/cli/reports/display.hpp"
#include "tools/cli/reports/remedy.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

constexpr std::size_t max_command_bytes = std::size_t{1} << 20;

/// Sanmill's score for a won game, for a win whose depth is not stored.
constexpr int won_score = 80;

/// A value as Sanmill's score: from White's side, with mates counted in plies.
std::string score_text(const Value& value, Color mover) {
  if (value.outcome == Outcome::draw) return "cp 0";
  const int sign = (value.outcome == Outcome::win) == (mover == Color::white) ? 1 : -1;
  return value.plies ? fmt::format("mate {}", sign * *value.plies) : fmt::format("cp {}", sign * won_score);
}

void inform(std::string_view message) {
  std::istringstream lines(printable(message));
  for (std::string line; std::getline(lines, line);) print(fmt::format("info string {}\n", line));
}

/// The context of the program as it would be if its options had chosen this game.
Context context_for(const SanmillGame& chosen, Context context) {
  if (rules_text(chosen.game) == rules_text(context.game)) return context;
  context.game = chosen.game;
  context.move_limit = rules_of(chosen.game).move_limit;
  if (chosen.is_base) return context;
  context.game_argument = chosen.definition.empty() ? chosen.game.name() : standard_input_path;
  context.encoding.clear();
  return context;
}

/// The game that the runner has set, and its tables.
struct EngineTables {
  Context context;
  /// The JSON of a game that has neither a name nor a file, which a remedy then reads from stdin.
  std::string definition;
  Database database = context.open();
  Database unlimited = context.with_move_limit(0).open();
};

class Engine {
 public:
  Engine(const Context& context, std::uint64_t seed)
      : context_(context), options_(context.game), tables_{context}, random_(seed) {
    set_position("position startpos");
  }

  void run() {
    try {
      read_commands();
    } catch (const Error& error) {
      report_failure(failure_of(error));
    }
  }

 private:
  [[nodiscard]] const Game& game() const { return tables_.context.game; }

  void read_commands() {
    Input input;
    LineReader reader(input.stream(), max_command_bytes);
    while (const std::optional<TextLine> line = reader.next()) {
      try {
        if (line->cut) throw InputError(fmt::format("a line holds at most {} bytes", max_command_bytes));
        if (!execute(decode(line->text))) return;
      } catch (const InputError& error) {
        // The line may have been a position, and `go` must not answer for an older one.
        match_.reset();
        position_text_.reset();
        inform(fmt::format("error: {}", error.what()));
      }
    }
  }

  /// Carries out one command. Returns false for `quit`.
  bool execute(const std::string& line) {
    std::istringstream folded(fold(line));
    const std::vector<std::string> words(std::istream_iterator<std::string>(folded), {});
    const std::string command = words.empty() ? "" : words[0];
    if (command == "uci") {
      print(fmt::format("id name morris {}\nid author the morris project\n{}uciok\n", version(),
                        options_.declarations()));
    } else if (command == "isready") {
      print("readyok\n");
    } else if (command == "ucinewgame") {
      set_position("position startpos");
    } else if (command == "position") {
      set_position(line);
    } else if (command == "go") {
      release_reply();
      held_reply_ = reply(words);
      if (std::ranges::count(words, "infinite") + std::ranges::count(words, "ponder") == 0) release_reply();
    } else if (command == "stop" || command == "ponderhit" || command == "quit") {
      release_reply();
    } else if (command == "d" && match_) {
      print(draw_board(game(), match_->position()) + to_text(game(), match_->position()) + '\n');
    } else if (command == "setoption") {
      set_option(words);
    } else if (!command.empty()) {
      inform("unknown command " + in_quotes(command));
    }
    return command != "quit";
  }

  void release_reply() { print(std::exchange(held_reply_, "")); }

  void set_option(const std::vector<std::string>& words) {
    if (words.size() < 3 || words[1] != "name")
      return inform("error: setoption needs 'name NAME value VALUE'");
    const auto keyword = std::find(words.begin() + 2, words.end(), "value");
    const std::string name = fmt::format("{}", fmt::join(words.begin() + 2, keyword, " "));
    const std::string value =
        keyword == words.end() ? "" : fmt::format("{}", fmt::join(keyword + 1, words.end(), " "));
    if (!options_.set(name, value)) return;
    try {
      const SanmillGame chosen = options_.game();
      refusal_.clear();
      if (rules_text(chosen.game) == rules_text(game())) return;
      tables_ = {context_for(chosen, context_), chosen.definition};
      if (position_text_) set_position(*position_text_);
    } catch (const InputError& error) {
      if (std::exchange(refusal_, error.what()) != error.what()) inform("error: " + refusal_);
    }
  }

  /// Reads a `position` command. A bad one leaves no position, so that `go` cannot answer for an older one.
  void set_position(std::string text) {
    match_.reset();
    position_text_ = std::move(text);
    try {
      match_ = parse_uci_position(game(), *position_text_);
    } catch (const InputError& error) {
      inform(fmt::format("error: {}", error.what()));
    }
  }

  /// The turns that `go` leaves to choose from.
  [[nodiscard]] std::vector<Move> allowed_by(const std::vector<std::string>& go) const {
    std::vector<Move> actions;
    for (bool listing = false; const std::string& word : go) {
      // No keyword has a digit, and every move has one.
      if (word.find_first_of("0123456789") == std::string::npos) {
        listing = word == "searchmoves";
      } else if (listing) {
        actions.push_back(parse_move(game(), word));
      }
    }
    if (actions.empty()) return game().moves(match_->position());
    std::vector<Move> turns = turns_beginning_with(game(), match_->position(), actions);
    if (turns.empty()) throw InputError("none of the searchmoves is legal");
    return turns;
  }

  std::string reply(const std::vector<std::string>& go) {
    try {
      if (!refusal_.empty()) throw InputError(refusal_);
      if (!match_ || game().ending(match_->position())) return "bestmove none\n";
      return reply_among(allowed_by(go));
    } catch (const InputError& error) {
      inform(fmt::format("error: {}", error.what()));
      return "bestmove none\n";
    }
  }

  std::string reply_among(const std::vector<Move>& allowed) {
    try {
      const ScoredMove best = perfect_choice(tables_.database, *match_, allowed);
      // Sanmill plays by the 50-move rule unless it is told otherwise, so the runner may too.
      if (rules_of(game()).move_limit == 0 && !options_.has_move_limit() &&
          limit_may_draw(match_->position(), best.value, fifty_move_rule)) {
        inform(fmt::format("the 50-move rule may draw this game: to play by it, set NMoveRule to {}",
                           fifty_move_rule));
      }
      return scored_reply(best);
    } catch (const MissingTable& error) {
      return reply_without(error, allowed);
    }
  }

  /// The reply where a table is missing. Runners set a move limit as a matter of course. The tables without
  /// one are still exact for a draw, and for a game that ends in time. Any other move has no score.
  std::string reply_without(const MissingTable& missing, const std::vector<Move>& allowed) {
    const Match unlimited = without_move_limit(*match_);
    const std::optional<ScoredMove> best = choice_without_limit(unlimited, allowed);
    if (best && !limit_may_draw(match_->position(), best->value, rules_of(game()).move_limit))
      return scored_reply(*best);
    inform(fmt::format("{}, which is not perfect play: {}",
                       best ? "playing as if there were no move limit" : "searching",
                       failure_of(missing).message));
    const Move move =
        best ? best->move : search_keeping_value(tables_.unlimited, unlimited, allowed, random_).move;
    return fmt::format("bestmove {}\n", first_action(move));
  }

  std::optional<ScoredMove> choice_without_limit(const Match& unlimited, const std::vector<Move>& allowed) {
    if (rules_of(game()).move_limit == 0) return std::nullopt;
    try {
      return perfect_choice(tables_.unlimited, unlimited, allowed);
    } catch (const MissingTable&) {
      return std::nullopt;
    }
  }

  /// Perfect's move, with the value of the best that is allowed.
  ScoredMove perfect_choice(const Database& database, const Match& match, const std::vector<Move>& allowed) {
    const std::vector<ScoredMove> scored = database.query(match.position()).moves;
    return {choose_move_among(database, match, allowed, Level::perfect, random_),
            std::ranges::find_first_of(scored, allowed, {}, &ScoredMove::move)->value};
  }

  [[nodiscard]] std::string scored_reply(const ScoredMove& best) const {
    return fmt::format("info depth {} score {} nodes 0 bestmove {}\n", best.value.plies.value_or(1),
                       score_text(best.value, match_->position().turn()), first_action(best.move));
  }

  /// Explains an error, with a remedy that pipes in the definition of a game that has no file.
  [[nodiscard]] Failure failure_of(const Error& error) const {
    Failure failure =
        explain(tables_.context, error, match_ ? std::vector{match_->position()} : std::vector<Position>());
    // The remedy's command is the last line. A definition holds no apostrophe.
    constexpr std::string_view before_command = ":\n  ";
    if (const auto place = failure.message.rfind(before_command);
        !tables_.definition.empty() && place != std::string::npos)
      failure.message.insert(place + before_command.size(), fmt::format("echo '{}' | ", tables_.definition));
    return failure;
  }

  /// The first part of a turn, since the runner asks for each capture separately.
  [[nodiscard]] std::string first_action(Move move) const {
    return to_text(game(), split_turn(game(), match_->position(), move).front());
  }

  const Context& context_;
  SanmillOptions options_;
  EngineTables tables_;
  /// Why the options cannot be played. Empty if they can.
  std::string refusal_;
  /// The last `position` command, which new rules read again.
  std::optional<std::string> position_text_;

  Random random_;
  std::optional<Match> match_;
  /// The answer to `go infinite`, which waits for `stop`.
  std::string held_reply_;
};

class Uci final : public Command {
 public:
  Uci() : Command("uci", "Be an engine for match runners, in Sanmill's dialect of UCI") {
    help.examples = {"printf 'position startpos moves d6 f4\\ngo\\n' | morris uci"};
    options.number("--seed", 0, UINT64_MAX, seed_, "Makes the choice among equally good moves repeatable");
  }

  void run(const Context& context) override {
    Engine(context, seed_ ? *seed_ : std::random_device()()).run();
  }

 private:
  std::optional<std::uint64_t> seed_;
};

}  // namespace

std::unique_ptr<Command> uci_command() { return std::make_unique<Uci>(); }

}  // namespace morris
