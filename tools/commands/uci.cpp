

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>
#include <utility>

#include "morris/notation.hpp"
#include "morris/play.hpp"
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
      : context_(context), database_(context.open()), random_(seed) {
    set_position("position startpos");
  }

  void run() {
    Input input("-");
    LineReader reader(input.stream(), max_line_bytes);
    while (const std::optional<TextLine> line = reader.next()) {
      if (line->cut) {
        match_.reset();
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
      print(fmt::format("id name morris {}\nid author the morris project\nuciok\n", version()));
    } else if (command == "isready") {
      print("readyok\n");
    } else if (command == "ucinewgame") {
      set_position("position startpos");
    } else if (command == "position") {
      set_position(line);
    } else if (command == "go") {
      release_reply();
      held_reply_ = reply();
      if (std::ranges::count(words, "infinite") + std::ranges::count(words, "ponder") == 0) release_reply();
    } else if (command == "stop" || command == "ponderhit" || command == "quit") {
      release_reply();
    } else if (command == "d" && match_) {
      print(draw_board(context_.game, match_->position()) + to_text(context_.game, match_->position()) +
            '\n');
    } else if (command != "setoption" && !command.empty()) {
      inform("unknown command " + in_quotes(command));
    }
    return command != "quit";
  }

  void release_reply() { print(std::exchange(held_reply_, "")); }

  /// A bad position leaves none, so that `go` cannot answer for an older one.
  void set_position(std::string_view text) {
    match_.reset();
    try {
      match_ = parse_uci_position(context_.game, text);
    } catch (const InputError& error) {
      inform(fmt::format("error: {}", error.what()));
    }
  }

  std::string reply() {
    if (!match_ || context_.game.ending(match_->position())) return "bestmove none\n";
    const Position& position = match_->position();
    try {
      const Value value = database_.probe(position);
      const Move move = choose_move(database_, *match_, Level::perfect, random_);
      return fmt::format("info depth {} score {} nodes 0 bestmove {}\n", value.plies.value_or(1),
                         score_text(value, position.turn()), first_action(move));
    } catch (const MissingTable& error) {
      inform("searching, which is not perfect play: " + explain(context_, error, {position}).message);
      return fmt::format("bestmove {}\n",
                         first_action(choose_move(database_, *match_, Level::hard, random_)));
    }
  }

  /// The runner asks for a mill's capture separately.
  [[nodiscard]] std::string first_action(Move move) const {
    if (move.to != no_point) move.take = no_point;
    return to_text(context_.game, move);
  }

  const Context& context_;
  Database database_;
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
