// The options that choose which subspaces a command covers.
#pragma once

#include "db/table/folder.hpp"
#include "tools/cli/command.hpp"

namespace morris {

/// The subspaces of `--up-to`. Throws InputError if there are none.
std::vector<Subspace> endgames_up_to(const Definition& game, std::uint64_t pieces);

/// `--subspace` and `--up-to`.
class Scope {
 public:
  void declare(Options& options);

  /// The subspace that was named, or else those in range that are solved, with a message if some are not.
  /// Throws MissingTable if none is.
  [[nodiscard]] std::vector<Subspace> subspaces(const Folder& folder) const;

 private:
  std::optional<std::string> subspace_;
  std::optional<std::uint64_t> up_to_;
};

}  // namespace morris
