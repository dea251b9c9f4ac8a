// Turns the library's remedies into commands.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "morris/solve.hpp"
#include "tools/cli/context.hpp"
#include "tools/cli/status.hpp"

namespace morris {

struct RemedyText {
  /// Runs as printed, in a POSIX shell and from any folder.
  std::string command;
  /// "about 30 s and 2.4 GB".
  std::string cost;

  /// "This `does`, in about 30 s and 2.4 GB:", and the command on a line of its own.
  [[nodiscard]] std::string sentence(std::string_view does) const;
};

RemedyText remedy_text(const Context& context, const Remedy& remedy);

struct Diagnosis {
  Exit status = Exit::system;
  std::string cause;
  std::optional<RemedyText> remedy;
};

/// Any error of the library's. `asked` is as for `remedy_for`.
Diagnosis diagnose(const Context& context, const Error& error, const std::vector<Position>& asked = {});
/// As `diagnose`, in one message.
Failure explain(const Context& context, const Error& error, const std::vector<Position>& asked = {});
/// For work that will want these depths, and perhaps the ranks, of whatever subspaces it has found missing.
Failure explain_wanting(const Context& context, const MissingTable& error, Depths depths, bool ranks);

/// Where to turn after arguments that a command does not expect: "see --help", or `--game` for a definition.
std::string help_hint(const std::vector<std::string>& unexpected);

/// "try --game morabaraba".
std::string advice_text(const Advice& advice);

}  // namespace morris
