// What the tables say of a line of play.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "morris/database.hpp"
#include "morris/job.hpp"
#include "morris/record.hpp"
#include "morris/rules.hpp"

namespace morris {

struct PerfectLine {
  enum class Stop : std::uint8_t { game_over, repetition, long_enough, no_depths };

  std::vector<Move> moves;
  Stop stop = Stop::game_over;
};

/// Perfect play from a position. It runs to the end of a decided game, and in a drawn one to the first
/// repeated position or 100 plies. Stops where, for want of depths, the winner's move may not make progress.
/// In a draw it follows the ranks, if they are stored.
PerfectLine perfect_line(const Database& database, Position position);
/// Perfect play that begins with the first move of an answer for the position, such as the best try.
PerfectLine perfect_line(const Database& database, Position position, Answer answer);

/// What the tables say of a move. Values are for the side that moves, and empty where their tables are
/// missing.
struct JudgedMove {
  /// What the position offered, and what the move left. Where the record's tags name the 50-move rule and
  /// the tables tell what it does to both, these are the values under it.
  std::optional<Value> offered;
  std::optional<Value> value;
  /// A perfect move: the one played, if none is better. For a draw that was thrown away, the best try; for an
  /// inaccuracy, the best that keeps the rank.
  std::optional<Move> best;
  /// How the replies to `best` fare, where that is a try or keeps a rank. On a board of over 16 points,
  /// tables at a URL give no tries, and `best` is then any move that keeps the value and the rank.
  std::optional<Try> best_try;

  [[nodiscard]] bool is_judged() const { return offered && value; }
  [[nodiscard]] bool is_mistake() const { return offered && value && value->outcome < offered->outcome; }
  /// Whether the move keeps the draw, but settles for a worse endgame.
  [[nodiscard]] bool is_inaccuracy() const {
    return offered && value && value->rank && value->rank < offered->rank;
  }
};

struct Judgement {
  /// One for each move of the record's main line.
  std::vector<JudgedMove> moves;
  /// The index of the last mistake, after which the outcome never changed.
  std::optional<std::size_t> decisive;
  /// The first table that was missed, and the position that needed it. A remedy for that position brings the
  /// tables of all the later ones.
  std::optional<MissingTable> missing;
  std::optional<Position> missing_for;
  /// The value of the last position, for the side to move, if its table is there.
  std::optional<Value> end;
};

enum class Judging : std::uint8_t {
  /// Only the values, which say where the mistakes are. This is all that a `Season` needs.
  values,
  /// The values, the ranks, and better moves, which take a search for each draw that was thrown away.
  better_moves,
};

/// Judges the moves of a record's main line, as far as the tables allow. Throws DamagedTable, SystemError or
/// Cancelled.
Judgement judge(const Database& database, const Record& record, Judging judging = Judging::better_moves,
                const Job& job = {});

/// Whether the record's result is not that of its last position, by the rules or with perfect play.
bool has_contradiction(const Game& game, const Record& record, const Judgement& judgement);

/// What happened, in a few sentences: the last mistake, how the game ended, and the wins that were missed. It
/// leaves out `doubts_about`.
std::string verdict(const Game& game, const Record& record, const Judgement& judgement);
/// What was wrong with a move: "threw away a draw; better was a3 (draw), to which 2 of 5 replies lose". Empty
/// unless the move is a mistake or an inaccuracy.
std::string describe_mistake(const Game& game, const Record& record, const JudgedMove& judged);
/// What the move left its player: "win in 31", "draw; White can force 6 pieces against 3", or "unknown".
std::string describe_value(const Record& record, const RecordedMove& played, const JudgedMove& judged);

/// The record's PGN with the verdict, a comment on each move, and glyphs on mistakes and inaccuracies. These
/// replace the annotations of an earlier call, which are known by the command [%morris …] in each comment.
std::string to_pgn(const Game& game, const Record& record, const Judgement& judgement);
/// Removes what an annotating `to_pgn` added. A comment that someone has edited since is theirs, and stays.
Record without_annotations(Record record);

struct PlayerTotals {
  /// The name as first written, or where a record names nobody "(White)", "(Black)", "(the first player)" or
  /// "(the second player)".
  std::string name;
  std::uint64_t games = 0;
  /// An unfinished game counts as neither a win, a draw nor a loss.
  std::uint64_t wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;
  /// The judged moves in positions that were won or drawn. No other can be a mistake.
  std::uint64_t moves = 0;
  std::uint64_t mistakes = 0;
  /// The mistakes that threw away a win.
  std::uint64_t missed_wins = 0;
  /// The moves that are left out for want of tables.
  std::uint64_t unjudged = 0;

  /// The share of `moves` that were no mistake. Empty if there are none.
  [[nodiscard]] std::optional<double> accuracy() const;
};

/// Adds up games by their White and Black tags. Names that differ only in spaces, letter case or Unicode form
/// are one player's.
class Season {
 public:
  void add(const Game& game, const Record& record, const Judgement& judgement);
  /// The totals, in the order of the names.
  [[nodiscard]] std::vector<PlayerTotals> players() const;

 private:
  std::map<std::string, PlayerTotals> players_;
};

}  // namespace morris
