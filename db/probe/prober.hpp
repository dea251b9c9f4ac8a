// Values of positions, from the stored tables and, where a table was left out, from its children.
#pragma once

#include <array>
#include <climits>
#include <optional>

#include "db/probe/fifty_moves.hpp"
#include "db/probe/tables.hpp"
#include "morris/database.hpp"

namespace morris {

/// `pack` leaves out at most three tables in a row. Many more can only be files that defer to each other.
inline constexpr int max_derivations = 8;

/// Takes positions that the rules allow. Safe to share between threads.
class Prober {
 public:
  Prober(Folder folder, std::size_t cache_bytes) : tables_(std::move(folder), cache_bytes) {}

  [[nodiscard]] const Folder& folder() const { return tables_.folder(); }
  Tables& tables() { return tables_; }

  /// Whether the table of `marks` has the position: whether the side to move wins, or loses.
  bool is_marked(const Sides& sides, Marks marks, int clock = 0);
  /// As `is_marked`, but with the value.
  std::optional<Value> value_if_marked(const Sides& sides, Marks marks, int clock = 0);

  Outcome outcome(const Sides& sides, int clock = 0) { return ask_both(sides, Want::mark, clock).outcome; }
  Value value(const Sides& sides, int clock = 0) { return ask_both(sides, Want::plies, clock); }

 private:
  /// Where the position is known to be marked, its mark need not be derived.
  enum class Want : std::uint8_t { mark, plies, plies_of_marked };

  struct Finding {
    bool marked = false;
    std::optional<int> plies;
  };

  /// Plies at or below `least`, or at or above `most`, need not be exact: they cannot change the caller's
  /// result.
  struct Window {
    int least = INT_MIN / 2;
    int most = INT_MAX / 2;
    int derivations = 0;
  };

  /// By the number of derivations before it, and by `Marks`: the move that settled the last derivation.
  /// Positions so alike mostly have the same best move, and its blocks are in the cache.
  using Hints = std::array<std::array<Move, 2>, max_derivations + 1>;

  Value ask_both(const Sides& sides, Want want, int clock);
  /// As `look_up`, but at any clock, and tried again if a file was replaced meanwhile.
  Finding find(const Sides& sides, Marks marks, Want want, int clock);
  Finding look_up(const Sides& sides, Marks marks, Want want, Window window, Hints& hints);
  std::optional<int> derive_plies(const Sides& sides, Marks marks, Window window, Hints& hints);
  Finding look_up_distance(Tables::Open& open, const Sides& sides, Marks marks, Want want, Window window,
                           Hints& hints);
  Finding derive_distance(const Sides& sides, Marks marks, Window window, Hints& hints);
  bool derive_mark(const Sides& sides, Marks marks, Window window, Hints& hints);

  Tables tables_;
};

class Database::Impl : public Prober {
 public:
  using Prober::Prober;

  FiftyMoveTables fifty_move_tables;
};

inline const Folder& folder_of(const Database& database) { return database.impl().folder(); }

}  // namespace morris
