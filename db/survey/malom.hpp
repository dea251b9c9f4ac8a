// Compares the tables with those of Malom, the solver of Gábor E. Gévay and Gábor Danner.
#pragma once

#include <functional>
#include <optional>

#include "db/probe/prober.hpp"

namespace morris {

struct MalomDifference {
  Sides sides;
  Value ours;
  Value theirs;
};

struct MalomComparison {
  std::uint64_t values = 0;
  std::uint64_t depths = 0;
  std::uint64_t differences = 0;
  std::optional<MalomDifference> first;
};

struct MalomTable {
  Subspace subspace;
  std::filesystem::path path;
  /// What its keys are counted from.
  int base = 0;
};

/// A file of Malom's that cannot be read as such throws InputError, naming it.
class Malom {
 public:
  /// Throws InputError if Malom does not play the folder's game.
  Malom(const Folder& folder, const std::filesystem::path& directory);

  /// The game's tables that are in the directory, ascending.
  [[nodiscard]] const std::vector<MalomTable>& tables() const { return tables_; }

  /// Throws MissingTable if we do not have the subspace. `advance` is told of the share done, from any
  /// thread.
  MalomComparison compare(const MalomTable& table, const std::function<void(double)>& advance);

 private:
  [[nodiscard]] Bitboard ours(Bitboard theirs) const { return permute(our_points_, theirs); }
  const std::vector<Bitboard>& rows(int pieces);
  void read_bases(const std::filesystem::path& path);

  Prober prober_;
  Permutation our_points_{};
  Permutation their_points_{};
  std::vector<MalomTable> tables_;
  std::array<std::vector<Bitboard>, max_pieces + 1> rows_;
  int loss_key_ = 0;
  int win_key_ = 0;
};

}  // namespace morris
