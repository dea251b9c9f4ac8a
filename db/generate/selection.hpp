// Which files a database is to hold.
#pragma once

#include <string_view>
#include <vector>

#include "solver/game/definition.hpp"
#include "solver/index/table.hpp"

namespace morris {

enum class Depths : std::uint8_t {
  none,
  /// Where both sides may move, which is enough for perfect play.
  moving,
  all,
};

/// Takes "none", "moving" or "all".
constexpr Depths depths_named(std::string_view name) {
  if (name == "none") return Depths::none;
  return name == "moving" ? Depths::moving : Depths::all;
}

std::vector<FileId> files_of(const Definition& game, const std::vector<Subspace>& subspaces, Depths depths);

/// Whether a packed database leaves the table out. None then takes more than three plies of search to derive.
bool packing_leaves_out(const Rules& rules, const TableId& table);

}  // namespace morris
