// Many positions at once, on all cores, and numbers for their moves. Made for learning and for self-play.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "morris/solve.hpp"

namespace morris {

/// Positions between turns, a row each. Every function that takes them checks them. Where a message needs
/// colours, the mover is Black.
struct PositionRows {
  std::span<const Sides> sides;
  /// A clock for each position, or empty if all are 0.
  std::span<const int> clocks;
};

/// The first row that is at fault. Its message starts "row 7: ", and rows count from 0.
class RowError : public InputError {
 public:
  RowError(std::size_t row, const std::string& cause);

  [[nodiscard]] std::size_t row() const { return row_; }

 private:
  std::size_t row_;
};

/// A whole turn as a number, which is the same in every release: (source × points + to) × captures + capture.
/// `source` is 0 for the hand, and else 1 + from. `capture` is 0 for none, 1 + p for the piece on p, and
/// 1 + points + q(q − 1)/2 + p for those on p < q. `captures` counts those that the rules have.
using MoveIndex = std::uint32_t;

/// The number of move indices: 15,000 in Nine Men's Morris. Some stand for no move that is ever legal.
MoveIndex move_index_count(const Game& game);
/// Throws InputError for a capture by itself, and for points or captures that the game lacks.
MoveIndex move_index(const Game& game, Move move);
/// Throws InputError unless the index is below `move_index_count`.
Move move_at(const Game& game, MoveIndex index);
/// For each symmetry in turn, the image of each index.
std::vector<MoveIndex> move_images(const Game& game);

/// A list of moves for each row, ascending.
struct MoveLists {
  /// Where each list starts in `moves`, and where the last ends.
  std::vector<std::int64_t> starts = {0};
  std::vector<MoveIndex> moves;

  [[nodiscard]] std::span<const MoveIndex> operator[](std::size_t row) const {
    return {moves.data() + starts[row], moves.data() + starts[row + 1]};
  }
};

/// The legal moves of each row. A game that is over has none.
MoveLists legal_moves(const Game& game, PositionRows rows, const Job& job = {});

/// Expands the `starts` and `moves` of a `MoveLists` into `masks`, which has `width` flags for each row. It
/// sets the flag of each listed move, and clears none.
void set_masks(std::span<const std::int64_t> starts, std::span<const MoveIndex> moves, std::size_t width,
               std::span<bool> masks, const Job& job = {});

struct PlayedRows {
  /// The positions after the moves, as the next player sees them.
  std::vector<Sides> sides;
  std::vector<int> clocks;
};

/// Plays one whole turn in each row.
PlayedRows play_many(const Game& game, PositionRows rows, std::span<const MoveIndex> moves,
                     const Job& job = {});

/// The `canonical_key` of each position.
std::vector<std::uint64_t> canonical_keys(const Game& game, std::span<const Sides> sides,
                                          const Job& job = {});
/// For each position in turn, its image under each symmetry.
std::vector<Sides> symmetric_images(const Game& game, std::span<const Sides> sides, const Job& job = {});

/// The outcomes and the plies of many `Value`s, as columns of numbers.
struct ValueRows {
  /// -1 for a loss, 0 for a draw and 1 for a win.
  std::vector<std::int8_t> outcomes;
  /// -1 where a value has no plies.
  std::vector<int> plies;

  void push_back(const Value& value);
};

/// Probes each position. The positions are looked up in the tables' order, so the more there are, the less
/// each costs. The message of a MissingTable names a row that needs it.
ValueRows probe_many(const Database& database, PositionRows rows, const Job& job = {});
ValueRows probe_many(const Database& database, std::span<const Position> positions, const Job& job = {});

/// What a move must keep of its position's value.
enum class Keep : std::uint8_t {
  /// The outcome and the plies: the quickest wins and the longest defences. Under a move limit, the plies are
  /// those to the next capture. A win or a loss whose depth is not stored is a MissingTable.
  plies,
  /// The outcome alone, whichever depths are stored. Such moves may put off a win for ever.
  outcome,
};
inline constexpr std::array<std::string_view, 2> keep_names = {"plies", "outcome"};

/// The moves of each row that keep its value. Throws MissingTable, which names a row. On a pack for play,
/// which has guides in place of depths, `Keep::plies` gives a winner the moves that are sure to advance the
/// win, and a loser every move.
MoveLists optimal_moves(const Database& database, PositionRows rows, Keep keep = Keep::plies,
                        const Job& job = {});

/// One position from each subspace among the rows, which is enough to tell `remedy_for` what all of them
/// need.
std::vector<Position> one_of_each_subspace(const Game& game, std::span<const Sides> sides);

/// Games from the start, in which each move is drawn from the optimal ones, or else from all.
struct PlayOptions {
  /// How many positions are wanted.
  std::uint64_t size = 0;
  std::uint64_t seed = 1;
  /// The share of the moves that are drawn from all, from 0 to 1.
  double random_moves = 0.1;
  /// A game that the rules have not ended is given up after so many plies, at most `max_game_plies`.
  int game_plies = 80;
  /// The share of the symmetry classes that are for testing, from 0 to 1.
  double test_share = 0.1;
  Keep keep = Keep::plies;
};

inline constexpr int max_game_plies = 1000;

/// Whether a symmetry class is in the test set. That depends on its key and the share alone, so two samples
/// with the same share never disagree.
bool is_for_testing(std::uint64_t key, double test_share);

struct PlayedPosition {
  Position position;
  /// The position's `canonical_key`.
  std::uint64_t key = 0;
  Value value;
  /// The optimal moves. The span is valid only during the visit.
  std::span<const MoveIndex> optimal;
  bool for_testing = false;
};

/// After so many games in a row without a new position, `sample_play` takes it that none is left.
inline constexpr int fruitless_games = 10'000;

/// Visits the first position of each symmetry class, game by game and on the caller's thread, but none in
/// which the game is over. Returns how many, which is less than `size` if they run out. A longer sample
/// begins with the shorter one. The positions and their moves are the same from any tables that give them.
/// `Keep::plies` needs all depths, which a pack for play lacks.
std::uint64_t sample_play(const Database& database, const PlayOptions& options,
                          const std::function<void(const PlayedPosition&)>& visit, const Job& job = {});

}  // namespace morris
