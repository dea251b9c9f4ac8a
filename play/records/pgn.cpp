// Writes a judged record as PGN.
#include <fmt/format.h>

#include <algorithm>

#include "morris/analysis.hpp"
#include "morris/notation.hpp"
#include "morris/play.hpp"
#include "morris/text.hpp"

namespace morris {
namespace {

std::string pgn_tag(std::string_view name, std::string_view value) {
  std::string escaped;
  for (const char c : value) {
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

std::string to_pgn(const Game& game, const Record& record, const Judgement& judgement) {
  std::vector<std::string> words = {'{' + verdict(game, record, judgement) + '}', record.notes};
  // PGN pairs each move of White's with Black's next.
  std::size_t half_moves = record.start.turn() == Color::white ? 0 : 1;
  for (std::size_t i = 0; i < record.moves.size(); ++i, ++half_moves) {
    const RecordedMove& played = record.moves[i];
    const JudgedMove& judged = judgement.moves.at(i);
    const std::string value = judged.value ? describe(*judged.value, judged.rank, played.before.turn()) +
                                                 describe_to_capture(judged.to_capture)
                                           : "unknown";
    const std::string fault = describe_mistake(game, record, judged);
    words.push_back(fmt::format("{}{} {}", half_moves / 2 + 1, half_moves % 2 == 0 ? "." : "...",
                                to_text(game, played.move)));
    // The record's own mark belongs right after the move, and before ours.
    const std::size_t marks = std::min(played.notes.find_first_not_of("!?"), played.notes.size());
    words.back() += played.notes.substr(0, marks) + (judged.is_mistake()      ? " $4"
                                                     : judged.is_inaccuracy() ? " $6"
                                                                              : "");
    if (marks == 0 && !played.notes.empty()) words.back() += ' ';
    words.back() += played.notes.substr(marks);
    words.back() += fmt::format(" {{{}{}}}", value, fault.empty() ? "" : "; " + fault);
  }
  words.push_back(pgn_result(game, record));
  std::erase(words, "");
  return pgn_tags(game, record) + '\n' + wrap(words);
}

}  // namespace morris
