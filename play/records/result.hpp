// The result that a record gives.
#pragma once

#include "morris/play.hpp"
#include "morris/record.hpp"

namespace morris {

/// Removes a result from the front of folded text, and gives it as PGN spells it.
std::optional<std::string_view> take_result(std::string_view& chars);

/// Empty unless the value of a Result tag ends the game.
std::string result_in_tag(std::string_view value);

/// "1-0", "0-1" or "1/2-1/2": the one after the moves, or else that of the tag. Empty if there is neither.
std::string stated_result(const Record& record);

/// Empty for "1/2-1/2".
std::optional<Color> winner_by(std::string_view result);
std::string result_for(std::optional<Color> winner);

/// "1-0" and "0-1" are PGN's, in which White begins. That stands unless the rules give the game another
/// result.
bool result_shows_colors(const Game& game, const Record& record);

}  // namespace morris
