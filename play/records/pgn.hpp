// Records as PGN.
#pragma once

#include "morris/record.hpp"

namespace morris {

/// The record as it will be read from its PGN: with named points throughout, a result, and the tags that a
/// reader needs.
Record as_pgn_has_it(const Game& game, Record record);

/// Takes what that gives.
std::string write_pgn(const Record& record);

}  // namespace morris
