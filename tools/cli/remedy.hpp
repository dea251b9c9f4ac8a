// Tells the user which command mends a missing or damaged table.
#pragma once

#include <optional>
#include <string>

#include "tools/cli/command.hpp"

namespace morris {

struct Remedy {
  /// Runs as printed, in a POSIX shell.
  std::string command;
  /// "about 30 s and 2.4 GB".
  std::string cost;
};

/// Quotes the text, if need be, so that a shell reads it as one word.
std::string shell_word(std::string_view text);

/// `morris NAME` with the context's --game and --db, quoted for a shell.
std::string command_text(const Context& context, const std::string& name);

/// The solve that builds what `subspace` needs. Remembers its answers, and is safe from any
/// thread.
Remedy remedy_for(const Context& context, const Subspace& subspace);

/// The error's message and its remedy. Give the subspace that the user asked about where it is known: the
/// table that was missed may be only the first of several.
std::string describe_missing(const Context& context, const MissingTable& error,
                             std::optional<Subspace> asked = {});
std::string describe_damage(const Context& context, const DamagedTable& error);

}  // namespace morris
