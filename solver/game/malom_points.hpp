// Malom's numbering of the standard board, which its tables and its clipboard share.
#pragma once

#include <array>
#include <string_view>

#include "morris/types.hpp"

namespace morris {

/// The points ring by ring from the outside in, each clockwise from its left side.
inline constexpr std::array<std::string_view, max_points> malom_points = {
    "a4", "a7", "d7", "g7", "g4", "g1", "d1", "a1", "b4", "b6", "d6", "f6",
    "f4", "f2", "d2", "b2", "c4", "c5", "d5", "e5", "e4", "e3", "d3", "c3"};

}  // namespace morris
