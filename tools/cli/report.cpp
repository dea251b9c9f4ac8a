#include "tools/cli/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "morris/notation.hpp"
#include "solver/game/legality.hpp"
#include "solver/notation/move_text.hpp"
#include "tools/cli/display.hpp"
#include "tools/cli/match.hpp"
#include "tools/cli/output.hpp"

namespace morris {
namespace {

std::string lost_by(const JudgedMove& judged) {
  return fmt::format("threw away a {}", to_text(judged.offered.value_or(Value{}).outcome));
}

std::string better_move(const Game& game, const Record& record, const JudgedMove& judged) {
  if (!judged.best || !judged.offered) return "";
  const std::string numbers = record.numbered_points ? to_numbered_text(game, *judged.best) + " = " : "";
  return fmt::format("; better was {}{} ({})", numbers, to_text(game, *judged.best),
                     describe(*judged.offered));
}

std::string verdict(const Game& game, const Record& record, const Judgement& judgement) {
  const auto unjudged = std::ranges::count(judgement.moves, false, &JudgedMove::is_judged);
  const std::string caveat =
      unjudged == 0
          ? ""
          : fmt::format(" For want of tables, {} of {} moves are not judged.", unjudged, record.moves.size());
  if (record.moves.empty()) return "The game has no moves.";
  if (!judgement.decisive) {
    const std::optional<Value>& last = judgement.moves.back().value;
    if (unjudged != 0 || !last) return "No mistake was found." + caveat;
    return fmt::format("No move was a mistake: {} from first to last.",
                       describe({last->outcome}, record.moves.back().before.turn()));
  }
  const RecordedMove& played = record.moves[*judgement.decisive];
  const JudgedMove& judged = judgement.moves[*judgement.decisive];
  const bool lost = judged.value.value_or(Value{}).outcome == Outcome::loss;
  return fmt::format("{} {} {} (ply {}): {} {}{}.{}", played.number, played.written,
                     lost ? "lost the game" : "let the win go", *judgement.decisive + 1,
                     color_name(played.before.turn()), lost_by(judged), better_move(game, record, judged),
                     caveat);
}

std::string heading(const Game& game, const Record& record) {
  std::vector<std::string> parts = {record.title, record.tag("Event"), record.tag("Date")};
  for (const Color color : {record.start.turn(), ~record.start.turn()}) {
    const std::string name = record.tag(color_name(color));
    if (!name.empty()) parts.push_back(fmt::format("{}: {}", color_name(color), name));
  }
  parts.push_back(record.result);
  std::erase(parts, "");
  const bool from_start = record.start == game.start(record.start.turn());
  return fmt::format("{}{}{} moved first{}.", fmt::join(parts, ", "), parts.empty() ? "" : ". ",
                     color_name(record.start.turn()),
                     from_start ? "" : ", from " + to_text(game, record.start));
}

std::string pgn_tag(std::string_view name, std::string_view value) {
  std::string escaped;
  for (const char c : printable(value)) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return fmt::format("[{} \"{}\"]\n", name, escaped);
}

std::string pgn_result(const Game& game, const Record& record) {
  if (!record.result.empty()) return record.result;
  if (std::string tag = record.tag("Result"); tag == "1-0" || tag == "0-1" || tag == "1/2-1/2") return tag;
  const std::optional<MatchResult> result = result_of(game, record.end);
  if (!result) return "*";
  if (!result->winner) return "1/2-1/2";
  return result->winner == Color::white ? "1-0" : "0-1";
}

std::string pgn_tags(const Game& game, const Record& record) {
  std::string text;
  if (record.tag("Event").empty()) text += pgn_tag("Event", record.title.empty() ? "?" : record.title);
  for (const auto& [name, value] : record.tags) text += pgn_tag(name, value);
  if (record.tag("Result").empty()) text += pgn_tag("Result", pgn_result(game, record));
  if (record.tag("Variant").empty()) text += pgn_tag("Variant", game.title());
  // A reader takes a game with tags to start with White.
  if (record.start != game.start(Color::white) && record.tag("FEN").empty() &&
      record.tag("Position").empty()) {
    text += pgn_tag("SetUp", "1");
    text += has_standard_points(game) ? pgn_tag("FEN", to_fen(game, record.start))
                                      : pgn_tag("Position", to_text(game, record.start));
  }
  return text;
}

}  // namespace

std::string report_text(const Game& game, const Record& record, const Judgement& judgement) {
  std::string text = fmt::format("{}\n{}\n\n", verdict(game, record, judgement), heading(game, record));
  for (std::size_t i = 0; i < record.moves.size(); ++i) {
    const RecordedMove& played = record.moves[i];
    const JudgedMove& judged = judgement.moves[i];
    const std::string value = judged.value ? describe(*judged.value) : "unknown";
    const std::size_t digits = played.number.find('.');
    text += fmt::format("{:>3}{:<3} {}  {:<10} ", played.number.substr(0, digits),
                        played.number.substr(digits), color_name(played.before.turn()), played.written);
    text += judged.is_mistake()
                ? fmt::format("{:<12} ?? {}{}\n", value, lost_by(judged), better_move(game, record, judged))
                : value + '\n';
  }
  return printable(text);
}

std::string report_pgn(const Game& game, const Record& record, const Judgement& judgement) {
  std::vector<std::string> words = {'{' + verdict(game, record, judgement) + '}', record.notes};
  // PGN pairs each move of White's with Black's next.
  std::size_t half_moves = record.start.turn() == Color::white ? 0 : 1;
  for (std::size_t i = 0; i < record.moves.size(); ++i, ++half_moves) {
    const RecordedMove& played = record.moves[i];
    const JudgedMove& judged = judgement.moves[i];
    const std::string value = judged.value ? describe(*judged.value) : "unknown";
    words.push_back(fmt::format("{}{} {}", half_moves / 2 + 1, half_moves % 2 == 0 ? "." : "...",
                                to_text(game, played.move)));
    // The record's own mark belongs right after the move, and before ours.
    const std::size_t marks = std::min(played.notes.find_first_not_of("!?"), played.notes.size());
    words.back() += played.notes.substr(0, marks) + (judged.is_mistake() ? " $4" : "");
    if (marks == 0 && !played.notes.empty()) words.back() += ' ';
    words.back() += played.notes.substr(marks);
    words.back() +=
        fmt::format(" {{{}{}}}", value,
                    judged.is_mistake() ? "; " + lost_by(judged) + better_move(game, record, judged) : "");
  }
  words.push_back(pgn_result(game, record));
  std::erase(words, "");
  return pgn_tags(game, record) + '\n' + printable(wrap(words));
}

}  // namespace morris
