// The comments and variations that follow a move.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace morris {

/// The comments and variations in `notes`, but not those within a variation.
std::vector<std::string_view> brackets_in(std::string_view notes);

/// `part` is a view of `notes`.
void erase_part(std::string& notes, std::string_view part);

}  // namespace morris
