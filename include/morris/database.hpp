// Answers from solved tables.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "morris/game.hpp"

namespace morris {

/// How likely a move that keeps the draw is to lead a fallible opponent astray.
struct Try {
  /// The opponent's legal replies, and those of them that lose.
  int replies = 0;
  int losing_replies = 0;
  /// From 0 to 1: an estimate, by a bounded search over a model of the opponent, that it goes on to lose.
  double chance = 0;

  bool operator==(const Try&) const = default;
};

struct ScoredMove {
  Move move;
  Value value;
  /// For a move that draws. Filled in only with `Detail::tries`.
  std::optional<Try> tried;

  bool operator==(const ScoredMove&) const = default;
};

struct Answer {
  Value value;
  /// Every legal move, best first. Empty when the game is over.
  std::vector<ScoredMove> moves;
  /// False when, for want of depths, the first move keeps a win but may not advance it.
  bool progress = true;

  bool operator==(const Answer&) const = default;
};

/// How much an answer tells. Each level includes the one before it, and takes longer.
enum class Detail : std::uint8_t {
  /// Outcomes, with their `plies` or `to_capture`.
  basic,
  /// Ranks where they are stored, and what the 50-move rule does. Draws come in order of rank, and following
  /// the first reaches its endgame against any defence.
  full,
  /// A `Try` for each draw, and the draws in order of their chances. The same tables give the same tries.
  tries,
};

/// Whether a database's name is a URL. Throws InputError for one of a scheme other than HTTP and HTTPS.
bool is_url(const std::filesystem::path& database);

/// One game's tables. Any number of threads may share one. Each query may throw MissingTable, DamagedTable or
/// SystemError; none ever guesses. A finished game needs no table.
class Database {
 public:
  static constexpr std::size_t default_cache_bytes = std::size_t{256} << 20;

  /// $MORRIS_DB, or else `morris` in the user's data directory.
  static std::filesystem::path default_directory();

  /// `morris` in the user's folder of caches, where the tables of URLs are cached. Empty if there is none.
  static std::filesystem::path cache_directory();

  /// `directory` is a folder that holds one folder per game, or this game's own. It may also be a *bundle*,
  /// which is a pack in one file named NAME.morris, or the URL of a bundle or of a site. Tables are opened
  /// when first needed, so it need not exist yet.
  explicit Database(Game game, const std::filesystem::path& directory = default_directory(),
                    std::size_t cache_bytes = default_cache_bytes);
  /// Keeps its blocks in the cache of `sibling`, which it may outlive, so that several games fit one budget.
  Database(Game game, const std::filesystem::path& directory, const Database& sibling);
  Database(Database&& other) noexcept;
  Database& operator=(Database&& other) noexcept;
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  [[nodiscard]] const Game& game() const;
  /// Where the game's tables are.
  [[nodiscard]] const std::filesystem::path& folder() const;

  /// Lets go of the files that have been replaced or removed since they were opened. A query does so by
  /// itself when it meets damage, and it finds new files unasked.
  void refresh() const;

  /// Win, draw or loss. Faster than `probe`, since it reads no depth.
  [[nodiscard]] Outcome outcome(const Position& position) const;
  /// The value of the position. Tries belong to moves, so `Detail::tries` adds nothing here.
  [[nodiscard]] Value probe(const Position& position, Detail detail = Detail::basic) const;
  /// The value of the position and of each of its moves.
  [[nodiscard]] Answer query(const Position& position, Detail detail = Detail::basic) const;

  /// Visits one position of each symmetry class in the subspace, Black to move, until `visit` returns false.
  void walk(const Subspace& subspace, const std::function<bool(const Position&, const Value&)>& visit) const;

  /// For the library's own use.
  class Impl;
  explicit Database(std::unique_ptr<Impl> impl);
  [[nodiscard]] Impl& impl() const { return *impl_; }

 private:
  std::unique_ptr<Impl> impl_;
};

}  // namespace morris
