// The computer's choice of a move.
#pragma once

#include <array>
#include <string_view>

#include "morris/database.hpp"
#include "solver/search/search.hpp"
#include "tools/cli/match.hpp"

namespace morris {

enum class Level : std::uint8_t { easy, medium, hard, perfect };
inline constexpr std::array<std::string_view, 4> level_names = {"easy", "medium", "hard", "perfect"};

/// Takes one of `level_names`. Throws InputError.
Level parse_level(std::string_view name);

/// A whole turn, or the capture that is pending. Only Perfect reads tables, and it may throw as
/// `Database::query` does. Throws InputError if there is no move.
Move choose_move(const Database& database, const Match& match, Level level, Random& random);

}  // namespace morris
