// Finds the word that a mistyped one was meant to be.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace morris {

/// The one of `words` that it begins, or else that the fewest slips of the fingers would give. Empty if none
/// is near.
std::optional<std::string> nearest(std::string_view typed, const std::vector<std::string>& words);

}  // namespace morris
