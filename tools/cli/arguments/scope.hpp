// The options that choose which tables a command covers.
#pragma once

#include <array>

#include "morris/solve.hpp"
#include "tools/cli/arguments/command.hpp"

namespace morris {

void declare_up_to(Options& options, std::optional<int>& pieces);

/// The subspaces that `--subspace` and `--up-to` choose.
class Scope {
 public:
  void declare(Options& options);

  /// The subspace that was named, or else those in range that are solved, with a message if some are not.
  /// Throws MissingTable if none is.
  [[nodiscard]] std::vector<Subspace> subspaces(const Database& database) const;

  /// What `subspaces` gives, and the solved subspaces that only a start with unequal hands leads to, unless
  /// an option narrows the scope. Throws MissingTable only if both lists are empty.
  [[nodiscard]] std::array<std::vector<Subspace>, 2> subspaces_and_handicaps(const Database& database) const;

  [[nodiscard]] bool is_narrowed() const { return subspace_ || up_to_; }

 private:
  std::optional<std::string> subspace_;
  std::optional<int> up_to_;
};

}  // namespace morris
