#include "platform/program/console.hpp"

#include <unistd.h>

#include "platform/handle.hpp"
#include "platform/process.hpp"

namespace morris {

bool is_terminal(std::FILE* stream) {
  return ::isatty(::fileno(stream)) != 0 && environment("TERM") != "dumb";
}

std::error_code write_to(std::FILE* stream, std::string_view bytes) {
  const bool written = bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
  return written ? std::error_code() : last_error();
}

std::error_code flush(std::FILE* stream) {
  return std::fflush(stream) == 0 ? std::error_code() : last_error();
}

}  // namespace morris
