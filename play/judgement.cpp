// Judges a record move by move, and says what it found.

#include <fmt/format.h>

#include <algorithm>

#include "morris/analysis.hpp"
#include "morris/notation.hpp"
#include "play/notation/move_text.hpp"
#include "solver/game/moves.hpp"

namespace morris {
namespace {

Value value_of_move(const Database& database, const RecordedMove& played) {
  const Position next = database.game().play(played.before, played.move);
  const Value value = database.probe(next);
  return next.capture_pending() ? value : value_before(value);
}

/// A move that is as good as any is its own best, which spares asking about the others.
Move best_move(const Database& database, const RecordedMove& played, const JudgedMove& judged) {
  const bool whole = !database.game().play(played.before, played.move).capture_pending();
  return whole && judged.value == judged.offered ? played.move
                                                 : database.query(played.before).moves.at(0).move;
}

}  // namespace

Judgement judge(const Database& database, const Record& record) {
  Judgement judgement;
  for (const RecordedMove& played : record.moves) {
    JudgedMove& judged = judgement.moves.emplace_back();
    try {
      judged.value = value_of_move(database, played);
      judged.offered = database.probe(played.before);
      judged.best = best_move(database, played, judged);
    } catch (const MissingTable& error) {
      if (!judgement.missing) {
        judgement.missing = error;
        judgement.missing_for = played.before;
      }
    }
    if (judged.is_mistake()) judgement.decisive = judgement.moves.size() - 1;
  }
  return judgement;
}

std::string describe_mistake(const Game& game, const Record& record, const JudgedMove& judged) {
  if (!judged.is_mistake()) return "";
  std::string lost = fmt::format("threw away a {}", to_text(judged.offered->outcome));
  if (!judged.best) return lost;
  const std::string numbers =
      record.notation == Notation::playok ? to_numbered_text(game, *judged.best) + " = " : "";
  return fmt::format("{}; better was {}{} ({})", lost, numbers, to_text(game, *judged.best),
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
    const std::optional<Value>& last = judgement.moves.at(record.moves.size() - 1).value;
    if (unjudged != 0 || !last) return "No mistake was found." + caveat;
    return fmt::format("No move was a mistake: {} from first to last.",
                       describe({last->outcome}, record.moves.back().before.turn()));
  }
  const RecordedMove& played = record.moves.at(*judgement.decisive);
  const JudgedMove& judged = judgement.moves.at(*judgement.decisive);
  const bool lost = judged.value.value_or(Value{}).outcome == Outcome::loss;
  return fmt::format("{} {} {} (ply {}): {} {}.{}", played.number, played.written,
                     lost ? "lost the game" : "let the win go", *judgement.decisive + 1,
                     describe(played.before.turn()), describe_mistake(game, record, judged), caveat);
}

}  // namespace morris
