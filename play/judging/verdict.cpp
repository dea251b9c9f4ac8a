// Says what happened in a judged game.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "morris/analysis.hpp"
#include "morris/notation.hpp"
#include "play/records/result.hpp"

namespace morris {
namespace {

using Kind = Finish::Kind;

constexpr std::size_t most_named_moves = 3;

std::optional<Color> winner_of(const Value& value, Color mover) {
  if (value.outcome == Outcome::draw) return std::nullopt;
  return value.outcome == Outcome::win ? mover : ~mover;
}

bool ends_in_repetition(const Record& record) {
  return std::ranges::count_if(record.moves,
                               [&](const auto& played) { return played.before.repeats(record.end); }) >= 2;
}

class Narrator {
 public:
  Narrator(const Game& game, const Record& record, const Judgement& judgement)
      : game_(game), record_(record), judgement_(judgement), finish_(finish_of(game, record, judgement)) {}

  [[nodiscard]] std::string tell() const {
    std::vector<std::string> sentences = {
        last_mistake(), ending(), start(), missed_wins(Color::white), missed_wins(Color::black), caveat()};
    // A surprise comes first.
    if (finish_.contradicts) std::swap(sentences[0], sentences[1]);
    sentences.insert(sentences.begin(), describe_contradiction(game_, record_));
    std::erase(sentences, "");
    return fmt::format("{}", fmt::join(sentences, " "));
  }

 private:
  [[nodiscard]] std::size_t unjudged() const {
    return std::ranges::count(judgement_.moves, false, &JudgedMove::is_judged);
  }

  [[nodiscard]] std::string name_of(std::size_t index) const {
    return record_.moves.at(index).number + ' ' + record_.moves.at(index).written;
  }

  [[nodiscard]] std::string last_mistake() const {
    if (record_.moves.empty()) return "The game has no moves.";
    if (!judgement_.decisive) {
      if (unjudged() != 0) return "No mistake was found.";
      const std::optional<Color> winner =
          winner_of(judgement_.moves.back().value.value(), record_.moves.back().before.turn());
      return winner ? fmt::format("No move was a mistake: the position was lost for {} from the start.",
                                  describe(~*winner))
                    : "No move was a mistake: a draw from first to last.";
    }
    const std::size_t index = *judgement_.decisive;
    const JudgedMove& judged = judgement_.moves.at(index);
    const Color side = record_.moves.at(index).before.turn();
    const bool loses = judged.value.value().outcome == Outcome::loss;
    const char* effect = "was the last mistake";
    if (loses && finish_.winner == ~side) effect = "lost the game";
    if (!loses && finish_.winner != side) effect = "let the win go";
    return fmt::format("{} {} (ply {}): {} {}.", name_of(index), effect, index + 1, describe(side),
                       describe_mistake(game_, record_, judged));
  }

  /// Needs the value of the last position.
  [[nodiscard]] std::string outlook() const {
    const Value& value = judgement_.end.value();
    return fmt::format("with best play {}{}", value.outcome == Outcome::draw ? "it is " : "",
                       describe(value, record_.end.turn()));
  }

  [[nodiscard]] std::string how_it_ended() const {
    if (finish_.kind == Kind::repetition) return "The game was drawn by repetition";
    if (!finish_.winner) return "The players agreed a draw";
    const bool on_time = fold(record_.tag("Termination")).find("time") != std::string::npos;
    return fmt::format("{} won: {} {}", describe(*finish_.winner), describe(~*finish_.winner),
                       on_time ? "ran out of time" : "resigned");
  }

  [[nodiscard]] std::string ending() const {
    if (finish_.kind == Kind::by_rules) return "";
    if (finish_.kind == Kind::unfinished) {
      if (record_.moves.empty())
        return judgement_.end ? fmt::format("From its position, {}.", outlook()) : "";
      return judgement_.end ? fmt::format("The game is unfinished: {}.", outlook())
                            : "The game is unfinished.";
    }
    const std::optional<Color> ahead =
        judgement_.end ? winner_of(*judgement_.end, record_.end.turn()) : finish_.winner;
    if (ahead == finish_.winner) return how_it_ended() + '.';
    std::string ended = fmt::format(
        "{} in {}.", how_it_ended(),
        ahead ? fmt::format("a position that was won for {}", describe(*ahead)) : "a drawn position");
    // Here the result is no slip of the pen.
    if (finish_.kind == Kind::repetition || fold(record_.tag("Termination")).starts_with("resign"))
      return ended;
    return fmt::format("{} The result {} contradicts the final position, where {}.", ended,
                       stated_result(record_), outlook());
  }

  [[nodiscard]] std::string start() const {
    if (!judgement_.decisive || !judgement_.moves.front().offered) return "";
    const std::optional<Color> winner = winner_of(*judgement_.moves.front().offered, record_.start.turn());
    return winner ? fmt::format("At the start the position was lost for {}.", describe(~*winner)) : "";
  }

  /// But for the last mistake.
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

  [[nodiscard]] std::string caveat() const {
    if (unjudged() == 0) return "";
    return fmt::format("For want of tables, {} of {} moves are not judged.", unjudged(),
                       record_.moves.size());
  }

  const Game& game_;
  const Record& record_;
  const Judgement& judgement_;
  Finish finish_;
};

}  // namespace

Finish finish_of(const Game& game, const Record& record, const Judgement& judgement) {
  const bool contradicts = !describe_contradiction(game, record).empty();
  if (const std::optional<MatchResult> ruled = result_of(game, record.end))
    return {Kind::by_rules, ruled->winner, contradicts};
  const std::string stated = stated_result(record);
  if (stated.empty()) return {};
  const std::optional<Color> winner = winner_by(stated);
  const Kind drawn = ends_in_repetition(record) ? Kind::repetition : Kind::agreed;
  return {winner ? Kind::resigned : drawn, winner,
          contradicts || (judgement.end && winner_of(*judgement.end, record.end.turn()) != winner)};
}

std::string verdict(const Game& game, const Record& record, const Judgement& judgement) {
  return Narrator(game, record, judgement).tell();
}

}  // namespace morris
