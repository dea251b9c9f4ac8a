// The players' totals, for a terminal and for a spreadsheet.
#pragma once

#include <span>
#include <string>

#include "morris/analysis.hpp"

namespace morris {

std::string season_table(std::span<const PlayerTotals> players);
std::string season_csv(std::span<const PlayerTotals> players);

}  // namespace morris
