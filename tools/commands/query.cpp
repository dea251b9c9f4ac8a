#include <fmt/format.h>

#include "morris/analysis.hpp"
#include "morris/diagram.hpp"
#include "morris/notation.hpp"
#include "morris/play.hpp"
#include "morris/text.hpp"
#include "tools/cli/batch.hpp"
#include "tools/cli/display.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/remedy.hpp"
#include "tools/commands/commands.hpp"
#include "tools/json/json.hpp"

namespace morris {
namespace {

/// A batch goes through the tables in turn, and a small cache stays in the processor's.
constexpr std::size_t cache_bytes = std::size_t{8} << 20;

constexpr const char* describe_stop(PerfectLine::Stop stop) {
  switch (stop) {
    case PerfectLine::Stop::game_over: return "to the end of the game";
    case PerfectLine::Stop::repetition: return "to the first repeated position";
    case PerfectLine::Stop::long_enough: return "for 100 plies";
    case PerfectLine::Stop::no_depths: break;
  }
  return "as far as it is sure without the missing depths";
}

std::string describe_answer(const Context& context, const Database& database, const Position& position,
                            const TriedAnswer& tried) {
  const Game& game = context.game;
  const Answer& answer = tried.ranked.answer;
  const std::optional<Rank>& rank = tried.ranked.rank;
  if (const auto result = result_of(game, position))
    return fmt::format("The game is over. {}.\n", to_text(*result));
  std::string text = fmt::format(
      "{}\nValue: {}{}.\nBest move: {}\n", describe_turn(game, position),
      describe(answer.value, position.turn()) + describe_to_capture(tried.ranked.to_capture),
      rank ? "; " + describe(*rank, position.turn()) : "", to_text(game, answer.moves.front().move));
  if (!answer.progress) {
    const auto remedy = remedy_for(database, {.depths = Depths::moving, .positions = {position}});
    text += "It keeps the win but may not make progress, since the depths are not stored.";
    if (remedy) text += ' ' + remedy_text(context, *remedy).sentence("adds them");
    text += '\n';
  }
  if (outlasts_fifty_moves(answer.value)) text += fifty_move_remark(context, {position});
  text += fmt::format("\nEach move, for {}:\n", describe(position.turn()));
  for (std::size_t place = 0; place < answer.moves.size(); ++place) {
    const std::optional<Try>& why = tried.tries[place];

    text += fmt::format("  {:<10} {}{}\n", to_text(game, answer.moves[place].move),
                        describe_move(tried.ranked, place, position.turn()),
                        why ? fmt::format("; {}; chance {:.0f}%", describe(*why), 100 * why->chance) : "");
  }
  return text;
}

class Query final : public Command {
 public:
  [[nodiscard]] CommandHelp help() const override {
    return {
        "query",
        "Give a position's value, the perfect move and the value of every move",
        {"morris query black=a4,d5,g4 white=d7,g1,g7 turn=black", "morris query --moves 'd6 f4 d2 b4' --line",
         "morris query '********/O*@*O*@*/**O***** b p p 3 6 2 7 0 0 0 0 0 0 0 0 3' --json",
         "morris query --batch positions.txt --json",
         "morris query --moves 'b4 d6 c4' --svg --values > diagram.svg"}};
  }

  void declare(Options& options) override {
    options.arguments("POSITION", words_, "Position text, a Sanmill FEN, or 'start'");
    options.text("--moves", "TEXT", moves_, "Moves to play first, from POSITION or the start");
    options.text("--batch", "FILE", batch_, "Answer a position on each line (- is stdin)");
    options.choice("--first", {"black", "white"}, first_, "Who moves first from the start (default: black)");
    options.flag("--json", json_, "Write JSON, an object a line");
    options.flag("--line", line_, "Add the perfect line");
    options.flag("--tries", tries_,
                 "With --json or --batch: order the draws by the chance that the opponent goes wrong");
    options.flag("--fen", fen_, "Write only the position's FEN, which needs no table; with --json, add it");
    options.flag("--svg", svg_, "Draw the position as SVG, which needs no table");
    options.flag("--values", values_, "With --svg: add the value of every move");
    options.threads();
  }

