// What the 50-move rule makes of a value from tables without a move limit. The rule's own tables tell, if
// they lie in a folder beside the database's.
#pragma once

#include <atomic>

#include "morris/database.hpp"

namespace morris {

class Archive;

/// Safe to share between threads. It takes no lock, which a fork could leave held.
class FiftyMoveTables {
 public:
  FiftyMoveTables() = default;
  FiftyMoveTables(const FiftyMoveTables&) = delete;
  FiftyMoveTables& operator=(const FiftyMoveTables&) = delete;
  ~FiftyMoveTables();

  /// Null while there is no such folder. `unlimited` is the same in every call, and they share its cache.
  const Database* find(const Database& unlimited);

 private:
  /// The archive of the rule's tables, which is null if the database has no place for them.
  std::atomic<std::shared_ptr<const Archive>*> archive_ = nullptr;
  std::atomic<Database*> database_ = nullptr;
};

/// `value` is the position's.
FiftyMoves fifty_moves_of(const Database& database, const Position& position, const Value& value);
/// `value` is the move's, for the side that makes it.
FiftyMoves fifty_moves_of(const Database& database, const Position& position, Move move, const Value& value);

/// Fills in `fifty_moves` of the position's value and of each move's.
void add_fifty_moves(const Database& database, const Position& position, Answer& answer);

}  // namespace morris
