#include "tools/cli/io/output.hpp"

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

}  // namespace

void print(std::string_view text) {
  if (!text.empty() && std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) output_failed();
}

void flush_output() {
  if (std::fflush(stdout) != 0) output_failed();
}

void print_message(std::string_view text) {
  const std::string line = printable(text) + '\n';
  // There is nowhere left to report a failure of this write.
  static_cast<void>(std::fwrite(line.data(), 1, line.size(), stderr));
}

void print_note(std::string_view text) {
  if (!drops_notes) print_message(text);
}

void set_quiet(bool quiet) { drops_notes = quiet; }

bool is_quiet() { return drops_notes; }

bool is_terminal(std::FILE* stream) {
  const char* kind = std::getenv("TERM");
  return ::isatty(::fileno(stream)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::string format_count(std::uint64_t count) {
  return count < 1000 ? fmt::format("{}", count)
                      : fmt::format("{},{:03}", format_count(count / 1000), count % 1000);
}

}  // namespace morris
