// Values and ranks of positions, from the stored tables and, where a table was left out, from its children.
#pragma once

#include <optional>

#include "db/probe/fifty_moves.hpp"
#include "db/probe/tables.hpp"
#include "db/remote/rounds.hpp"
#include "morris/database.hpp"

namespace morris {

/// `pack` leaves out at most three tables in a row. Many more can only be files that defer to each other.
inline constexpr int max_derivations = 8;

/// How good a position is for the side to move: the number of its rank, or beyond all ranks if it is decided.
struct RankScore {
  static constexpr int won = 127;
  static constexpr int lost = -won;

  int rank = 0;
  /// With empty hands, where the other side forces a better endgame than the present one: that side's quiet
  /// moves before the next capture. Otherwise 0.
  int distance = 0;

  bool operator==(const RankScore&) const = default;
  [[nodiscard]] constexpr bool is_drawn() const { return rank != won && rank != lost; }
};

/// Takes positions that the rules allow. Safe to share between threads.
class Prober {
 public:
  /// The archive must outlive the prober.
  Prober(const Archive& archive, std::size_t cache_bytes) : tables_(archive, cache_bytes) {}

  [[nodiscard]] const Archive& archive() const { return tables_.archive(); }
  Tables& tables() { return tables_; }

  /// Whether the side to move wins, for `TableKind::wins`, or loses, for `TableKind::losses`.
  bool is_marked(const Sides& sides, TableKind kind, int clock = 0);
  /// The position's value, if `is_marked` is true of it.
  std::optional<Value> value_if_marked(const Sides& sides, TableKind kind, int clock = 0);

  Outcome outcome(const Sides& sides, int clock = 0) {
    return ask_both(sides, Content::values, clock).outcome;
  }
  Value value(const Sides& sides, int clock = 0) { return ask_both(sides, Content::metric, clock); }

  /// Whether the ranks that the position needs are there, as far as its own table shows.
  bool is_ranked(const Position& position);
  /// Throws MissingTable where ranks are not there.
  RankScore rank(const Sides& sides);
  /// What a table of draws, both of whose files are stored, holds for a position.
  RankScore stored_rank(const Tables::Open& draws, const Sides& sides);

 private:
  /// The search's score of a position that the table marks at this clock, made positive. 0 for any other.
  int marked_score(const Sides& sides, TableKind kind, Content wanted, int clock);
  Value ask_both(const Sides& sides, Content wanted, int clock);

  Tables tables_;
};

class Database::Impl : public Prober {
 public:
  Impl(std::shared_ptr<const Archive> archive, std::size_t cache_bytes)
      : Prober(*archive, cache_bytes), archive_(std::move(archive)) {}

  FiftyMoveTables fifty_move_tables;

 private:
  std::shared_ptr<const Archive> archive_;
};

inline const Archive& archive_of(const Database& database) { return database.impl().archive(); }

/// Returns `work()`, which reads the database's tables and has no effect but its result.
template <class Work>
auto in_rounds(const Database& database, Work&& work) {
  return in_rounds(archive_of(database).is_remote(), work);
}

/// A database over any archive.
inline Database open_database(std::shared_ptr<const Archive> archive,
                              std::size_t cache_bytes = Database::default_cache_bytes) {
  return Database(std::make_unique<Database::Impl>(std::move(archive), cache_bytes));
}

}  // namespace morris
