// What the files for Windows share. Text is UTF-8 everywhere else, and UTF-16 only in a call to the system.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>
// This header needs windows.h before it.
#include <winternl.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "platform/handle.hpp"
#include "platform/paths.hpp"

namespace morris {

/// Both conversions put U+FFFD for what is not Unicode.
std::wstring to_utf16(std::string_view text);
std::string to_utf8(std::wstring_view text);

std::error_code windows_error(DWORD code);
/// Whether an error means that nothing has the name.
bool is_not_found(DWORD code);

/// Calls `fill(buffer, size)` as Windows wants it: that returns the text's length if the text fits, a larger
/// size if it does not, and 0 if it fails.
template <class Fill>
std::wstring text_from(Fill fill) {
  for (std::wstring text(MAX_PATH, 0);;) {
    const DWORD length = fill(text.data(), static_cast<DWORD>(text.size()));
    if (length < text.size()) return text.substr(0, length);
    text.resize(2 * std::size_t{length});
  }
}

/// The absolute path in the form that begins with \\?\, which alone may be longer than 260 characters.
std::wstring long_path(const std::filesystem::path& path);

// NOLINTNEXTLINE(performance-no-int-to-ptr): a handle is a number, which Windows only types as a pointer
inline HANDLE native(const Handle& handle) { return reinterpret_cast<HANDLE>(handle.get()); }

/// Opens a file or a folder, and lets others read, write, rename and remove it meanwhile, as POSIX does.
Handle open_shared(const std::filesystem::path& path, DWORD access, DWORD creation = OPEN_EXISTING,
                   DWORD flags = 0);

/// Empty if the handle is not open, or the system fails.
std::optional<FileStamp> stamp_from(const Handle& handle);

}  // namespace morris
