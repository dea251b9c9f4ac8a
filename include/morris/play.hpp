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
#include "morris/record.hpp"

namespace morris {

/// A game in progress, which a third repetition or a resignation may end too.
class Match {
 public:
  Match(Game game, const Position& start) : game_(std::move(game)), tree_(start), positions_{start} {}

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const GameTree& tree() const { return tree_; }
  [[nodiscard]] const Position& position() const { return tree_.end; }
  /// Whole turns; the last lacks a capture while that is pending.
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
  /// The start, and the position after each of `moves`.
  [[nodiscard]] const std::vector<Position>& positions() const { return positions_; }
  /// The moves so far, with the result, and tags that say where the game began and why it ended.
  [[nodiscard]] Record record() const;
  /// Empty while the game goes on.
  [[nodiscard]] std::optional<Termination> result() const;

  /// Throws InputError if the rules forbid the move. It is for the caller to stop once there is a `result`.
  void play(Move move);
  void resign(Color color) { resigned_ = color; }
  /// Takes back a turn, and any resignation. False if there is no turn.
  bool undo();

 private:
  Game game_;
  GameTree tree_;
  // The tree's main line as plain lists, which searches and callers read at every move.
  std::vector<Move> moves_;
  std::vector<Position> positions_;
  std::optional<Color> resigned_;
};

/// Replays a match in its game without the move limit.
Match without_move_limit(const Match& match);

/// Plays moves given as text, of which a capture may be one by itself. `before_move` sees each one first. An
/// InputError, even one from `before_move`, gets the number of its move.
Match replay(const Game& game, const Position& start, const std::vector<std::string>& moves,
             const std::function<void(const Match&, Move)>& before_move = {});

/// Reads a `position` command of Sanmill's UCI, in which White starts. Throws InputError.
Match parse_uci_position(const Game& game, std::string_view command);

/// Splits a turn as Sanmill's UCI plays it: the move, and then each capture, in an order that is legal.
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
/// `choose_move`, limited to the `allowed` moves. Throws InputError if none of them is legal.
Move choose_move_among(const Database& database, const Match& match, const std::vector<Move>& allowed,
                       Level level, Random& random);

struct SearchedMove {
  Move move;
  /// The outcome that the move is sure to keep. Empty if the tables of values are missing too.
  std::optional<Outcome> keeps;
};

/// For where the tables fall short of perfect play: Hard's choice among those of `allowed` that the tables at
/// hand do not know to be worse. Throws InputError if none of them is legal.
SearchedMove search_keeping_value(const Database& database, const Match& match, std::vector<Move> allowed,
                                  Random& random);

/// Whether a move limit might draw a position that has this value without one.
bool limit_may_draw(const Position& position, const Value& value, int limit);

}  // namespace morris
