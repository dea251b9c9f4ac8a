// Words for a command that a user will paste into a shell.
#pragma once

#include <string>
#include <string_view>

#include "platform/program/program.hpp"

namespace morris {

/// Quotes the text, if need be, so that the shell passes it to a program as one argument.
std::string shell_word(std::string_view text, Shell shell = users_shell());

/// The beginning of a command that runs the program at this path.
std::string shell_program(std::string_view path, Shell shell = users_shell());

}  // namespace morris
