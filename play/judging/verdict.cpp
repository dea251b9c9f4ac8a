// Says what happened in a judged game.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "morris/analysis.hpp"
#include "morris/notation.hpp"
#include "morris/rules.hpp"
#include "play/records/result.hpp"
#include "play/records/variant.hpp"

namespace morris {
namespace {

using Cause = Termination::Cause;

constexpr std::size_t most_named_moves = 3;

std::optional<Color> winner_of(const Value& value, Color mover) {
  if (value.outcome == Outcome::draw) return std::nullopt;
  return value.outcome == Outcome::win ? mover : ~mover;
}

/// To follow a claim that the value is a win or a loss: ", unless the 50-move rule draws it".
std::string fifty_move_clause(const std::optional<Value>& value) {
  const std::string_view rule = describe(value.value_or(Value{}).fifty_moves);
  return rule.empty() ? "" : fmt::format(", {}", rule);
}

/// Whether no move was played from the start, as in a forfeit or a draw that was agreed beforehand.
bool is_unplayed(const Game& game, const Record& record) {
  return record.moves.empty() && record.start == game.start(record.start.turn());
}

class VerdictWriter {
 public:
  VerdictWriter(const Game& game, const Record& record, const Judgement& judgement)
      : game_(game),
        record_(record),
        judgement_(judgement),
        termination_(termination_of(game, record)),
        winner_(termination_ ? termination_->winner() : std::nullopt),
        contradicts_(has_contradiction(game, record, judgement)) {}

  [[nodiscard]] std::string write() const {
    std::vector<std::string> sentences = {
        last_mistake(),  conclusion(), start(), missed_wins(Color::white), missed_wins(Color::black),
        unjudged_moves()};
    // A result that contradicts the position comes first.
    if (contradicts_) std::swap(sentences[0], sentences[1]);
    sentences.insert(sentences.begin(), describe_contradiction(game_, record_));
    std::erase(sentences, "");
    return name_players(record_, fmt::format("{}", fmt::join(sentences, " ")));
  }

 private:
  [[nodiscard]] bool ended_by(Cause cause) const { return termination_ && termination_->cause == cause; }

  [[nodiscard]] bool is_drawn_by_rules() const {
    return termination_ && !winner_ && !ended_by(Cause::repetition) && !ended_by(Cause::agreement);
  }

  [[nodiscard]] std::size_t unjudged() const {
    return std::ranges::count(judgement_.moves, false, &JudgedMove::is_judged);
  }

  [[nodiscard]] std::string name_of(std::size_t index) const {
    return record_.moves.at(index).number + ' ' + record_.moves.at(index).written;
  }

  [[nodiscard]] std::string last_mistake() const {
    if (record_.moves.empty()) return "The game has no moves.";
    if (!judgement_.decisive) {
      if (unjudged() == record_.moves.size()) return "No move could be judged.";
      if (unjudged() != 0) return "No mistake was found.";
      if (judgement_.moves.front().offered.value().outcome != Outcome::draw && is_drawn_by_rules())
        return "No mistake was found.";
      const std::optional<Color> winner =
          winner_of(judgement_.moves.back().value.value(), record_.moves.back().before.turn());
      return winner ? fmt::format("No move was a mistake: the position was lost for {} from the start{}.",
                                  describe(~*winner), fifty_move_clause(judgement_.moves.back().value))
                    : "No move was a mistake: a draw from first to last.";
    }
    const std::size_t index = *judgement_.decisive;
    const JudgedMove& judged = judgement_.moves.at(index);
    const Color side = record_.moves.at(index).before.turn();
    const bool loses = judged.value.value().outcome == Outcome::loss;
    const char* effect = "was the last mistake";
    if (loses && winner_ == ~side) effect = "lost the game";
    if (!loses && winner_ != side) effect = "let the win go";
    return fmt::format("{} {} (ply {}): {} {}.", name_of(index), effect, index + 1, describe(side),
                       describe_mistake(game_, record_, judged));
  }

  /// The value of the last position in words. The judgement must have it.
  [[nodiscard]] std::string outlook() const {
    const Value& value = judgement_.end.value();
    return fmt::format("with best play {}{}", value.outcome == Outcome::draw ? "it is " : "",
                       describe(value, record_.end.turn()));
  }

