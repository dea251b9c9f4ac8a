#include "tools/cli/output.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "morris/errors.hpp"

namespace morris {
namespace {

bool drops_notes = false;

[[noreturn]] void output_failed() {
  if (errno == EPIPE) throw OutputClosed();
  throw SystemError("cannot write the output: " + std::generic_category().message(errno));
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

void print(std::string_view text) {
  if (!text.empty() && std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) output_failed();
}

void flush_output() {
  if (std::fflush(stdout) != 0) output_failed();
}

void print_message(std::string_view text) {
  const std::string line = printable(text) + '\n';
  static_cast<void>(
      std::fwrite(line.data(), 1, line.size(), stderr));  // there is nowhere left to report a failure
}

void print_note(std::string_view text) {
  if (!drops_notes) print_message(text);
}

void set_quiet(bool quiet) { drops_notes = quiet; }

bool is_quiet() { return drops_notes; }

bool is_terminal(std::FILE* stream) {
  return ::isatty(::fileno(stream)) != 0 && environment("TERM") != "dumb";
}

bool wants_color(std::FILE* stream) { return is_terminal(stream) && environment("NO_COLOR").empty(); }

std::string format_count(std::uint64_t count) {
  return count < 1000 ? fmt::format("{}", count)
                      : fmt::format("{},{:03}", format_count(count / 1000), count % 1000);
}

}  // namespace morris
