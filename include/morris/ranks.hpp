// Which games have ranks, and the rank alone.
#pragma once

#include <optional>
#include <string>

#include "morris/database.hpp"

namespace morris {

/// Empty if the game's draws can be ranked.
std::optional<std::string> why_no_ranks(const Game& game);

/// For the side to move, without reading its outcome or depth. Empty unless the position is drawn and its
/// rank is stored. Throws DamagedTable or SystemError.
std::optional<Rank> rank_of(const Database& database, const Position& position);

}  // namespace morris
