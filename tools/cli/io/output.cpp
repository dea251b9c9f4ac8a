#include "tools/cli/io/output.hpp"

#include <fmt/format.h>

#include <system_error>
#include <tuple>

#include "morris/errors.hpp"
#include "platform/program/console.hpp"

namespace morris {
namespace {

bool drops_notes = false;

void check_output(std::error_code error) {
  if (error == std::errc::broken_pipe) throw OutputClosed();
  if (error) throw SystemError("cannot write the output: " + error.message());
}

}  // namespace

void print(std::string_view text) { check_output(write_to(stdout, text)); }

void flush_output() { check_output(flush(stdout)); }

// There is nowhere left to report a failure of this write.
void print_message(std::string_view text) { std::ignore = write_to(stderr, printable(text) + '\n'); }

void print_note(std::string_view text) {
  if (!drops_notes) print_message(text);
}

void set_quiet(bool quiet) { drops_notes = quiet; }

bool is_quiet() { return drops_notes; }

std::string format_count(std::uint64_t count) {
  return count < 1000 ? fmt::format("{}", count)
                      : fmt::format("{},{:03}", format_count(count / 1000), count % 1000);
}

}  // namespace morris
