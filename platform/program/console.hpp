// Writing to stdout and stderr, which may be terminals.
#pragma once

#include <cstdio>
#include <string_view>
#include <system_error>

namespace morris {

/// Whether a standard stream is a terminal that can redraw a line.
bool is_terminal(std::FILE* stream);

/// Writes bytes, which a terminal takes for UTF-8. If the reader has gone, the error is `broken_pipe`.
std::error_code write_to(std::FILE* stream, std::string_view bytes);
std::error_code flush(std::FILE* stream);

}  // namespace morris
