// The result that a record gives.
#pragma once

#include "morris/play.hpp"
#include "morris/record.hpp"

namespace morris {

/// "1-0", "0-1" or "1/2-1/2": the one after the moves, or else that of the tag. Empty if there is neither.
std::string stated_result(const Record& record);

/// Empty for "1/2-1/2".
std::optional<Color> winner_by(std::string_view result);
std::string result_for(std::optional<Color> winner);

}  // namespace morris