  [[nodiscard]] std::string how_it_ended() const {
    if (ended_by(Cause::repetition)) return "The game was drawn by repetition";
    if (!winner_) return "The players agreed a draw";
    const bool on_time = fold(record_.tag("Termination")).find("time") != std::string::npos;
    return fmt::format("{} won: {} {}", describe(*winner_), describe(~*winner_),
                       on_time ? "ran out of time" : "resigned");
  }

  [[nodiscard]] std::string draw_by_clock() const {
    if (record_.end.clock() >= fifty_move_rule) return "The game was drawn by the 50-move rule.";
    return fmt::format("The game was drawn after {} without a capture, as a side had three pieces.",
                       describe_plies(record_.end.clock()));
  }

  [[nodiscard]] std::string conclusion() const {
    if (game_.ending(record_.end)) return "";
    if (ended_by(Cause::move_limit)) return draw_by_clock();
    if (termination_ && is_unplayed(game_, record_))
      return winner_ ? fmt::format("{} won without play.", describe(*winner_)) : "It was drawn without play.";
    if (!termination_) {
      if (record_.moves.empty())
        return judgement_.end ? fmt::format("From its position, {}.", outlook()) : "";
      return judgement_.end ? fmt::format("The game is unfinished: {}.", outlook())
                            : "The game is unfinished.";
    }
    const std::optional<Color> ahead =
        judgement_.end ? winner_of(*judgement_.end, record_.end.turn()) : winner_;
    if (ahead == winner_) return how_it_ended() + '.';
    std::string ended = fmt::format(
        "{} in {}{}.", how_it_ended(),
        ahead ? fmt::format("a position that was won for {}", describe(*ahead)) : "a drawn position",
        fifty_move_clause(judgement_.end));
    // After a repetition or a stated resignation, the result is not a typing error.
    if (ended_by(Cause::repetition) || !contradicts_ ||
        fold(record_.tag("Termination")).starts_with("resign"))
      return ended;
    return fmt::format("{} The result {} contradicts the final position, where {}.", ended,
                       stated_result(record_), outlook());
  }

  [[nodiscard]] std::string start() const {
    if (!judgement_.decisive || !judgement_.moves.front().offered) return "";
    const std::optional<Color> winner = winner_of(*judgement_.moves.front().offered, record_.start.turn());
    return winner ? fmt::format("At the start the position was lost for {}{}.", describe(~*winner),
                                fifty_move_clause(judgement_.moves.front().offered))
                  : "";
  }

  /// The wins that a side missed before the last mistake.
  [[nodiscard]] std::string missed_wins(Color side) const {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < judgement_.decisive.value_or(0); ++i) {
      const JudgedMove& judged = judgement_.moves[i];
      if (record_.moves.at(i).before.turn() == side && judged.is_mistake() &&
          judged.offered->outcome == Outcome::win)
        names.push_back(name_of(i));
    }
    if (names.empty()) return "";
    const std::size_t count = names.size();
    names.resize(std::min(count, most_named_moves));
    return fmt::format("Earlier, {} missed a win with {}{}.", describe(side), fmt::join(names, ", "),
                       count > names.size() ? fmt::format(" and {} more", count - names.size()) : "");
  }

  [[nodiscard]] std::string unjudged_moves() const {
    if (unjudged() == 0) return "";
    return fmt::format("For want of tables, {} of {} moves are not judged.", unjudged(),
                       record_.moves.size());
  }

  const Game& game_;
  const Record& record_;
  const Judgement& judgement_;
  std::optional<Termination> termination_;
  std::optional<Color> winner_;
  bool contradicts_;
};

}  // namespace

bool has_contradiction(const Game& game, const Record& record, const Judgement& judgement) {
  if (!describe_contradiction(game, record).empty()) return true;
  const std::string stated = stated_result(record);
  if (stated.empty() || ruled_termination(game, record) || !judgement.end || is_unplayed(game, record))
    return false;
  const std::optional<Color> winner = winner_by(stated);
  // The players may well have known that the 50-move rule would draw the game.
  if (!winner && judgement.end->fifty_moves == FiftyMoves::draws) return false;
  return winner != winner_of(*judgement.end, record.end.turn());
}

std::string verdict(const Game& game, const Record& record, const Judgement& judgement) {
  return VerdictWriter(game, record, judgement).write();
}

}  // namespace morris
