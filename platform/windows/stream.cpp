#include "platform/stream.hpp"

#include <atomic>

#include "platform/windows/win32.hpp"

namespace morris {
namespace {

HANDLE source_of(const Handle& handle) {
  return handle.is_open() ? native(handle) : ::GetStdHandle(STD_INPUT_HANDLE);
}

std::atomic<bool> interrupt_ends_input = false;
std::atomic<bool> is_interrupted = false;

// A second Ctrl-C ends the process after all.
BOOL WINAPI note_interrupt(DWORD event) {
  if (event != CTRL_C_EVENT || is_interrupted.exchange(true)) return FALSE;
  ::CancelIoEx(::GetStdHandle(STD_INPUT_HANDLE), nullptr);
  return TRUE;
}

/// A console gives bytes only in the user's code page, so it is asked for UTF-16.
std::string read_console(HANDLE console, std::size_t most) {
  constexpr wchar_t control_z = 26;
  std::wstring text(most / 3, 0);
  DWORD length = 0;
  // Ctrl-C ends a read with no text, just before it ends the process.
  do {
    if (is_interrupted ||
        ::ReadConsoleW(console, text.data(), static_cast<DWORD>(text.size()), &length, nullptr) == 0)
      return "";
  } while (length == 0 && !interrupt_ends_input);
  return text[0] == control_z ? "" : to_utf8({text.data(), length});
}

}  // namespace

Stream::Stream(const std::filesystem::path& path) {
  if (path == standard_input_path) return;
  if (is_folder(path)) throw std::system_error(std::make_error_code(std::errc::is_a_directory));
  handle_ = open_shared(path, GENERIC_READ);
  if (!handle_.is_open()) throw std::system_error(last_error());
}

bool Stream::is_regular_file() const { return ::GetFileType(source_of(handle_)) == FILE_TYPE_DISK; }

bool Stream::may_wait() const {
  DWORD at_hand = 0;
  return !is_regular_file() &&
         (::PeekNamedPipe(source_of(handle_), nullptr, 0, nullptr, &at_hand, nullptr) == 0 || at_hand == 0);
}

std::string Stream::read(std::size_t most) const {
  HANDLE source = source_of(handle_);
  if (DWORD mode = 0; ::GetConsoleMode(source, &mode) != 0) return read_console(source, most);
  std::string bytes(most, 0);
  DWORD length = 0;
  // A write of no bytes to a pipe ends a read too. Only a broken pipe is at its end.
  do {
    if (::ReadFile(source, bytes.data(), static_cast<DWORD>(most), &length, nullptr) != 0) continue;
    if (::GetLastError() == ERROR_BROKEN_PIPE || ::GetLastError() == ERROR_HANDLE_EOF) return "";
    throw std::system_error(last_error());
  } while (length == 0 && ::PeekNamedPipe(source, nullptr, 0, nullptr, nullptr, nullptr) != 0);
  bytes.resize(length);
  return bytes;
}

void Stream::unread(std::uint64_t bytes) const {
  const LARGE_INTEGER back{.QuadPart = -static_cast<LONGLONG>(bytes)};
  if (::SetFilePointerEx(source_of(handle_), back, nullptr, FILE_CURRENT) == 0)
    throw std::system_error(last_error());
}

void end_input_at_interrupt() { interrupt_ends_input = ::SetConsoleCtrlHandler(note_interrupt, TRUE) != 0; }

}  // namespace morris
