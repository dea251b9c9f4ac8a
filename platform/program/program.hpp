// How the system starts a program, and what a program may ask of the desktop. No library calls these.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace morris {

/// Sets up the process, and returns its arguments, in UTF-8 on Windows. The first names the program. After
/// this, the standard streams pass bytes unchanged, a write to a closed pipe fails and ends nothing, and the
/// process may open as many files as the system allows.
std::vector<std::string> start_program(int argc, const char* const* argv);

/// Whether the program has a window to itself, which closes when it ends, as after a double click.
bool has_own_window();

/// Asks the user's browser to show a page, and does not wait for it. False if there is none to ask.
bool open_in_browser(const std::string& url);

enum class Shell : std::uint8_t { posix, powershell };

/// The shell into which the system's users paste commands.
Shell users_shell();

/// The files that an argument names. Where the shell expands no wildcards, they are expanded here, in order
/// of the names. An argument that matches nothing stays as it is.
std::vector<std::string> files_named_by(const std::string& argument);

}  // namespace morris