  void run(const Context& context) override {
    if (batch_ && (moves_ || !words_.empty()))
      throw InputError("--batch takes its positions from its file alone");
    if (line_ && only_fen()) throw InputError("--fen writes the position alone: drop --line, or add --json");
    if (svg_ && (batch_ || json_ || fen_ || line_ || tries_))
      throw InputError("--svg draws one position: drop --batch, --json, --fen, --line and --tries");
    if (values_ && !svg_) throw InputError("--values needs --svg");
    const Database database = context.open(cache_bytes);
    const auto one_line = [&](const Position& position) { return answer_line(database, position); };
    if (batch_)
      return run_batch(context, {*batch_, chosen_color(first_).value_or(Color::black), json_, one_line});

    const Record record = read_position(context.game);
    try {
      if (svg_)
        return print(values_ ? to_svg(context.game, record.end, query_ranks(database, record.end))
                             : to_svg(context.game, record.end));
      print(json_ || fen_ ? one_line(record.end) + '\n' : printable(answer_page(context, database, record)));
    } catch (const Error& error) {
      report_failure(explain(context, error, {record.end}));
    }
  }

 private:
  [[nodiscard]] bool only_fen() const { return fen_ && !json_; }

  [[nodiscard]] Record read_position(const Game& game) const {
    if (words_.empty() && !moves_)
      throw InputError("query needs a position, 'start', --moves or --batch (see --help)");
    RecordOptions options{.first = chosen_color(first_)};
    if (!words_.empty()) {
      options.start = parse_position(game, joined(words_), options.first.value_or(Color::black));
    }
    return parse_record(game, moves_ ? joined({*moves_}) : "", options);
  }

  [[nodiscard]] std::string answer_line(const Database& database, const Position& position) const {
    const Game& game = database.game();
    if (only_fen()) return to_fen(game, position);
    json::AnswerExtras extras;
    if (fen_) extras.fen = to_fen(game, position);
    const TriedAnswer tried =
        tries_ ? query_tries(database, position) : without_tries(query_ranks(database, position));
    const Answer& answer = tried.ranked.answer;
    if (line_) extras.line = perfect_line(database, position, answer).moves;
    if (json_) return json::answer(game, position, tried, extras);
    std::string text = fmt::format("{}\t{}\t{}", to_text(game, position),
                                   describe(answer.value) + describe_to_capture(tried.ranked.to_capture),
                                   answer.moves.empty() ? "-" : to_text(game, answer.moves.front().move));
    for (char before = '\t'; const Move move : extras.line.value_or(std::vector<Move>()))
      text += std::exchange(before, ' ') + to_text(game, move);
    return answer.progress ? text : text + "\t(may not make progress)";
  }

  /// Tries need the tables of the replies, which the values do not.
  [[nodiscard]] TriedAnswer tries_if_possible(const Database& database, const Position& position) const {
    try {
      return query_tries(database, position);
    } catch (const MissingTable&) {
      if (tries_) throw;
      return without_tries(query_ranks(database, position));
    }
  }

  [[nodiscard]] std::string answer_page(const Context& context, const Database& database,
                                        const Record& record) const {
    const Game& game = context.game;
    const Position& position = record.end;
    std::string text = fmt::format("{}\nPosition: {}\n", draw_board(game, position), to_text(game, position));
    if (has_standard_points(game)) text += fmt::format("FEN: {}\n", to_fen(game, position));
    if (record.start == game.start(record.start.turn()))
      text += fmt::format("{} moves first.\n", describe(record.start.turn()));
    const TriedAnswer tried = tries_if_possible(database, position);
    text += '\n' + describe_answer(context, database, position, tried);
    if (line_ && !game.ending(position)) {
      const PerfectLine line = perfect_line(database, position, tried.ranked.answer);
      text += fmt::format("\nThe perfect line, {}:\n{}", describe_stop(line.stop),
                          numbered_moves(game, line.moves));
    }
    return text;
  }

  std::vector<std::string> words_;
  std::optional<std::string> moves_;
  std::optional<std::string> batch_;
  std::string first_;
  bool json_ = false;
  bool line_ = false;
  bool tries_ = false;
  bool fen_ = false;
  bool svg_ = false;
  bool values_ = false;
};

}  // namespace

std::unique_ptr<Command> query_command() { return std::make_unique<Query>(); }

}  // namespace morris
