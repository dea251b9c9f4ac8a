

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <sstream>
#include <utility>

#include "morris/notation.hpp"
#include "morris/play.hpp"
#include "morris/rules.hpp"
#include "morris/text.hpp"
#include "tools/cli/display.hpp"
#include "tools/cli/input.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/remedy.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

constexpr std::size_t max_line_bytes = std::size_t{1} << 20;

/// Sanmill's score for a won game, for a win whose depth is not stored.
constexpr int won_score = 80;

/// From White's side, with mates counted in plies.
std::string score_text(const Value& value, Color mover) {
  if (value.outcome == Outcome::draw) return "cp 0";
  const int sign = (value.outcome == Outcome::win) == (mover == Color::white) ? 1 : -1;
  return value.plies ? fmt::format("mate {}", sign * *value.plies) : fmt::format("cp {}", sign * won_score);
}

void inform(std::string_view message) {
  std::istringstream lines(printable(message));
  for (std::string line; std::getline(lines, line);) print(fmt::format("info string {}\n", line));
}

class Engine {
 public:
  Engine(const Context& context, std::uint64_t seed)
      : context_(context),
        database_(context.open()),
        unlimited_(context.with_move_limit(0).open()),
        random_(seed) {
    set_position("position startpos");
  }

  void run() {
    Input input("-");
    LineReader reader(input.stream(), max_line_bytes);
    while (const std::optional<TextLine> line = reader.next()) {
      if (line->cut) {
        match_.reset();
        position_text_.reset();
        inform(fmt::format("error: a line holds at most {} bytes", max_line_bytes));
      } else if (!obey(line->text)) {
        return;
      }
    }
  }

 private:
  /// False to stop.
  bool obey(const std::string& line) {
    std::istringstream folded(fold(line));
    const std::vector<std::string> words(std::istream_iterator<std::string>(folded), {});
    const std::string command = words.empty() ? "" : words[0];
    if (command == "uci") {
      print(
          fmt::format("id name morris {}\nid author the morris project\n"
                      "option name NMoveRule type spin default {} min 0 max {}\nuciok\n",
                      version(), rules_of(context_.game).move_limit, max_move_limit));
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
      print(draw_board(context_.game, match_->position()) + to_text(context_.game, match_->position()) +
            '\n');
    } else if (command == "setoption") {
      if (words.size() > 2 && words[2] == "nmoverule") set_move_limit(words.size() == 5 ? words[4] : "");
    } else if (!command.empty()) {
      inform("unknown command " + in_quotes(command));
    }
    return command != "quit";
  }

  void release_reply() { print(std::exchange(held_reply_, "")); }

  /// Sanmill counts plies too, and 0 is no limit.
  void set_move_limit(std::string_view text) {
    int plies = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), plies);
    if (error != std::errc() || end != text.data() + text.size() || plies < 0 || plies > max_move_limit)
      return inform(fmt::format("error: NMoveRule is a number of plies from 0 to {}, not {}", max_move_limit,
                                in_quotes(text)));
    if (plies == rules_of(context_.game).move_limit) return;
    context_ = context_.with_move_limit(plies);
    database_ = context_.open();
    warned_ = false;
    if (position_text_) set_position(*position_text_);
  }

  /// A bad position leaves none, so that `go` cannot answer for an older one.
  void set_position(std::string text) {
    match_.reset();
    position_text_ = std::move(text);
    try {
      match_ = parse_uci_position(context_.game, *position_text_);
    } catch (const InputError& error) {
      inform(fmt::format("error: {}", error.what()));
    }
  }

  /// The turns that `go` leaves to choose from.
  [[nodiscard]] std::vector<Move> allowed_by(const std::vector<std::string>& go) const {
    const Game& game = context_.game;
    std::vector<Move> actions;
    for (bool listing = false; const std::string& word : go) {
      // No keyword has a digit, and every move has one.
      if (word.find_first_of("0123456789") == std::string::npos) {
        listing = word == "searchmoves";
      } else if (listing) {
        actions.push_back(parse_move(game, word));
      }
    }
    if (actions.empty()) return game.moves(match_->position());
    std::vector<Move> turns = turns_beginning_with(game, match_->position(), actions);
    if (turns.empty()) throw InputError("none of the searchmoves is legal");
    return turns;
  }

  std::string reply(const std::vector<std::string>& go) {
    if (!match_ || context_.game.ending(match_->position())) return "bestmove none\n";
    try {
      return reply_among(allowed_by(go));
    } catch (const InputError& error) {
      inform(fmt::format("error: {}", error.what()));
      return "bestmove none\n";
    }
  }

  std::string reply_among(const std::vector<Move>& allowed) {
    try {
      return perfect_reply(database_, *match_, allowed);
    } catch (const MissingTable& error) {
      const auto remedy = [&] { return explain(context_, error, {match_->position()}).message; };
      if (const std::optional<std::string> unlimited = reply_without_limit(allowed)) {
        if (!std::exchange(warned_, true)) inform("playing as if there were no move limit: " + remedy());
        return *unlimited;
      }
      inform("searching, which is not perfect play: " + remedy());
      return fmt::format("bestmove {}\n", first_action(*match_, choose_move_among(database_, *match_, allowed,
                                                                                  Level::hard, random_)));
    }
  }

  /// Runners set a limit as a matter of course, and the tables without one play far better than a search.
  std::optional<std::string> reply_without_limit(const std::vector<Move>& allowed) {
    try {
      return perfect_reply(unlimited_, without_move_limit(*match_), allowed);
    } catch (const MissingTable&) {
      return std::nullopt;
    }
  }

  std::string perfect_reply(const Database& database, const Match& match, const std::vector<Move>& allowed) {
    const std::vector<ScoredMove> scored = database.query(match.position()).moves;
    const Move move = choose_move_among(database, match, allowed, Level::perfect, random_);
    const Value value = std::ranges::find_first_of(scored, allowed, {}, &ScoredMove::move)->value;
    return fmt::format("info depth {} score {} nodes 0 bestmove {}\n", value.plies.value_or(1),
                       score_text(value, match.position().turn()), first_action(match, move));
  }

  /// The runner asks for each capture separately.
  static std::string first_action(const Match& match, Move move) {
    return to_text(match.game(), split_turn(match.game(), match.position(), move).front());
  }

  Context context_;
  Database database_;
  Database unlimited_;
  /// Of the tables that the limit lacks.
  bool warned_ = false;
  /// The last `position` command, which a new limit reads again.
  std::optional<std::string> position_text_;

  Random random_;
  std::optional<Match> match_;
  /// The answer to `go infinite`, which waits for `stop`.
  std::string held_reply_;
};

class Uci final : public Command {
 public:
  [[nodiscard]] CommandHelp help() const override {
    return {"uci",
            "Be an engine for match runners, in Sanmill's dialect of UCI",
            {"printf 'position startpos moves d6 f4\\ngo\\n' | morris uci"}};
  }

  void declare(Options& options) override {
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
