#include "tools/cli/io/status.hpp"

#include "tools/cli/io/output.hpp"

namespace morris {
namespace {

Exit noted = Exit::done;

}  // namespace

void note_failure(Exit status) {
  if (status == Exit::done || noted == Exit::system) return;
  if (noted == Exit::done || status < noted || status == Exit::system) noted = status;
}

void report_failure(const Failure& failure) {
  note_failure(failure.status);
  try {
    flush_output();
  } catch (...) {
    print_message("morris: " + failure.message);
    throw;
  }
  print_message("morris: " + failure.message);
}

Exit exit_status() { return noted; }

}  // namespace morris
