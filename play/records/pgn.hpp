// Records as PGN.
#pragma once

#include "morris/record.hpp"

namespace morris {

/// The tags that PGN requires, in its order.
inline constexpr std::array<std::string_view, 7> roster_tags = {"Event", "Site",  "Date",  "Round",
                                                                "White", "Black", "Result"};

/// The record as it will be read from its PGN: with named points throughout, a result, and the tags that a
/// reader needs.
Record as_pgn_has_it(const Game& game, Record record);

/// Takes what that gives.
std::string write_pgn(const Record& record);

}  // namespace morris
