// The result that a record gives.
#pragma once

#include "morris/record.hpp"

namespace morris {

/// Removes a result from the front of folded text, and gives it as PGN spells it.
std::optional<std::string_view> take_result(std::string_view& chars);

/// The value of a Result tag as PGN spells it. Empty unless it is a win or a draw.
std::string result_in_tag(std::string_view value);

/// "1-0", "0-1" or "1/2-1/2": the one after the moves, or else that of the tag. Empty if there is neither.
std::string stated_result(const Record& record);

/// The side that a result gives the win. Empty for "1/2-1/2".
std::optional<Color> winner_by(std::string_view result);
std::string result_for(std::optional<Color> winner);

/// Whether the result tells who began. "1-0" and "0-1" are PGN's, in which White does, unless the rules then
/// give the game another result.
bool result_shows_colors(const Game& game, const Record& record);

}  // namespace morris
