// The few questions that a search asks of the tables. They skip the checks of `Database`, and hide its
// insides.
#pragma once

#include <optional>

#include "morris/database.hpp"

namespace morris {

/// Takes positions that the rules allow, and answers for the side to move. Throws as `Database` does.
class Lookup {
 public:
  explicit Lookup(const Database& database) : tables_(database.impl()) {}

  // Each of these two reads one table, where telling a draw takes both.
  [[nodiscard]] bool wins(const Sides& sides, int clock) const;
  [[nodiscard]] bool loses(const Sides& sides, int clock) const;

  /// The `plies` or `to_capture` of a win at clock 0. Empty for any other position, and where it is not
  /// stored.
  [[nodiscard]] std::optional<int> length_of_win(const Sides& sides) const;

  /// Whether the ranks that the position needs are there, as far as its own table shows.
  [[nodiscard]] bool has_ranks(const Position& position) const;
  /// The number of a draw's rank. Throws MissingTable where ranks are not there.
  [[nodiscard]] int rank(const Sides& sides) const;

 private:
  Database::Impl& tables_;
};

}  // namespace morris
