// Faults and remedies as clients see them: without any path of this machine. The terminal is told what they
// leave out. A proxy or a tunnel makes any client look local, so all are treated alike.
#pragma once

#include "tools/cli/reports/remedy.hpp"
#include "tools/serve/terminal.hpp"

namespace morris {

/// For `api::Host::diagnose`.
api::Fault redacted_fault(const Context& context, const Database& database, const std::exception& error,
                          const std::vector<Position>& asked, Terminal& terminal);

/// For `api::Host::remedy`. Empty if the tables of the solve are there.
std::optional<RemedyText> redacted_remedy(const Context& context, const SolveOptions& wanted,
                                          Terminal& terminal);

}  // namespace morris
