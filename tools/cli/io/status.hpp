// The exit status, which is kept apart from the flow of control so that no way out can lose a failure.
#pragma once

#include <string>

#include "api/fault.hpp"

namespace morris {

struct Failure {
  Exit status = Exit::system;
  std::string message;
};

/// Counts a failure towards the exit status. Call it before printing anything, since a closed pipe ends the
/// program.
void note_failure(Exit status);
/// Notes the failure, and prints its message after what has been written to stdout.
void report_failure(const Failure& failure);

/// The lowest status among the failures noted, unless the system failed.
Exit exit_status();

}  // namespace morris
