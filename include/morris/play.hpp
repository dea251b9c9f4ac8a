// Matches, and the computer's move.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "morris/database.hpp"

namespace morris {

struct MatchResult {
  enum class Cause : std::uint8_t {
    two_pieces,
    row,
    blocked,
    full_board,
    repetition,
    resignation,
    move_limit
  };

  /// Empty for a draw.
  std::optional<Color> winner;
  Cause cause = Cause::repetition;
  /// The side that resigned, or else the one that was to move.
  Color side = Color::black;
};

/// Empty unless the rules end the game in this position.
std::optional<MatchResult> result_of(const Game& game, const Position& position);

/// "Black wins: White has two pieces left".
std::string to_text(const MatchResult& result);

/// A game in progress, which a third repetition or a resignation may end too.
class Match {
 public:
  Match(Game game, const Position& start) : game_(std::move(game)), positions_{start} {}

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const Position& position() const { return positions_.back(); }
  /// Whole turns; the last lacks a capture while that is pending.
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
  /// The start, and the position after each of `moves`.
  [[nodiscard]] const std::vector<Position>& positions() const { return positions_; }
  /// Empty while the game goes on.
  [[nodiscard]] std::optional<MatchResult> result() const;

  /// Throws InputError if the rules forbid the move. It is for the caller to stop once there is a `result`.
  void play(Move move);
  void resign(Color color) { resigned_ = color; }
  /// Takes back a turn, and any resignation. False if there is no turn.
  bool undo();

 private:
  Game game_;
  std::vector<Position> positions_;
  std::vector<Move> moves_;
  std::optional<Color> resigned_;
};

/// The same moves, in the same game but for its move limit.
Match without_move_limit(const Match& match);

/// Plays moves given as text, of which a capture may be one by itself. `before_move` sees each one first. An
/// InputError, be it from there, gets the number of its move.
Match replay(const Game& game, const Position& start, const std::vector<std::string>& moves,
             const std::function<void(const Match&, Move)>& before_move = {});

/// Reads a `position` command of Sanmill's UCI, in which White starts. Throws InputError.
Match parse_uci_position(const Game& game, std::string_view command);

/// That dialect plays a turn in parts: the move, and then each capture, in an order that is legal.
std::vector<Move> split_turn(const Game& game, const Position& position, Move move);

/// The legal turns that are among `actions`, or whose first part is.
std::vector<Move> turns_beginning_with(const Game& game, const Position& position,
                                       const std::vector<Move>& actions);

enum class Level : std::uint8_t { easy, medium, hard, perfect };
inline constexpr std::array<std::string_view, 4> level_names = {"easy", "medium", "hard", "perfect"};

/// Takes one of `level_names`. Throws InputError.
Level parse_level(std::string_view name);

/// The standard fixes this engine's sequence, so a seed gives the same game everywhere.
using Random = std::mt19937_64;

/// Throws MissingTable unless the tables let Perfect finish every win that can arise from the position. That
/// takes their values and, wherever both sides may slide, depths or guides. It reads no table, so it is
/// cheap.
void check_perfect_play(const Database& database, const Position& position);

/// A whole turn, or the capture that is pending. Only Perfect reads tables. It may throw as `Database::query`
/// does, and throws MissingTable in a won position where the tables show no move that is sure to advance the
/// win. Throws InputError if there is no move.
Move choose_move(const Database& database, const Match& match, Level level, Random& random);
/// The same among some of the legal moves. Throws InputError if none of them is legal.
Move choose_move_among(const Database& database, const Match& match, const std::vector<Move>& allowed,
                       Level level, Random& random);

}  // namespace morris
