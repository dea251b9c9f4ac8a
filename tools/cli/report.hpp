// A judged record, for people.
#pragma once

#include <string>

#include "tools/cli/judgement.hpp"

namespace morris {

/// The move that decided the game, and then every move. Safe for a terminal, as is the PGN.
std::string report_text(const Game& game, const Record& record, const Judgement& judgement);

/// The record with its own tags and notes, and a comment on each move.
std::string report_pgn(const Game& game, const Record& record, const Judgement& judgement);

}  // namespace morris
