// Results go to stdout, and messages to stderr.
#pragma once

#include <cstdint>
#include <cstdio>
#include <exception>
#include <string>
#include <string_view>

#include "morris/text.hpp"

namespace morris {

/// Whoever read stdout has gone, which ends the program quietly.
class OutputClosed : public std::exception {};

/// Writes to stdout as it is. Throws OutputClosed, or SystemError for any other failure.
void print(std::string_view text);
void flush_output();

/// Writes `printable(text)` and a line break to stderr.
void print_message(std::string_view text);

/// The same for what nobody needs to know, such as progress. `--quiet` drops it.
void print_note(std::string_view text);
void set_quiet(bool quiet);
bool is_quiet();

bool is_terminal(std::FILE* stream);
/// On a terminal, unless NO_COLOR is set.
bool wants_color(std::FILE* stream);

/// "26,761,334,939".
std::string format_count(std::uint64_t count);

}  // namespace morris
