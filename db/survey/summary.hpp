// Counts per subspace, from headers and sections alone.
#pragma once

#include <optional>

#include "db/table/folder.hpp"

namespace morris {

/// The positions of a subspace up to symmetry, without those that no game can hold.
std::uint64_t count_positions(const Folder& folder, const Subspace& subspace);

/// The wins of a subspace, or its losses.
struct Results {
  TableId table;
  std::uint64_t count = 0;
  bool has_depths = false;
  /// Positions by depth; `table.plies` gives a depth's plies.
  std::vector<std::uint64_t> histogram;
  Entry longest_entry;

  [[nodiscard]] std::optional<int> longest_plies() const;
  /// Needs `longest_plies`.
  [[nodiscard]] Position longest_example(const Folder& folder) const;
};

struct Summary {
  Subspace subspace;
  std::uint64_t positions = 0;
  Results wins;
  Results losses;

  [[nodiscard]] std::uint64_t draws() const { return positions - wins.count - losses.count; }
};

/// Throws MissingTable or DamagedTable.
Summary summarise(const Folder& folder, const Subspace& subspace);

/// Those of `subspaces` that have both tables of values.
std::vector<Subspace> solved_among(const Folder& folder, std::vector<Subspace> subspaces);

}  // namespace morris
