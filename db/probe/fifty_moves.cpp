#include "db/probe/fifty_moves.hpp"

#include <algorithm>

#include "db/probe/prober.hpp"
#include "solver/game/moves.hpp"

namespace morris {
namespace {

/// Of two threads that make the object at once, the later one throws its own away.
template <class T, class Make>
T& made_once(std::atomic<T*>& slot, Make&& make) {
  T* known = slot.load(std::memory_order_acquire);
  if (known != nullptr) return *known;
  std::unique_ptr<T> made = make();
  return slot.compare_exchange_strong(known, made.get()) ? *made.release() : *known;
}

/// A pending capture is about to reset the clock.
int running_clock(const Position& position) { return position.capture_pending() ? 0 : position.clock(); }

/// A value without plies may be of any length.
bool may_pass_rule(const Database& database, const Position& position, const Value& value) {
  return value.outcome != Outcome::draw && value.plies != 0 && rules_of(database.game()).move_limit == 0 &&
         (!value.plies || running_clock(position) + *value.plies > fifty_move_rule);
}

}  // namespace

FiftyMoveTables::~FiftyMoveTables() {
  delete archive_.load();
  delete database_.load();
}

const Database* FiftyMoveTables::find(const Database& unlimited) {
  if (const Database* open = database_.load(std::memory_order_acquire)) return open;
  const std::shared_ptr<const Archive>& archive = made_once(archive_, [&] {
    return std::make_unique<std::shared_ptr<const Archive>>(
        archive_of(unlimited).sibling(unlimited.game().with_move_limit(fifty_move_rule)));
  });
  if (!archive || !archive->exists()) return nullptr;
  return &made_once(database_, [&] {
    auto limited = std::make_unique<Database>(open_database(archive, 0));
    limited->impl().tables().use_cache_of(unlimited.impl().tables());
    return limited;
  });
}

FiftyMoves fifty_moves_of(const Database& database, const Position& position, const Value& value) {
  if (!may_pass_rule(database, position, value) || database.game().ending(position)) return FiftyMoves::none;
  if (running_clock(position) >= fifty_move_rule) return FiftyMoves::draws;
  const Database* limited = database.impl().fifty_move_tables.find(database);
  if (limited == nullptr) return FiftyMoves::unknown;
  try {
    const Position same = position.capture_pending() ? position.without_history() : position;
    return limited->outcome(same) == Outcome::draw ? FiftyMoves::draws : FiftyMoves::holds;
  } catch (const MissingTable&) {
    return FiftyMoves::unknown;
  } catch (const DamagedTable&) {
    // The question was of other tables, and the answer from those stands.
    return FiftyMoves::unknown;
  }
}

FiftyMoves fifty_moves_of(const Database& database, const Position& position, Move move, const Value& value) {
  if (!may_pass_rule(database, position, value)) return FiftyMoves::none;
  if (running_clock(position) >= fifty_move_rule) return FiftyMoves::draws;
  const Position next = database.game().play(position, move);
  const bool passes_turn = value.plies && !next.capture_pending();
  // Only the length of the value matters to the call.
  const FiftyMoves after_move =
      fifty_moves_of(database, next, {value.outcome, passes_turn ? *value.plies - 1 : value.plies});
  return after_move == FiftyMoves::none ? FiftyMoves::holds : after_move;
}

void add_fifty_moves(const Database& database, const Position& position, Answer& answer) {
  // Where the position's own table cannot tell, its moves may: the least and the most that they leave it.
  Outcome least = Outcome::loss;
  Outcome most = Outcome::loss;
  for (ScoredMove& scored : answer.moves) {
    Value& value = scored.value;
    value.fifty_moves = fifty_moves_of(database, position, scored.move, value);
    least = std::max(least, value.under_fifty_moves().value_or(std::min(value.outcome, Outcome::draw)));
    most = std::max(most, value.under_fifty_moves().value_or(std::max(value.outcome, Outcome::draw)));
  }
  FiftyMoves& rule = answer.value.fifty_moves;
  rule = fifty_moves_of(database, position, answer.value);
  if (rule == FiftyMoves::unknown && least == most)
    rule = least == answer.value.outcome ? FiftyMoves::holds : FiftyMoves::draws;
}

}  // namespace morris
