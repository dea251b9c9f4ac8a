// Positions from play in which one move alone wins, or one alone saves the draw.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "morris/database.hpp"
#include "morris/job.hpp"

namespace morris {

enum class PuzzleKind : std::uint8_t { win, save };
inline constexpr std::array<std::string_view, 2> puzzle_kind_names = {"win", "save"};

std::string_view to_text(PuzzleKind kind);

struct Puzzle {
  Position position;
  PuzzleKind kind = PuzzleKind::win;
  /// The length of the win, or for a save that of the longest loss among the other moves. Empty where depths
  /// are not stored.
  std::optional<int> plies;
  /// The solution, which neither takes a piece nor ends the game. In a win whose plies are known, perfect
  /// play follows it.
  std::vector<Move> line;
  /// The game has no move limit, and the 50-move rule might draw the win, or the losses that a save avoids:
  /// their plies are over 100, or not known.
  bool may_outlast_fifty_moves = false;
};

struct PuzzleOptions {
  std::size_t count = 10;
  std::uint64_t seed = 1;
  PuzzleKind kind = PuzzleKind::win;
  /// With either bound, the puzzles are spread over the lengths between the two. On a board of over 16 points
  /// they then come from the moving phase, and need only its depths. On a smaller one they need all depths.
  std::optional<int> min_plies;
  std::optional<int> max_plies;
};

/// After so many games in a row without a new puzzle, the search gives up.
inline constexpr int games_without_puzzle = 4000;

/// Plays seeded games from the start, and takes at most one puzzle from each. No two are symmetric, and the
/// shortest come first. The positions are the same whichever depths are stored. There are fewer than `count`
/// if the search gives up. Throws InputError for lengths that the game does not have, MissingTable if their
/// depths are not stored, and otherwise as `Database::query` does.
std::vector<Puzzle> find_puzzles(const Database& database, const PuzzleOptions& options, const Job& job = {});

/// "White to move and win in 17 plies."
std::string describe_task(const Puzzle& puzzle);
/// "a1-a4 wins."
std::string describe_solution(const Game& game, const Puzzle& puzzle);

/// A game for each puzzle, which starts from its position and has its line as the moves.
std::string to_pgn(const Game& game, std::span<const Puzzle> puzzles, std::size_t first_number = 1);
/// A whole HTML document to print, with the solutions on a page of their own.
std::string to_html(const Game& game, std::span<const Puzzle> puzzles);

}  // namespace morris
