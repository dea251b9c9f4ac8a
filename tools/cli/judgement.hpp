// A record, judged move by move.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "morris/database.hpp"
#include "solver/notation/record.hpp"

namespace morris {

/// Values are for the side that moves, and empty where their tables are missing.
struct JudgedMove {
  /// What the position offered, and what the move left.
  std::optional<Value> offered;
  std::optional<Value> value;
  std::optional<Move> best;

  [[nodiscard]] bool is_judged() const { return offered && value; }
  [[nodiscard]] bool is_mistake() const { return offered && value && value->outcome < offered->outcome; }
};

struct Judgement {
  /// One for each of the record's.
  std::vector<JudgedMove> moves;
  /// The index of the last mistake, after which the outcome never changed.
  std::optional<std::size_t> decisive;
  /// The first table that was missed, and the subspace that needed it.
  std::optional<MissingTable> missing;
  Subspace missing_for;
};

/// Judges what the tables allow. Throws DamagedTable or SystemError.
Judgement judge(const Database& database, const Record& record);

/// One object, on one line. `more_members`, such as `, "game": 2`, goes before its closing brace.
std::string judgement_json(const Game& game, const Record& record, const Judgement& judgement,
                           std::string_view more_members = {});

}  // namespace morris
