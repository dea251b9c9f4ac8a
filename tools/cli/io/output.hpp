// Results go to stdout, and messages to stderr.
#pragma once

#include <cstdint>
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

/// Writes a message that nobody needs to read, such as progress, unless `--quiet` was given.
void print_note(std::string_view text);
void set_quiet(bool quiet);
bool is_quiet();

/// A count with its thousands parted: "26,761,334,939".
std::string format_count(std::uint64_t count);

}  // namespace morris
