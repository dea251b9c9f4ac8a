#include "tools/cli/io/status.hpp"

#include "tools/cli/io/output.hpp"

namespace morris {
namespace {

Exit noted_status = Exit::done;

}  // namespace

void note_failure(Exit status) {
  if (status == Exit::done || noted_status == Exit::system) return;
  if (noted_status == Exit::done || status < noted_status || status == Exit::system) noted_status = status;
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

Exit exit_status() { return noted_status; }

}  // namespace morris
