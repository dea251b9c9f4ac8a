// The PGN writer.
#pragma once

#include "morris/record.hpp"

namespace morris {

/// The tags that PGN requires, in its order.
inline constexpr std::array<std::string_view, 7> roster_tags = {"Event", "Site",  "Date",  "Round",
                                                                "White", "Black", "Result"};

/// Adds the tags that give the record's start: a FEN, or on other boards position text.
void add_position_tags(const Game& game, Record& record);

/// Whether the note is a glyph such as "!?", which is written right after its move.
bool is_suffix(const Note& note);

/// The record must be `in_export_format`.
std::string write_pgn(const Game& game, const Record& record);

}  // namespace morris
